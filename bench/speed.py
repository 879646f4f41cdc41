#!/usr/bin/env python3
"""Compares the speed of real programs under clang's PGO and under Tailor's.

Exit status: 0 when every build succeeded and behaved, 1 when one did not, 2 for wrong usage.
"""

import argparse
import contextlib
import os
import shlex
import shutil
import sys
from collections.abc import Iterator
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

from harness import options, speed_measure, speed_report, speed_selection
from harness.cache import write_record
from harness.compilers import stock_compiler, tailor_compiler, with_thin_lto
from harness.process import BenchError, run_all
from harness.recipe import obtain
from harness.speed_build import BuildSettings, Built, build_stock, build_tailor
from harness.speed_inputs import Inputs
from harness.speed_measure import POLICY_HEAT, TUNED_HEAT, Contest
from harness.speed_results import TUNED, Result
from harness.speed_selection import TuneSettings
from harness.speed_suite import WORKLOADS, Group, Workload
from harness.speed_summary import targets


def parse_arguments() -> argparse.Namespace:
    parser = options.common_parser(__doc__, "speed.json")
    add = parser.add_argument
    add("--workloads", metavar="A,B", help="only these")
    add("--pairs", type=options.positive, default=21, metavar="N", help="rounds of timing (21)")
    objects = parser.add_mutually_exclusive_group()
    objects.add_argument("--retime-builds", action="store_true",
                         help="repeat both final builds, one after the other, for their CPU time")
    objects.add_argument("--keep-objects", action="store_true",
                         help="reuse Tailor's objects though Tailor changed")
    add("--keep-profile", action="store_true",
        help="reuse Tailor's profile and no-specialize build though Tailor or its flags changed")
    add("--no-counts", action="store_true", help="skip cachegrind")
    add("--no-timing", action="store_true", help="time neither runs nor training, and do not tune")
    add("--retime", action="store_true", help="discard the saved times of these workloads")
    add("--thin", action="store_true", help="build everything with -flto=thin")
    add("--stock-only", action="store_true", help="build and measure without Tailor")
    add("--policies", action=argparse.BooleanOptionalAction, default=True,
        help="add a build for each policy that chooses specializations")
    add("--tune", type=options.natural, default=300, metavar="SECONDS",
        help="the budget of tailor tune for each program, or 0 for no tuning (300)")
    add("--model-data", type=Path, default=options.MODEL / "data", metavar="DIR",
        help="the timings that models are trained on (the repository's model/data)")
    plans = parser.add_mutually_exclusive_group()
    plans.add_argument("--retune", action="store_true",
                       help="discard the saved plans of these workloads")
    plans.add_argument("--keep-plans", action="store_true",
                       help="reuse finished plans though Tailor or the budget changed")
    arguments = options.parse(parser)
    arguments.workloads = options.choose(parser, "workload", arguments.workloads,
                                         [workload.name for workload in WORKLOADS])
    return arguments


