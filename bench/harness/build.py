"""Compiles a program once and links it many times, keeping each step's result.

A step's record is removed before the step and written after it, so an interrupted run resumes at
the step it was in. A step can be paired with the same step of another compiler, run just before
it, so that a busy machine slows both sides of their ratio.
"""

import tempfile
import threading
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from .cache import digest, locked, read_record, write_record
from .compilers import Compiler
from .process import BenchError, Usage, run, run_ok
from .recipe import Program

REPORT_NAME = "report.json"
LOG_NAME = "link.log"
# LLVM's IR outliner can take hours on a large program.
LINK_TIMEOUT_SECONDS = 1200
# Ten times the longest plain build, which effort 3 may take, with room for a busy machine.
TAILOR_LINK_TIMEOUT_SECONDS = 5400
# How many links share one repeat of the link that they are paired with: the three efforts do.
LINKS_PER_PAIRING = 3


@dataclass(frozen=True)
class Step:
    output: Path
    key: str
    usage: Usage
    paired_usage: Usage | None
    error: str = ""


def _load(output: Path) -> Step | None:
    record = read_record(_record_path(output))
    if record is None or not (record["error"] or output.exists()):
        return None
    paired = record["paired_usage"]
    return Step(output, record["key"], Usage(**record["usage"]), paired and Usage(**paired),
                record["error"])


def _record_path(output: Path) -> Path:
    return output.with_name(output.name + ".json")


class Build:
    """One program under one compiler."""

    def __init__(self, program: Program, compiler: Compiler, work: Path) -> None:
        self.program = program
        self.compiler = compiler
        self.folder = work / "builds" / program.recipe.name / compiler.name
        self.driver = compiler.cxx if program.recipe.is_cxx else compiler.cc
        self._pairing = threading.Lock()
        self._unused_timings: list[Usage] = []

    def object_path(self, source: Path) -> Path:
        return self.folder / "objects" / ("-".join(source.parts) + ".o")

    def compile(self, source: Path, pair: "Build | None" = None, keep: bool = False,
                again: bool = False) -> Step:
        """`keep` accepts an object from an earlier build of the compiler; `again` accepts none."""
        output = self.object_path(source)
        key = f"{self.program.key}-{self.compiler.key}"

        def usable(step: Step) -> bool:
            if keep:
                return step.key.startswith(self.program.key)
            return not again and step.key == key and (not pair or step.paired_usage is not None)

        def make() -> Step:
            paired = pair.compile(source, again=True).usage if pair else None
            driver = self.compiler.cc if source.suffix == ".c" else self.driver
            finished = run_ok([driver, *self.compiler.compile_flags, "-w",
                               *self.program.recipe.flags.split(), "-c", source, "-o", output],
                              self.program.tree)
            return Step(output, key, finished.usage, paired)

        return self._cached(output, usable, make)

    def link(self, objects: Sequence[Step], flags: Sequence[str] = (),
             pair: "Build | None" = None, keep_failure: bool = False) -> Step:
        """Runs in a folder of its own, where `flags` may ask for more files."""
        output = self.folder / "links" / digest(flags) / "program"
        key = digest(self.compiler.key, self.compiler.link_flags, [step.key for step in objects],
                     self.program.recipe.libraries)

        def usable(step: Step) -> bool:
            return (step.key == key and (keep_failure or not step.error)
                    and (not pair or step.paired_usage is not None))

        return self._link(output, key, flags, usable, pair)

    def link_as(self, name: str, objects: Sequence[Step], flags: Sequence[str] = (),
                profile_key: str = "", keep: bool = False, again: bool = False) -> Step:
        """Like link, but at a path that stays the same when the flags change.

        `keep` accepts a link of the same program and profile by an earlier build of the compiler,
        or with other flags; `again` accepts none.
        """
        lasting = digest(self.program.key, self.program.recipe.libraries, profile_key)
        key = f"{lasting}-" + digest(self.compiler.key, self.compiler.link_flags, flags,
                                     [step.key for step in objects])

        def usable(step: Step) -> bool:
            return not (again or step.error) and step.key.startswith(lasting if keep else key)

        return self._link(self.folder / name / "program", key, flags, usable, None)

    def _link(self, output: Path, key: str, flags: Sequence[str], usable: Callable[[Step], bool],
              pair: "Build | None") -> Step:
        def make() -> Step:
            paired = pair._time_link() if pair else None
            for stale in (output, output.with_name(REPORT_NAME)):
                stale.unlink(missing_ok=True)
            timeout = TAILOR_LINK_TIMEOUT_SECONDS if self.compiler.files else LINK_TIMEOUT_SECONDS
            finished = run(self.link_command(flags), output.parent, timeout=timeout)
            output.with_name(LOG_NAME).write_bytes(finished.stdout + finished.stderr)
            error = f"link: {finished.problem()}" if finished.status else ""
            return Step(output, key, finished.usage, paired, error)

        step = self._cached(output, usable, make)
        if step.error:
            raise BenchError(step.error)
        return step

    def link_command(self, flags: Sequence[str]) -> list[str | Path]:
        return [self.driver, *self.compiler.link_flags,
                *map(self.object_path, self.program.sources), *flags,
                *(f"-T{script}" for script in self.program.linker_scripts),
                *self.program.recipe.libraries.split(), "-o", "program"]

    def _time_link(self) -> Usage:
        with self._pairing:
            if not self._unused_timings:
                with tempfile.TemporaryDirectory(dir=self.folder) as scratch:
                    usage = run_ok(self.link_command(()), Path(scratch)).usage
                self._unused_timings = [usage] * LINKS_PER_PAIRING
            return self._unused_timings.pop()

    def _cached(self, output: Path, usable: Callable[[Step], bool],
                make: Callable[[], Step]) -> Step:
        with locked(output):
            step = _load(output)
            if step is None or not usable(step):
                _record_path(output).unlink(missing_ok=True)
                step = make()
                self.compiler.require_unchanged()
                record: dict[str, Any] = asdict(step)
                del record["output"]
                write_record(_record_path(output), record)
            return step
