"""What merging at -O2, guided only by the estimate, does to the speed benchmark's workloads."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from statistics import median

from .build import REPORT_NAME, Build
from .code_bytes import code_bytes, section_sizes
from .compilers import Compiler
from .process import BenchError
from .recipe import obtain
from .speed_build import execute
from .speed_inputs import Inputs, Run
from .speed_measure import count_events, forget_times, time_binaries
from .speed_results import CONTROL, Round, median_interval
from .speed_suite import WORKLOADS, Group, Workload

MERGED, NO_MERGE = "merged", "no-merge"
SUITE = {workload.name: workload for workload in WORKLOADS if workload.group == Group.SUITE}


@dataclass(frozen=True)
class Pair:
    run: Run
    binaries: dict[str, Path]


@dataclass
class Merging:
    name: str
    merges: int = 0
    is_identical: bool = False
    code_bytes: dict[str, int] = field(default_factory=dict)
    instructions: dict[str, int] = field(default_factory=dict)
    commands: dict[str, str] = field(default_factory=dict)
    rounds: list[Round] = field(default_factory=list)
    errors: dict[str, str] = field(default_factory=dict)  # By step.

    def _ratios(self, build: str) -> list[float]:
        return [seconds[build] / seconds[NO_MERGE] for seconds in self.rounds]

    def time_ratio(self, build: str = MERGED) -> float | None:
        return median(self._ratios(build)) if self.rounds else None

    def time_interval(self, build: str = MERGED) -> tuple[float, float] | None:
        return median_interval(self._ratios(build))


def build_pair(workload: Workload, stock: Compiler, tailor: Compiler, link_flags: Sequence[str],
               work: Path, result: Merging) -> Pair:
    at_o2 = replace(tailor, name=f"{tailor.name}-O2", compile_flags=("-O2",), link_flags=("-O2",))
    build = Build(obtain(workload.subject.recipe, work), at_o2, work)
    objects = [build.compile(source) for source in build.program.sources]
    flags = {NO_MERGE: "-ftailor-no-merge", MERGED: f"-ftailor-report={REPORT_NAME}"}
    binaries = {name: build.link_as(name, objects, [*link_flags, flag]).output
                for name, flag in flags.items()}

    inputs = Inputs(work, stock)
    measured = inputs.prepare(workload.arguments)
    for run in (*map(inputs.prepare, workload.subject.training), measured):
        expected = execute(binaries[NO_MERGE], run).stdout
        if not expected or execute(binaries[MERGED], run).stdout != expected:
            raise BenchError(f"wrong or no output from: {run.shell_command(binaries[MERGED])}")

    report = binaries[MERGED].with_name(REPORT_NAME)
    try:
        result.merges = len(json.loads(report.read_bytes())["merges"])
    except (OSError, ValueError, KeyError) as error:
        raise BenchError(f"cannot read the merges in {report}: {error}") from error
    result.is_identical = binaries[MERGED].read_bytes() == binaries[NO_MERGE].read_bytes()
    unmerged_sizes = section_sizes(binaries[NO_MERGE])
    for name, binary in binaries.items():
        result.commands[name] = measured.shell_command(binary)
        result.code_bytes[name] = code_bytes(section_sizes(binary), unmerged_sizes)
        if not result.is_identical:
            result.instructions[name] = count_events(binary, measured, work).instructions
    return Pair(measured, binaries)


def time_pair(name: str, pair: Pair, count: int, work: Path, again: bool) -> list[Round]:
    record_name = f"merging-{name}"
    if again:
        forget_times(record_name, work)
    return time_binaries(record_name, {**pair.binaries, CONTROL: pair.binaries[NO_MERGE]},
                         pair.run, count, work)
