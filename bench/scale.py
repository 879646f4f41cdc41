#!/usr/bin/env python3
"""Measures how the time and memory of Tailor's link grow with the program.

Exit status: 0 when every step worked and every program behaved, 1 otherwise, 2 for wrong usage.
"""

import argparse
import shlex
import sys
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any

from harness import options, scale_module
from harness.cache import digest, digest_files, remembered, write_record
from harness.compilers import stock_compiler, tailor_compiler
from harness.process import BenchError, on_one_core, stop_all
from harness.recipe import obtain
from harness.scale_steps import (BASELINES, PROFILE, REAL_STEPS, STEPS, STOCK_SIZE, TRAINING,
                                 Result, Subject, Tools, generated_subject, real_subject, run_step)
from harness.suites import MAIN
from harness.tables import MET, MISSED, markdown_table, times

REAL_PROGRAM = "cppcheck"
SUBJECTS = ("real", "generated")
INPUT_GROWTH = 10
MOST_GROWTH = 13

# For each step, one result for each subject.
Results = dict[str, list[Result]]


def parse_arguments() -> argparse.Namespace:
    parser = options.common_parser(__doc__, "scale.json")
    add = parser.add_argument
    add("--subjects", metavar="A,B", help=f"only these of: {', '.join(SUBJECTS)}")
    add("--steps", metavar="A,B", help=f"{STOCK_SIZE} and only these of: {', '.join(STEPS[1:])}")
    add("--functions", type=options.positive, default=10_000, metavar="N",
        help=f"in the smaller generated module (10000); the larger has {INPUT_GROWTH} times more")
    add("--keep-objects", action="store_true",
        help="reuse the real program's objects though Tailor changed")
    add("--retime", action="store_true", help="discard the saved figures")
    arguments = options.parse(parser)
    if arguments.functions < scale_module.FUNCTIONS_PER_RELATIVE:
        parser.error(f"--functions must be at least {scale_module.FUNCTIONS_PER_RELATIVE}")
    arguments.subjects = options.choose(parser, "subject", arguments.subjects, SUBJECTS)
    wanted = {STOCK_SIZE, *options.choose(parser, "step", arguments.steps, STEPS)}
    if PROFILE in wanted:
        wanted.add(TRAINING)
    arguments.steps = [step for step in STEPS if step in wanted]
    return arguments


def run_in_turn(step: str, subjects: Sequence[Subject], tools: Tools) -> dict[str, Any]:
    """The smaller of two runs before and after the larger, as a machine's speed drifts."""
    print(f"{step}: {' and '.join(subject.name for subject in subjects)}", file=sys.stderr)
    with on_one_core(0):
        results = [run_step(step, subject, tools) for subject in subjects]
        if len(subjects) > 1:
            seconds = results[0].cpu_seconds + run_step(step, subjects[0], tools).cpu_seconds
            results[0] = replace(results[0], cpu_seconds=seconds / 2)
    tools.tailor.require_unchanged()
    return {"results": [asdict(result) for result in results]}


def measure(steps: Sequence[str], subjects: Sequence[Subject], tools: Tools,
            again: bool) -> Results:
    results: Results = {}
    for step in steps:
        compiler = (tools.tailor.key, tools.link_flags) if step in BASELINES else tools.stock.key
        record = remembered(subjects[-1].folder / f"{step}.json",
                            digest(compiler, [subject.key for subject in subjects]),
                            partial(run_in_turn, step, subjects, tools), again)
        results[step] = [Result(**result) for result in record["results"]]
        for subject, result, stock in zip(subjects, results[step], results[STOCK_SIZE]):
            if result.output not in (None, stock.output):
                raise BenchError(f"{subject.folder / step} does not print what {STOCK_SIZE} does")
    return results


def figures(result: Result) -> list[str]:
    return [f"{result.cpu_seconds:.1f}", f"{result.peak_bytes / 2**20:.0f}"]


def functions_cells(result: Result) -> list[str]:
    return [f"{result.functions_in:,}",
            "" if result.functions_out is None else f"{result.functions_out:,}"]


def real_table(results: Results) -> str:
    return markdown_table(
        ["Step", "Functions in", "Functions out", "CPU s", "MiB"],
        [[step, *functions_cells(result), *figures(result)] for step, [result] in results.items()])


def growth_row(step: str, results: Results) -> list[str]:
    small, large = results[step]
    time, memory = large.cpu_seconds / small.cpu_seconds, large.peak_bytes / small.peak_bytes
    own = verdict = ""
    if step in BASELINES:
        verdict = MET if max(time, memory) <= MOST_GROWTH else MISSED
    if BASELINES.get(step) in results:
        own = " to ".join(f"{ours.cpu_seconds - stock.cpu_seconds:+.1f}"
                          for ours, stock in zip(results[step], results[BASELINES[step]]))
    return [step, *figures(small), *figures(large), functions_cells(large)[1], times(time),
            times(memory), own, verdict]


def growth_table(results: Results) -> str:
    return markdown_table(
        ["Step", "Small: CPU s", "MiB", "Large: CPU s", "MiB", "Functions out", "Time grows",
         "Memory grows", "CPU s over stock", f"At most {MOST_GROWTH}x"],
        [growth_row(step, results) for step in results])


def benchmark(arguments: argparse.Namespace) -> int:
    work = arguments.work.resolve()
    stock = stock_compiler(arguments.llvm)
    tools = Tools(stock, tailor_compiler(arguments.bin.resolve(), stock),
                  tuple(shlex.split(arguments.link_flags)))
    sections = ["# Scale", f"{stock.version}, on one core."]
    measured: dict[str, Results] = {}
    try:
        if "real" in arguments.subjects:
            [recipe] = (recipe for recipe in MAIN if recipe.name == REAL_PROGRAM)
            real = real_subject(obtain(recipe, work), work, arguments.keep_objects)
            measured["real"] = measure([step for step in arguments.steps if step in REAL_STEPS],
                                       [real], tools, arguments.retime)
            sections += [f"## {REAL_PROGRAM}", real_table(measured["real"])]
        if "generated" in arguments.subjects:
            key = digest_files([Path(scale_module.__file__)])
            pair = [generated_subject(arguments.functions * factor, work, key)
                    for factor in (1, INPUT_GROWTH)]
            measured["generated"] = measure(arguments.steps, pair, tools, arguments.retime)
            sections += [f"## Generated modules of {pair[0].name} and {pair[1].name} functions",
                         growth_table(measured["generated"])]
    finally:
        stop_all()
    print(*sections, sep="\n\n")
    path = arguments.json or work / "scale.json"
    write_record(path, {
        "format": 1,
        "compiler": stock.version,
        "link_flags": tools.link_flags,
        **{kind: {step: [asdict(result) for result in row] for step, row in results.items()}
           for kind, results in measured.items()},
    })
    print(f"Wrote {path}", file=sys.stderr)
    return 0


if __name__ == "__main__":
    sys.exit(options.exit_status(partial(benchmark, parse_arguments())))
