"""Generates a C or C++ program whose functions come in families of near copies.

    random_program.py SEED c|c++ [repeats]

A function is a tree that a grammar derives, and a relative has some subtrees derived anew. Every
derivation is free of undefined behaviour: arithmetic is unsigned or too narrow to overflow,
expressions have no side effects, every name is in scope everywhere, and `fuel` bounds the calls.
With `repeats`, statements are near copies of earlier ones too, which gives similar regions.
"""

import copy
import random
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field

FAMILIES = 4
MAX_MEMBERS = 6
MAX_DEPTH = 4
REPEATED_SHARE = 0.5
CHANGED_SHARE = 0.15
LONGEST_REPEAT = 500
REPEAT_SYMBOLS = ("constant", "global", "jump", "error")

# `<name>` derives a symbol, and all uses of one `<name.tag>` in a rule are the same derivation.
# `<block>` and `<parameters>` are lists. The first two rules of a symbol lead to no deep tree.
GRAMMAR = {
    "function": ["<local> v0 = h; <local> v1 = <constant>; <local> v2 = h >> 7; "
                 "<local> v3 = h * <constant>; double d = <real>; u32 i = 1, *a = cells;\n"
                 "do {\n<block><block>} while (0);\n"
                 "return RESULT(<value> + v0 + v1 * 3ull + (v2 ^ v3) + from_double(d));\n"],
    "local": ["u64", "u64", "u32", "u32", "u16", "u8", "i64", "i32", "i8"],
    "type": ["u64", "u32", "i32", "u8", "i8", "u16", "i16", "flag", "double", "float", "pointer",
             "Pair", "Mixed", "Big"],
    "result": ["<type>", "<type>", "<type>", "<type>", "void"],
    "variable": ["v0", "v1", "v2", "v3"],
    "constant": [f"{n}ull" for n in (0, 1, 2, 3, 5, 7, 8, 13, 16, 100, 255, 256, 4097, 65535,
                                     2**31, 2**32 - 1, 0x9E3779B97F4A7C15, 2**64 - 1)],
    "real": ["0.0", "-0.0", "0.5", "0.25", "-0.75"],
    "length": ["4", "5", "8", "12"],
    "global": ["first", "second", "third", "own", "cells[1]", "record.a", "record.c"],
    "operator": ["+", "-", "*", "^", "|", "&"],
    "relation": ["<", ">", "==", "!=", "<=", ">="],
    "helper": ["twist", "turn", "tumble"],
    "value": [
        "(u64)<variable>",
        "<constant>",
        "(u64)<variable>",
        "(h + i)",
        "(u64)<global>",
        "(u64)a[<value> & 3]",
        "(<value> <operator> <value>)",
        "(<value> <operator> <constant>)",
        "(u64)((u32)<value> <operator> (u32)<value>)",
        "(u64)((i16)<value> <operator> (i16)<value>)",
        "(<value> >> (<value> & 31))",
        "(<value> << (<constant> & 31))",
        "(<value> % (<constant> | 1))",
        "(<variable.v> ? <value> / (u64)<variable.v> : <value>)",
        "(<condition> ? <value> : <value>)",
    ],
    "condition": [
        "(<variable> & 1)",
        "(h >> (<constant> & 31) & 1)",
        "((u8)<value> <relation> (u8)<value>)",
        "((i32)<value> <relation> (i32)<value>)",
        "(<condition> && <condition>)",
        "(<condition> || <condition>)",
    ],
    "statement": [
        "<variable.v> = (u64)<variable.v> <operator> <value>;",
        "<variable> = <helper>(<value>);",
        "<variable> = <value>;",
        "note(<value>);",
        "<global> = <value>;",
        "a[<value> & 3] = <value>;",
        "d = d * <real> + (u16)<value>;",
        "if (<condition>) {\n<block>}",
        "if (<condition>) {\n<block>} else {\n<block>}",
        "if (<condition> && <condition>) <jump>",
        "for (u32 i = 0, n = <value> & 3; i != n; i++) {\n<block>}",
        "switch (<value> & 7) {\ncase 0: <block>case <length>: <block>break;\n"
        "case 2: case 3: <block>break;\ndefault: <block>}",
        "{ u32 a[<length.n>]; fill(a, <length.n>, h);\n<block>drain(a, <length.n>); }",
        "if (fuel) { u64 x = <value>; fuel--; <variable> = CALL_<callee>(x); }",
    ],
    "jump": ["break;", "continue;", "return RESULT(<value>);"],
    "callee": ["SELF", "SELF", "SIBLING", *(f"f{family}_0" for family in range(FAMILIES))],
    "error": ["Red", "Green", "Crimson"],
    "handler": [
        "catch (const <error> &e) { <variable> = e.code; <block>}",
        "catch (...) { <block>}",
        "catch (const <error> &e) { note(e.code); if (<condition>) throw; <block>}",
        "catch (const Green &) { <block>} catch (const Red &e) { <variable> = e.code; }",
    ],
}
CXX_STATEMENTS = [
    "<variable> = risk<error>(<value>);",
    "<variable> = risk<error>(<value>);",
    "{ Guard guard{<value>};\n<block>}",
    "try {\n<block><variable> = risk<error>(<value>);\n<block>} <handler>",
]
TEMPORARIES = [
    "<variable> = Holder(<value>).mix(Holder(<constant>));",
    "{ Holder held(<value>); if (<condition>) <jump> <variable> = risk<error>(held.cells[1]); }",
    "{ Holder held(<constant>);\n<block>note(held.mix(held)); }",
]
ITEMS = {"block": "statement", "parameters": "type"}
HOLE = re.compile(r"<([a-z]+)(\.[a-z]+)?>")