class Benchmark:
    """The steps for each workload. One that fails ends that workload and no other."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        stock = stock_compiler(arguments.llvm)
        tailor = None if arguments.stock_only else tailor_compiler(arguments.bin.resolve(), stock)
        if arguments.thin:
            stock, tailor = with_thin_lto(stock), tailor and with_thin_lto(tailor)
        self.arguments = arguments
        self.settings = BuildSettings(
            work=arguments.work.resolve(), stock=stock, tailor=tailor,
            link_flags=shlex.split(arguments.link_flags),
            keep_objects=arguments.keep_objects, keep_profile=arguments.keep_profile,
            retime_builds=arguments.retime_builds)
        self.workloads = [each for each in WORKLOADS if each.name in arguments.workloads]
        self.results = {each.name: Result(each.name, each.group) for each in self.workloads}
        self.contests: dict[str, Contest] = {}
        self.policies: dict[str, dict[str, Path]] = {}
        self.json = arguments.json or self.settings.work / (
            "speed-thin.json" if arguments.thin else "speed.json")

    @contextlib.contextmanager
    def _step(self, name: str, activity: str) -> Iterator[Result]:
        sys.stderr.write(f"{name}: {activity}\n")
        try:
            yield self.results[name]
        except BenchError as error:
            sys.stderr.write(f"{name}: {error}\n")
            self.results[name].error = str(error)
            self.contests.pop(name, None)

    def build(self, program: str) -> None:
        """Workloads that share a program take turns, and only the first has anything to build."""
        settings = self.settings
        for workload in self.workloads:
            if workload.subject.recipe.name == program:
                self._build_workload(workload, settings)
                settings = replace(settings, retime_builds=False)

    def _build_workload(self, workload: Workload, settings: BuildSettings) -> None:
        with self._step(workload.name, "building and checking") as result:
            inputs = Inputs(settings.work, settings.stock)
            program = obtain(workload.subject.recipe, settings.work)
            result.version = program.version
            training = [inputs.prepare(arguments) for arguments in workload.subject.training]
            stock = build_stock(program, training, settings)
            tailor = (build_tailor(program, training, settings.tailor, settings)
                      if settings.tailor else None)
            contest = Contest(inputs.prepare(workload.arguments), training, stock, tailor)
            if tailor and self.arguments.policies:
                self.policies[workload.name] = speed_selection.link_policies(
                    tailor, settings.link_flags, self._unseen_model(workload, tailor))
            binaries = {**contest.binaries, **self.policies.get(workload.name, {})}
            speed_measure.check_outputs(contest, binaries)
            speed_measure.describe_binaries(contest, binaries, result)
            speed_measure.describe_builds(contest, result)
            self.contests[workload.name] = contest

    def _unseen_model(self, workload: Workload, built: Built) -> Path:
        return speed_selection.model_without(
            workload.subject.recipe.origin, self.arguments.model_data.resolve(),
            built.objects.build.compiler, self.settings.work)

    def count(self, name: str, contest: Contest, build: str) -> None:
        with self._step(name, f"counting {build}") as result:
            result.counts[build] = speed_measure.count_events(contest.binaries[build], contest.run,
                                                              self.settings.work)

    def time(self, name: str, contest: Contest) -> None:
        work = self.settings.work
        with self._step(name, "timing") as result:
            result.rounds = speed_measure.time_runs(name, contest, self.arguments.pairs, work)
            if result.group != Group.GUARD_MISS:
                result.training_rounds = speed_measure.time_training(name, contest, work)
            if name in self.policies:
                result.policy_rounds = speed_measure.time_heat(
                    name, POLICY_HEAT, contest, self.policies[name], self.arguments.pairs, work)

    def tune(self, workload: Workload) -> None:
        """Workloads that share a program share its plan."""
        arguments, settings = self.arguments, self.settings
        contest = self.contests.get(workload.name)
        if not contest or not contest.tailor:
            return
        with self._step(workload.name, "tuning") as result:
            binary, result.tuning = speed_selection.tune(
                contest.tailor.objects, settings.link_flags, contest.training,
                Inputs(settings.work, settings.stock).prepare(workload.subject.tuning),
                TuneSettings(arguments.tune, arguments.jobs, arguments.keep_plans))
            tuned = {TUNED: binary}
            speed_measure.check_outputs(contest, tuned)
            speed_measure.describe_binaries(contest, tuned, result)
            result.tuned_rounds = speed_measure.time_heat(workload.name, TUNED_HEAT, contest, tuned,
                                                          arguments.pairs, settings.work)

    def save(self) -> None:
        results = [result.snapshot() for result in self.results.values()]
        write_record(self.json, {
            "format": 1,
            "compiler": self.settings.stock.version,
            "link_flags": self.settings.link_flags,
            "keep_objects": self.settings.keep_objects,
            "keep_profile": self.settings.keep_profile,
            "workloads": [asdict(result) for result in results],
            "targets": [asdict(target) for target in targets(results)],
        })

    def heading(self) -> str:
        notes = [f"# Speed\n\n{self.settings.stock.version}, {os.uname().machine}."]
        if self.settings.link_flags:
            notes.append(f"Extra link flags: `{self.arguments.link_flags}`.")
        if self.settings.keep_objects:
            notes.append("Tailor's objects and their compile time may be from an earlier Tailor.")
        if self.settings.keep_profile:
            notes.append("Training and the no-specialize build may be from an earlier Tailor.")
        return " ".join(notes)


def benchmark(arguments: argparse.Namespace) -> int:
    if not arguments.no_counts and not shutil.which("valgrind"):
        raise BenchError("valgrind is missing: install it, or pass --no-counts")
    bench = Benchmark(arguments)
    if arguments.retime:
        for name in bench.results:
            speed_measure.forget_times(name, bench.settings.work)

    programs = dict.fromkeys(workload.subject.recipe.name for workload in bench.workloads)
    run_all([partial(bench.build, program) for program in programs], arguments.jobs, bench.save)
    if not arguments.no_counts:
        # Counts do not depend on what else runs, so even one job takes them two at a time.
        run_all([partial(bench.count, name, contest, build)
                 for name, contest in bench.contests.items() for build in contest.binaries],
                max(2, arguments.jobs), bench.save)
    if not arguments.no_timing:
        run_all([partial(bench.time, name, contest) for name, contest in bench.contests.items()],
                1, bench.save)
    if arguments.tune and not arguments.no_timing:
        for contest in bench.contests.values():
            if arguments.retune and contest.tailor:
                speed_selection.forget_plan(contest.tailor.objects)
        # Not in a pool: Ctrl-C must reach the thread that waits for tailor tune.
        for workload in bench.workloads:
            bench.tune(workload)
            bench.save()

    results = list(bench.results.values())
    print(bench.heading(), *speed_report.sections(results), sep="\n\n")
    print(f"Wrote {bench.json}", file=sys.stderr)
    return int(any(result.error for result in results))


if __name__ == "__main__":
    sys.exit(options.exit_status(partial(benchmark, parse_arguments())))
