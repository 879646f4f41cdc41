#!/usr/bin/env python3
"""Compares static estimates of cost with what real programs cost when they run.

Exit status: 0 when every step succeeded, 1 when one did not, 2 for wrong usage.
"""

import argparse
import contextlib
import os
import shlex
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from functools import partial
from typing import Any

from harness import cost_merging, cost_ranking_report, cost_report, options
from harness.cache import write_record
from harness.compilers import stock_compiler, tailor_compiler
from harness.correlation import CORRELATIONS
from harness.cost_build import Builder
from harness.cost_diff import compare_edits
from harness.cost_estimators import (DEFAULT, MCA_FIGURES, PAPERS_BEST, PRICES, WU_LARUS, Method,
                                     TailorCost)
from harness.cost_merging import Merging, Pair
from harness.cost_ranking import RankingSettings, rank_builds
from harness.cost_results import Result, held_out
from harness.cost_suite import FIT, HELD_OUT, SUBJECTS, Subject
from harness.cost_summary import mean_score, targets
from harness.cost_timing import time_estimate
from harness.cost_truth import has_cycle_counter
from harness.cost_variants import KINDS
from harness.process import BenchError, run_all
from harness.recipe import obtain
from harness.speed_inputs import Inputs

PARTS = RANKING, DIFF, TIMING, MERGING = ("ranking", "diff", "timing", "merging")


def parse_arguments() -> argparse.Namespace:
    parser = options.common_parser(__doc__, "cost.json")
    add = parser.add_argument
    add("--parts", metavar="A,B", help=f"only these of: {', '.join(PARTS)}")
    add("--set", choices=(FIT, HELD_OUT), help="only this set of programs")
    add("--programs", metavar="A,B", help="only these")
    add("--builds", choices=KINDS, help="rank only this kind of build")
    add("--methods", metavar="A,B", help="rank only by these; METHOD:PRICE picks a cost model")
    add("--cost-flags", default="", metavar="FLAGS",
        help="more flags for tailor cost, as --cost-flags='FLAGS'")
    add("--no-mca", action="store_true", help="skip llvm-mca")
    add("--show-builds", action="store_true", help="show each build's estimates beside its truth")
    add("--workloads", metavar="A,B", help="merge only these")
    add("--pairs", type=options.positive, default=21, metavar="N",
        help="rounds of timing for merging (21)")
    timing = parser.add_mutually_exclusive_group()
    timing.add_argument("--no-timing", action="store_true",
                        help="skip the timing part, and the timing of merged programs")
    timing.add_argument("--retime", action="store_true",
                        help="discard the saved times and cycles of the chosen parts")

    arguments = options.parse(parser)
    arguments.parts = options.choose(parser, "part", arguments.parts, PARTS)
    arguments.programs = options.choose(
        parser, "program", arguments.programs,
        [subject.name for subject in SUBJECTS if arguments.set in (None, subject.group)])
    arguments.workloads = options.choose(parser, "workload", arguments.workloads,
                                         list(cost_merging.SUITE))
    return arguments


def choose_methods(given: str | None, tailor: TailorCost) -> list[Method]:
    if given is None:
        return [*map(Method, tailor.method_names()),
                *(Method(name, price) for name in (DEFAULT, PAPERS_BEST, WU_LARUS)
                  for price in PRICES)]
    methods = [Method(*name.split(":", 1)) for name in given.split(",")]
    known = tailor.method_names()
    for method in methods:
        if method.name not in known or method.price not in ("", *PRICES):
            raise BenchError(f"no method '{method.label}'; choose from {', '.join(known)}, "
                             f"and prices from {', '.join(PRICES)}")
    return methods


@contextlib.contextmanager
def step(result: Result | Merging, activity: str) -> Iterator[None]:
    """A step that fails ends no other."""
    sys.stderr.write(f"{result.name}: {activity}\n")
    try:
        yield
    except BenchError as error:
        sys.stderr.write(f"{result.name}: {error}\n")
        result.errors[activity] = str(error)