# Changing only these tends to leave the structure as it is.
CONSTANT_SYMBOLS = ["constant", "constant", "real", "helper"]
ALL_SYMBOLS = [*CONSTANT_SYMBOLS, "operator", "relation", "variable", "local", "global", "length",
               "value", "condition", "statement", "block", "block", "block", "parameters", "type",
               "result", "callee", "jump", "error", "handler"]
CHANGES: list[list[str]] = [[], CONSTANT_SYMBOLS, *[ALL_SYMBOLS] * 4]


@dataclass
class Node:
    symbol: str
    depth: int
    pieces: list["Node | str"] = field(default_factory=list)

    def __str__(self) -> str:
        return "".join(f"{piece}\n" if self.symbol in ITEMS else str(piece)
                       for piece in self.pieces)

    def __deepcopy__(self, memo: dict[int, object]) -> "Node":
        """Several times faster than the default, and also keeps tagged uses together."""
        return Node(self.symbol, self.depth,
                    [piece if isinstance(piece, str) else copy.deepcopy(piece, memo)
                     for piece in self.pieces])

    def walk(self) -> Iterator["Node"]:
        yield self
        for piece in self.pieces:
            if isinstance(piece, Node):
                yield from piece.walk()


@dataclass
class Function:
    result: Node
    parameters: Node
    body: Node


