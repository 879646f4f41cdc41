"""What a build really costs: cycles where the machine counts them, else executed instructions."""

import re
import shutil
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from .cache import remembered
from .cost_build import Built, run_limited
from .process import BenchError, run, run_ok
from .speed_inputs import Run

PERF = ("perf", "stat", "--field-separator=,", "--event=cycles:u")
PERF_RUNS = 3  # As in the paper.
CALLGRIND = ("valgrind", "--tool=callgrind", "--quiet", "--demangle=no", "--separate-recs=1",
             "--compress-strings=no", "--compress-pos=no")


@dataclass(frozen=True)
class Executed:
    instructions: int  # Of the whole process, libraries included.
    functions: dict[str, int]  # Each of the program's own symbols, without its callees.


def _cycles_in(report: bytes) -> int | None:
    """A processor with two kinds of core has a line for each."""
    lines = [line.split(",") for line in report.decode(errors="replace").splitlines()]
    return sum(int(fields[0]) for fields in lines
               if len(fields) > 2 and "cycles" in fields[2] and fields[0].isdecimal()) or None


def has_cycle_counter() -> bool:
    return bool(shutil.which("perf") and _cycles_in(run([*PERF, "true"], Path.cwd()).stderr))


def count_cycles(built: Built, workload: Run, again: bool) -> float:
    def once() -> int:
        cycles = _cycles_in(run_ok([*PERF, built.binary, *workload.words], workload.folder).stderr)
        if cycles is None:
            raise BenchError(f"perf counted no cycles for {built.binary}")
        return cycles

    record = remembered(built.folder / "cycles.json", built.key,
                        lambda: {"cycles": fmean(once() for _ in range(PERF_RUNS))}, again)
    return float(record["cycles"])


def _aliases(built: Built) -> dict[str, str]:
    """Callgrind may name a function by an alias, as C++ constructors have."""
    text = built.assembly.read_text(errors="replace")
    return dict(re.findall(r"^(?:\s*\.set )?([\w.$]+)(?:,| =) ([\w.$]+)$", text, re.MULTILINE))


def _read_callgrind(profile: Path, built: Built) -> dict[str, Any]:
    aliases = _aliases(built)
    own: Counter[str] = Counter()
    total = summary = 0
    in_program, function = False, ""
    lines = iter(profile.read_text(errors="replace").splitlines())
    for line in lines:
        field, _, value = line.partition("=")
        if field == "ob":
            in_program = value == str(built.binary)
        elif field == "fn":
            function = aliases.get(value, value)
        elif field == "calls":
            next(lines)  # The callee's cost, which is also listed under the callee.
        elif line.startswith("totals:"):
            summary = int(line.split()[1])
        elif line[:1].isdecimal():
            count = int(line.split()[1])
            total += count
            if in_program:
                own[function] += count
    if total != summary or not own:
        raise BenchError(f"cannot account for the instructions in {profile}")
    return {"instructions": total, "functions": dict(own.most_common())}


def count_instructions(built: Built, workload: Run) -> Executed:
    """Callgrind's file is kept, for callgrind_annotate."""
    def make() -> dict[str, Any]:
        profile = built.folder / "callgrind.out"
        run_limited([*CALLGRIND, f"--callgrind-out-file={profile}", built.binary, *workload.words],
                    workload.folder)
        return _read_callgrind(profile, built)

    return Executed(**remembered(built.folder / "executed.json", built.key, make))
