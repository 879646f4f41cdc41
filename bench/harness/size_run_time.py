"""The run time that the smaller programs pay, measured as in the speed benchmark."""

import re
import sys
from pathlib import Path

from .process import BenchError
from .recipe import Recipe, obtain
from .size_rows import CONTROL, PLAIN, RUN_ROWS, ProgramResults, Result
from .size_runs import is_long, prepare_run
from .speed_build import execute
from .speed_inputs import Run
from .speed_measure import count_events, forget_times, time_binaries

# As for speed: the 95% interval is then the 6th to the 16th ratio.
ROUNDS = 21


def _binaries(results: ProgramResults) -> dict[str, Path]:
    return {row: Path(result.binary) for row, result in results.rows.items()
            if row in RUN_ROWS and not result.error}


def _output(binary: Path, run: Run) -> bytes:
    finished = execute(binary, run)
    return re.sub(rb"[\d.]+ milli-seconds", b"", finished.stdout + finished.stderr)


def check_and_count(recipe: Recipe, results: ProgramResults, work: Path, count: bool) -> None:
    """A build that prints something else than plain on this run fails its row."""
    binaries = _binaries(results)
    if PLAIN not in binaries:
        return
    run = prepare_run(obtain(recipe, work), work)
    expected = _output(binaries[PLAIN], run)
    results.run_command = run.shell_command(binaries[PLAIN])
    for row, binary in binaries.items():
        try:
            if _output(binary, run) != expected:
                raise BenchError(f"wrong output from: {run.shell_command(binary)}")
        except BenchError as error:
            print(f"{recipe.name}, {row}: FAILED: {error}", file=sys.stderr)
            results.rows[row] = Result(error=f"run: {error}")
            continue
        if count:
            results.rows[row].instructions = count_events(binary, run, work).instructions


def time_rows(recipe: Recipe, results: ProgramResults, work: Path, again: bool) -> None:
    """Needs an otherwise idle machine."""
    binaries = _binaries(results)
    if PLAIN not in binaries or not is_long(recipe.name):
        return
    name = f"size-{recipe.name}"
    if again:
        forget_times(name, work)
    results.rounds = time_binaries(name, {**binaries, CONTROL: binaries[PLAIN]},
                                   prepare_run(obtain(recipe, work), work), ROUNDS, work)
