#!/usr/bin/env python3
"""Times specializations of real programs, and trains and evaluates the default model on them.

Exit status: 0 when every step succeeded, 1 when one did not, 2 for wrong usage.
"""

import argparse
import contextlib
import math
import shlex
import shutil
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from harness import model_collect, options
from harness.compilers import stock_compiler, tailor_compiler
from harness.model_collect import Prepared, Settings
from harness.model_suite import WORKLOADS, Workload
from harness.process import BenchError, run_all, run_ok
from harness.tables import markdown_table


def parse_arguments() -> argparse.Namespace:
    parser = options.common_parser(__doc__, None)
    add = parser.add_argument
    add("--workloads", metavar="A,B", help="collect only these")
    add("--percent", type=options.positive, default=100, metavar="N",
        help="of each workload's usual number of variants (100)")
    add("--output", type=Path, default=options.MODEL, metavar="DIR",
        help="where data/ and default.json go (the repository's model/)")
    add("--keep-objects", action="store_true",
        help="reuse the objects, and with them the timings, though Tailor changed")
    add("--retime", action="store_true", help="discard the saved timings of these workloads")
    steps = parser.add_mutually_exclusive_group()
    steps.add_argument("--prepare-only", action="store_true",
                       help="only fetch and compile, which needs no idle machine")
    steps.add_argument("--train-only", action="store_true",
                       help="only train and evaluate, on the data that is there")
    arguments = options.parse(parser)
    arguments.workloads = options.choose(parser, "workload", arguments.workloads,
                                         [workload.name for workload in WORKLOADS])
    return arguments


class Collection:
    """The steps for each workload. One that fails ends that workload and no other."""

    def __init__(self, settings: Settings, data: Path) -> None:
        self.settings = settings
        self.data = data
        self.prepared: dict[str, Prepared] = {}
        self.failed: list[str] = []
        self.sizes: dict[str, list[int]] = {}

    @contextlib.contextmanager
    def _step(self, name: str, activity: str) -> Iterator[None]:
        sys.stderr.write(f"{name}: {activity}\n")
        try:
            yield
        except BenchError as error:
            sys.stderr.write(f"{name}: {error}\n")
            self.failed.append(name)

    def prepare(self, workload: Workload) -> None:
        with self._step(workload.name, "compiling"):
            self.prepared[workload.name] = model_collect.prepare(workload, self.settings)

    def collect(self, name: str, variants: int) -> None:
        with self._step(name, f"timing up to {variants} variants"):
            timings = model_collect.collect(self.prepared[name], variants, self.settings)
            self.sizes[name] = model_collect.variant_sizes(timings)
            self.data.mkdir(parents=True, exist_ok=True)
            copy = shutil.copyfile(timings, self.data / f"{name}.partial")
            copy.replace(copy.with_suffix(".json"))

    def table(self) -> str:
        def row(name: str, program: str, sizes: list[int]) -> list[str]:
            return [name, program, f"{len(sizes):,}", f"{sizes.count(1):,}"]

        programs = {name: self.prepared[name].workload.program for name in self.sizes}
        total = row(f"**{len(programs)} workloads**", f"{len(set(programs.values()))} programs",
                    [size for sizes in self.sizes.values() for size in sizes])
        rows = [row(name, programs[name], sizes) for name, sizes in self.sizes.items()]
        return markdown_table(["workload", "program", "variants", "of one choice"],
                              [*rows, total], left=2)


def regenerate(arguments: argparse.Namespace) -> int:
    stock, output = stock_compiler(arguments.llvm), arguments.output.resolve()
    settings = Settings(arguments.work.resolve(), stock,
                        tailor_compiler(arguments.bin.resolve(), stock),
                        shlex.split(arguments.link_flags), arguments.keep_objects, arguments.jobs)
    collection = Collection(settings, output / "data")
    workloads = [each for each in WORKLOADS if each.name in arguments.workloads]
    if arguments.retime:
        for workload in workloads:
            model_collect.forget(workload.name, settings.work)
    if not arguments.train_only:
        run_all([partial(collection.prepare, workload) for workload in workloads], arguments.jobs,
                lambda: None)
    if not arguments.train_only and not arguments.prepare_only:
        for workload in workloads:
            if workload.name in collection.prepared:
                collection.collect(workload.name,
                                   math.ceil(workload.variants * arguments.percent / 100))
        print(collection.table(), end="\n\n", flush=True)
    if collection.failed:
        raise BenchError("the model is unchanged, since these failed: "
                         f"{', '.join(collection.failed)}")
    if not arguments.prepare_only:
        tailor, model = settings.tailor.cc.with_name("tailor"), output / "default.json"
        run_ok([tailor, "model", "train", collection.data, "-o", model], Path.cwd())
        print(f"Wrote {model}", file=sys.stderr)
        print(run_ok([tailor, "model", "evaluate", collection.data], output).stdout.decode())
    return 0


if __name__ == "__main__":
    sys.exit(options.exit_status(partial(regenerate, parse_arguments())))
