"""Draws edits of a program at random, and keeps those that a run shows to be what they claim.

Nothing here asks Tailor, so the same edits meet every version of it.
"""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random
from typing import Any

from . import cost_edits, syntax
from .cache import digest, digest_files, remembered
from .cost_build import Builder, Built
from .cost_edits import Edit, EditKind, without_register
from .cost_truth import count_instructions
from .cost_variants import MINIMAL, RELEASE, Variant
from .process import BenchError, run_ok
from .syntax import ENCODING, Function, find_function

SEED = 1
EDITS_PER_PROGRAM = 2  # Of each kind.
MOST_ATTEMPTS = 12
# Shares of the executed instructions. An edit of code that hardly runs would show nothing.
LEAST_FUNCTION_SHARE = 0.001
LEAST_REGRESSION = 0.001
MOST_NEUTRAL_CHANGE = 0.01

# The optimizer undoes many refactors, so each edit is also compared before it can.
COMPARED_VARIANTS = (RELEASE, MINIMAL)


@dataclass(frozen=True)
class Edited:
    symbol: str
    source: str
    true_change: float  # In executed instructions at -O2, as a share.
    folder: str  # Holds the edited file.
    modules: dict[str, list[str]]  # The old and the new one, by variant.


class Editor:
    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._program = builder.program
        self._original = builder.build(RELEASE)
        if self._original.error:
            raise BenchError(f"{RELEASE.label}: {self._original.error}")
        self._suffix = ".ii" if self._program.recipe.is_cxx else ".i"
        self._functions: dict[str, Function | None] = {}

    def edits(self, kind: EditKind) -> list[Edited]:
        def make() -> dict[str, Any]:
            return {"edits": [asdict(edited) for edited in self._draw(kind)]}

        rules = digest_files(Path(str(module)) for module in
                             (__file__, cost_edits.__file__, syntax.__file__))
        key = digest(self._original.key, self._builder.build(MINIMAL).key, rules)
        record = remembered(self._builder.folder / "edits" / f"{kind.name}.json", key, make)
        return [Edited(**fields) for fields in record["edits"]]

    def _draw(self, kind: EditKind) -> list[Edited]:
        draw = Random(f"{SEED} {self._program.recipe.name} {kind.name}")
        kept: list[Edited] = []
        for _, (symbol, source, edit) in zip(range(MOST_ATTEMPTS), self._proposals(kind, draw)):
            if edited := self._try(kind, symbol, source, edit):
                kept.append(edited)
            if len(kept) == EDITS_PER_PROGRAM:
                break
        return kept

    def _proposals(self, kind: EditKind, draw: Random) -> Iterator[tuple[str, Path, Edit]]:
        """Each function has a turn before any has a second."""
        candidates = sorted(self._candidates(kind).items())
        draw.shuffle(candidates)
        seen = set()
        for symbol, source in candidates * MOST_ATTEMPTS:
            function = self._function(symbol, source)
            edit = function and kind.make(function, draw)
            if edit and edit not in seen:
                seen.add(edit)
                yield symbol, source, edit

    def _candidates(self, kind: EditKind) -> dict[str, Path]:
        """The functions that run, and whose edit concerns only one source."""
        executed = count_instructions(self._original, self._builder.workload)
        which = [] if kind.changes_symbol else ["--defined-only"]
        sources: dict[str, list[Path]] = {}
        for source, bitcode in zip(self._program.sources, self._builder.objects(RELEASE)):
            for symbol in self._ask("llvm-nm", "--just-symbol-name", *which, bitcode):
                sources.setdefault(symbol, []).append(source)
        return {symbol: sources[symbol][0] for symbol, count in executed.functions.items()
                if count >= LEAST_FUNCTION_SHARE * executed.instructions
                and len(sources.get(symbol, ())) == 1}

    def _ask(self, tool: str, *arguments: str | Path) -> list[str]:
        finished = run_ok([self._builder.tool(tool), *arguments], self._builder.folder)
        return finished.stdout.decode().splitlines()

    def _clang(self, variant: Variant) -> list[str | Path]:
        # Once preprocessed, system headers lose their pardon for an invalid constexpr.
        return [self._builder.front_end(variant).driver, *variant.compile_flags, "-w",
                "-Wno-invalid-constexpr", *self._program.recipe.flags.split()]

    def _function(self, symbol: str, source: Path) -> Function | None:
        if symbol not in self._functions:
            [name] = self._ask("llvm-cxxfilt", "--no-params", symbol)
            is_editable = "<" not in name and not name.startswith(("std::", "__gnu_cxx::"))
            self._functions[symbol] = (
                find_function(self._clang(RELEASE), self._preprocessed(source),
                              name.partition("[abi:")[0], symbol) if is_editable else None)
        return self._functions[symbol]

    def _preprocessed(self, source: Path) -> Path:
        finished = run_ok([*self._clang(RELEASE), "-E", "-P", source], self._program.tree)
        return self._write(source, without_register(finished.stdout.decode(ENCODING)))

    def _write(self, source: Path, text: str) -> Path:
        path = self._builder.folder / "edits" / digest(text) / (source.stem + self._suffix)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, ENCODING)
        return path

    def _objects(self, source: Path, text: str, variant: Variant) -> tuple[list[Path], Path]:
        """The program's objects with that of `source` replaced, and a folder to link them in."""
        edited = self._write(source, text)
        folder = edited.parent / variant.label
        bitcode = folder / "edited.o"

        def compile_edited() -> dict[str, Any]:
            run_ok([*self._clang(variant), "-emit-llvm", "-c", edited.name, "-o", bitcode],
                   edited.parent)
            return {}

        remembered(folder / "edited.json", self._original.key, compile_edited)
        return [bitcode if each == source else original for each, original
                in zip(self._program.sources, self._builder.objects(variant))], folder

    def _build(self, source: Path, text: str | None) -> Built:
        if text is None:
            return self._original
        objects, folder = self._objects(source, text, RELEASE)
        return self._builder.build_from(objects, RELEASE, folder)

    def _module(self, source: Path, text: str | None, variant: Variant) -> Path:
        if text is None:
            return self._builder.build(variant).module
        objects, folder = self._objects(source, text, variant)
        built = Built(variant, folder, key="")
        self._builder.make_module(objects, built)
        return built.module

    def _try(self, kind: EditKind, symbol: str, source: Path, edit: Edit) -> Edited | None:
        try:
            old, new = (self._build(source, text) for text in (edit.old, edit.new))
        except BenchError:
            return None  # It does not compile.
        if not old.output == new.output == self._original.output:
            return None
        before, after = (count_instructions(built, self._builder.workload).instructions
                         for built in (old, new))
        change = after / before - 1
        if change < LEAST_REGRESSION if kind.is_regression else abs(change) > MOST_NEUTRAL_CHANGE:
            return None
        modules = {variant.name: [str(self._module(source, text, variant))
                                  for text in (edit.old, edit.new)]
                   for variant in COMPARED_VARIANTS}
        return Edited(symbol, str(source), change, str(new.folder.parent), modules)
