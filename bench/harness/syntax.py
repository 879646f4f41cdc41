"""Finds a function and its statements in a preprocessed file, from clang's dump of the AST.

Without macros and includes, every node is one stretch of one file, so edits are plain splices.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .process import Command, run_ok

# Clang counts offsets in bytes.
ENCODING = "latin-1"


@dataclass(frozen=True)
class Node:
    fields: dict[str, Any]
    parent: "Node | None" = None

    @property
    def kind(self) -> str:
        return str(self.fields.get("kind", ""))

    @property
    def begin(self) -> int:
        return int(self.fields["range"]["begin"]["offset"])

    @property
    def end(self) -> int:
        last_token = self.fields["range"]["end"]
        return int(last_token["offset"] + last_token["tokLen"])

    @property
    def children(self) -> list["Node"]:
        return [Node(fields, self) for fields in self.fields.get("inner", [])]

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def ancestors(self) -> Iterator["Node"]:
        if self.parent:
            yield self.parent
            yield from self.parent.ancestors()


@dataclass(frozen=True)
class Function:
    text: str  # The whole file.
    is_cxx: bool
    declaration: Node
    body: Node

    def statement_end(self, statement: Node) -> int:
        """Clang leaves the semicolon out of most statements."""
        if self.text[statement.end - 1] in "};":
            return statement.end
        return self.text.index(";", statement.end) + 1

    def statement_text(self, statement: Node) -> str:
        return self.text[statement.begin:self.statement_end(statement)]


def code_matches(pattern: str, text: str, start: int = 0) -> Iterator[re.Match[str]]:
    """The matches outside string and character literals."""
    literal = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
    return (match for match in re.compile(f"{literal}|({pattern})").finditer(text, start)
            if match[1])


def _documents(dump: str) -> Iterator[dict[str, Any]]:
    for start in re.finditer(r"^\{", dump, re.MULTILINE):
        yield json.JSONDecoder().raw_decode(dump, start.start())[0]


def find_function(clang: Command, source: Path, name: str, symbol: str) -> Function | None:
    """Finds plain functions and methods: no constructors, destructors or templates."""
    dump = run_ok([*clang, "-fsyntax-only", "-Xclang", "-ast-dump=json", "-Xclang",
                   f"-ast-dump-filter={name}", source], source.parent).stdout.decode(ENCODING)
    for fields in _documents(dump):
        node = Node(fields)
        if node.kind in ("FunctionDecl", "CXXMethodDecl") and fields.get("mangledName") == symbol:
            for child in node.children:
                if child.kind == "CompoundStmt":
                    return Function(source.read_text(ENCODING), source.suffix == ".ii", node, child)
    return None