class Generator:
    max_depth = MAX_DEPTH

    def __init__(self, seed: int, language: str, repeats: bool):
        self.random = random.Random(seed)
        self.grammar = dict(GRAMMAR)
        if language == "c++":
            self.grammar["statement"] = GRAMMAR["statement"] + CXX_STATEMENTS
            self.grammar["statement"] += TEMPORARIES * repeats
        self.statements: list[Node] | None = [] if repeats else None

    def derive(self, symbol: str, depth: int = 0) -> Node:
        if symbol != "statement" or self.statements is None:
            return self.derive_anew(symbol, depth)
        if self.statements and self.random.random() < REPEATED_SHARE:
            recent = self.statements[-self.random.choice([1, 3, len(self.statements)]):]
            node = copy.deepcopy(self.random.choice(recent))
            for part in list(node.walk()):
                if part.symbol in REPEAT_SYMBOLS and self.random.random() < CHANGED_SHARE:
                    part.pieces = self.derive(part.symbol, MAX_DEPTH).pieces
            return node
        node = self.derive_anew(symbol, depth)
        if len(str(node)) < LONGEST_REPEAT:
            self.statements.append(node)
        return node

    def derive_anew(self, symbol: str, depth: int) -> Node:
        node = Node(symbol, depth)
        if symbol in ITEMS:
            count = self.random.randint(1, 4 if depth <= 1 else 2)
            node.pieces = [self.derive(ITEMS[symbol], depth) for _ in range(count)]
            return node
        rules = self.grammar[symbol]
        is_recursive = symbol in ("statement", "value", "condition")
        rule = self.random.choice(rules[:2] if is_recursive and depth >= self.max_depth else rules)
        tagged: dict[str, Node] = {}
        end = 0
        for hole in HOLE.finditer(rule):
            child = tagged.get(hole[0]) or self.derive(hole[1], depth + 1)
            if hole[2]:
                tagged[hole[0]] = child
            node.pieces += [rule[end:hole.start()], child]
            end = hole.end()
        node.pieces.append(rule[end:])
        return node

    def mutate(self, function: Function, symbol: str) -> None:
        roots = (function.result, function.parameters, function.body)
        nodes = [node for root in roots for node in root.walk() if node.symbol == symbol]
        if not nodes:
            return
        node = self.random.choice(nodes)
        if symbol not in ITEMS:
            node.pieces = self.derive(symbol, node.depth).pieces
            return
        # Deletes, inserts or moves an item.
        edit = self.random.randrange(3) if node.pieces else 1
        item = (self.derive(ITEMS[symbol], node.depth) if edit == 1
                else node.pieces.pop(self.random.randrange(len(node.pieces))))
        if edit:
            node.pieces.insert(self.random.randint(0, len(node.pieces)), item)

    def family(self) -> list[Function]:
        members = [Function(*map(self.derive, ("result", "parameters", "function")))]
        for _ in range(self.random.randint(2, MAX_MEMBERS - 1)):
            relative = copy.deepcopy(self.random.choice(members))
            symbols = self.random.choice(CHANGES)
            for _ in range(self.random.randint(1, 6) if symbols else 0):
                self.mutate(relative, self.random.choice(symbols))
            members.append(relative)
        return members

    def render(self, name: str, sibling: str, function: Function) -> tuple[str, str]:
        """Returns the function's declaration, with a macro that calls it, and its definition."""
        types = list(enumerate(function.parameters.pieces))
        parameters = ", ".join(f"{kind} p{n}" for n, kind in types) or "void"
        arguments = ", ".join(f"to_{kind}(x * {2 * n + 1} >> {n})" for n, kind in types)
        digest = "".join(f" + from_{kind}(p{n}) * {2 * n + 1}" for n, kind in types)
        callee = self.random.choice([name, name, f"OPAQUE(&{name})"])
        header = f"NOINLINE {function.result} {name}({parameters})"
        body = (str(function.body).replace("RESULT", f"to_{function.result}")
                .replace("SELF", name).replace("SIBLING", sibling))
        return (f"{header};\n#define CALL_{name}(x) from_{function.result}({callee}({arguments}))",
                f"{header}\n{{\nconst u64 h = trace{digest};\n{body}}}\n")

    def program(self) -> str:
        rendered = {}
        for number in range(FAMILIES):
            members = self.family()
            for place, function in enumerate(members):
                name = f"f{number}_{place}"
                sibling = f"f{number}_{(place + 1) % len(members)}"
                rendered[name] = self.render(name, sibling, function)
        declarations, definitions = zip(*rendered.values())
        calls = [f"EXERCISE({name});" for name in rendered]
        return "\n".join(['#include "random_program.h"', *declarations, *definitions,
                          "int main(void)\n{", *calls, "}\n"])


def generate(seed: int, language: str, repeats: bool = False) -> str:
    return Generator(seed, language, repeats).program()


if __name__ == "__main__":
    sys.stdout.write(generate(int(sys.argv[1]), sys.argv[2], sys.argv[3:] == ["repeats"]))