class Benchmark:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments = arguments
        self.work = arguments.work.resolve()
        self.stock = stock_compiler(arguments.llvm)
        self.tailor = TailorCost(tailor_compiler(arguments.bin.resolve(), self.stock),
                                 shlex.split(arguments.cost_flags))
        self.ranking = RankingSettings(
            self.tailor, choose_methods(arguments.methods, self.tailor),
            kinds=[arguments.builds] if arguments.builds else KINDS, with_mca=not arguments.no_mca,
            with_cycles=has_cycle_counter(), retime=arguments.retime)
        self.subjects = [subject for subject in SUBJECTS if subject.name in arguments.programs]
        self.results = {subject.name: Result(subject.name, subject.group, subject.recipe.is_cxx)
                        for subject in self.subjects}
        self.mergings = [Merging(name) for name in arguments.workloads
                         if MERGING in arguments.parts]
        self.pairs: dict[str, Pair] = {}

    def measure(self, part: str, subject: Subject) -> None:
        result = self.results[subject.name]
        with step(result, part):
            program = obtain(subject.recipe, self.work)
            result.version = program.version
            workload = Inputs(self.work, self.stock).prepare(subject.arguments)
            builder = Builder(program, workload, self.stock, self.work)
            if part == RANKING:
                result.ranking = rank_builds(builder, self.ranking)
            elif part == DIFF:
                result.comparisons = compare_edits(builder, self.tailor)
            else:
                result.timing = time_estimate(builder, self.tailor, self.ranking.with_mca,
                                              self.arguments.retime)

    def build_merged(self, merging: Merging) -> None:
        with step(merging, "merging"):
            self.pairs[merging.name] = cost_merging.build_pair(
                cost_merging.SUITE[merging.name], self.stock, self.tailor.tailor,
                shlex.split(self.arguments.link_flags), self.work, merging)

    def time_merged(self, merging: Merging) -> None:
        if merging.name in self.pairs and not merging.is_identical:
            with step(merging, "timing the merged program"):
                merging.rounds = cost_merging.time_pair(merging.name, self.pairs[merging.name],
                                                        self.arguments.pairs, self.work,
                                                        self.arguments.retime)

    def run(self) -> None:
        def run_steps(steps: Iterable[Callable[[], None]], jobs: int) -> None:
            run_all(steps, jobs, lambda: None)

        def run_part(part: str, jobs: int) -> None:
            if part in self.arguments.parts:
                run_steps([partial(self.measure, part, each) for each in self.subjects], jobs)

        # Cycles, unlike instructions, depend on what else runs.
        run_part(RANKING, 1 if self.ranking.with_cycles else self.arguments.jobs)
        run_part(DIFF, self.arguments.jobs)
        run_steps([partial(self.build_merged, each) for each in self.mergings], self.arguments.jobs)
        if not self.arguments.no_timing:
            run_part(TIMING, 1)
            run_steps([partial(self.time_merged, each) for each in self.mergings], 1)

    @property
    def truth(self) -> str:
        return "cycles from perf" if self.ranking.with_cycles else "instructions from callgrind"

    def sections(self) -> Iterator[str]:
        results = list(self.results.values())
        notes = [f"{self.stock.version}, {os.uname().machine}. Truth is {self.truth}."]
        notes += [f"Extra flags: `{flags}`."
                  for flags in (self.arguments.cost_flags, self.arguments.link_flags) if flags]
        yield "# Cost"
        yield " ".join(notes)
        if any(result.ranking for result in results):
            yield from cost_ranking_report.sections(results, self.ranking.methods,
                                                    self.ranking.with_mca,
                                                    self.arguments.show_builds)
        if any(result.comparisons for result in results):
            yield from cost_report.diff_sections(results)
        if any(result.timing for result in results):
            yield from cost_report.timing_sections(results)
        if self.mergings:
            yield from cost_report.merging_sections(self.mergings)
        yield from cost_report.closing_sections(results, self.mergings)

    def record(self) -> dict[str, Any]:
        results = list(self.results.values())
        labels = [*(method.label for method in self.ranking.methods), *MCA_FIGURES]
        scores = [{"estimator": label, "builds": kind, "programs": group, "correlation": name,
                   "mean": score}
                  for label in labels for kind in KINDS for name in CORRELATIONS
                  for group, members in (("all", results), (HELD_OUT, held_out(results)))
                  if (score := mean_score(members, label, kind, name)) is not None]
        return {
            "format": 1,
            "compiler": self.stock.version,
            "truth": self.truth,
            "cost_flags": self.arguments.cost_flags,
            "link_flags": self.arguments.link_flags,
            "programs": list(map(asdict, results)),
            "scores": scores,
            "merging": list(map(asdict, self.mergings)),
            "targets": list(map(asdict, targets(results, self.mergings))),
        }


def benchmark(arguments: argparse.Namespace) -> int:
    if not shutil.which("valgrind"):
        raise BenchError("valgrind is missing: install it")
    bench = Benchmark(arguments)
    bench.run()
    print(*bench.sections(), sep="\n\n")
    path = arguments.json or bench.work / "cost.json"
    write_record(path, bench.record())
    print(f"Wrote {path}", file=sys.stderr)
    return int(any(result.errors for result in bench.results.values())
               or any(merging.errors for merging in bench.mergings))


if __name__ == "__main__":
    sys.exit(options.exit_status(partial(benchmark, parse_arguments())))
