#!/usr/bin/env python3
"""Compares the size of real programs under plain clang, LLVM's size options and Tailor.

Exit status: 0 when every row was built and behaved, 1 when one was not, 2 for wrong usage.
"""

import argparse
import shlex
import sys
from collections.abc import Sequence
from concurrent.futures import Executor, ThreadPoolExecutor, as_completed
from dataclasses import asdict
from functools import partial
from pathlib import Path

from harness import options, size_report, size_run_time, size_rust
from harness.cache import write_record
from harness.compilers import stock_compiler, tailor_compiler, with_thin_lto
from harness.firmware_suite import FIRMWARE_SUITES
from harness.platforms import NATIVE, PLATFORMS
from harness.process import stop_all
from harness.recipe import Recipe
from harness.size_measure import Settings, measure_program
from harness.size_rows import EFFORT_ROWS, PLAIN, ROW_SETS, ROWS, TAILOR_ROWS, ProgramResults
from harness.size_summary import targets
from harness.suites import SUITES


def parse_arguments() -> argparse.Namespace:
    parser = options.common_parser(__doc__, "size-SUITE[-TARGET].json")
    add = parser.add_argument
    add("--suite", choices=[*SUITES, size_rust.SUITE], default="main")
    add("--target", choices=PLATFORMS, default=NATIVE.name,
        help="the machine to build for; others than this one run under qemu-user")
    add("--programs", metavar="A,B", help="only these programs of the suite")
    add("--rows", metavar="A,B",
        help=f"plain and only these of: {', '.join([*ROWS[1:], *ROW_SETS])}")
    add("--keep-objects", action="store_true",
        help="reuse Tailor's objects though Tailor changed; leaves its build time unmeasured")
    add("--no-timing", action="store_true",
        help="compare build time with the cached plain build instead of repeating it")
    add("--thin", action="store_true", help="build every row with -flto=thin")
    add("--all-stacks", action="store_true", help="try every stack of stock options")
    add("--no-counts", action="store_true", help="do not count executed instructions")
    add("--run-time", action="store_true", help="time the programs too; needs an idle machine")
    add("--retime", action="store_true", help="like --run-time, discarding the saved rounds")

    arguments = options.parse(parser)
    is_rust = arguments.suite == size_rust.SUITE
    if is_rust and arguments.rows is None:
        arguments.rows = size_rust.DEFAULT_ROWS
    chosen = options.choose(parser, "row", arguments.rows, [*ROWS, *ROW_SETS])
    wanted = {PLAIN, *(row for name in chosen for row in ROW_SETS.get(name, [name]))}
    arguments.rows = [row for row in ROWS if row in wanted]
    arguments.run_time |= arguments.retime
    if arguments.run_time and not PLATFORMS[arguments.target].is_native:
        parser.error("run time is not measured under qemu-user; leave out --target")
    if is_rust:
        if (arguments.target != NATIVE.name or arguments.programs or arguments.run_time
                or arguments.keep_objects or arguments.all_stacks):
            parser.error("the rust suite takes none of --target, --programs, --run-time, "
                         "--keep-objects and --all-stacks")
        return arguments
    suites = FIRMWARE_SUITES if PLATFORMS[arguments.target].is_firmware else SUITES
    if arguments.suite not in suites:
        parser.error(f"{arguments.target} has no {arguments.suite} suite")
    arguments.recipes = suites[arguments.suite]
    arguments.programs = options.choose(parser, "program", arguments.programs,
                                        [recipe.name for recipe in arguments.recipes])
    return arguments


def measure_all(recipes: Sequence[Recipe], settings: Settings,
                arguments: argparse.Namespace) -> list[ProgramResults]:
    jobs = arguments.jobs
    # A program's thread only waits for its steps. A spare one keeps every job supplied.
    with ThreadPoolExecutor(jobs) as steps, ThreadPoolExecutor(jobs + 1) as programs:
        try:
            futures = [programs.submit(measure_program, r, settings, steps) for r in recipes]
            for future in as_completed(futures):
                future.result()
            results = [future.result() for future in futures]
            if settings.platform.is_native:
                measure_run_time(recipes, results, settings.work, arguments, steps)
            return results
        finally:
            stop_all()


def measure_run_time(recipes: Sequence[Recipe], programs: Sequence[ProgramResults], work: Path,
                     arguments: argparse.Namespace, pool: Executor) -> None:
    count = not arguments.no_counts and any(row in EFFORT_ROWS for row in arguments.rows)
    if count or arguments.run_time:
        list(pool.map(partial(size_run_time.check_and_count, work=work, count=count),
                      recipes, programs))
    if arguments.run_time:
        for recipe, results in zip(recipes, programs):
            size_run_time.time_rows(recipe, results, work, again=arguments.retime)


def benchmark(arguments: argparse.Namespace) -> int:
    if arguments.suite == size_rust.SUITE:
        return size_rust.benchmark(arguments)
    platform = PLATFORMS[arguments.target]
    platform.require_installed()
    stock = stock_compiler(arguments.llvm)
    needs_tailor = any(row in TAILOR_ROWS for row in arguments.rows)
    tailor = tailor_compiler(arguments.bin.resolve(), stock) if needs_tailor else None
    if arguments.thin:
        stock, tailor = with_thin_lto(stock), tailor and with_thin_lto(tailor)
    settings = Settings(
        work=arguments.work.resolve(), llvm=arguments.llvm, platform=platform,
        stock=platform.aim(stock), tailor=tailor and platform.aim(tailor),
        rows=arguments.rows, link_flags=shlex.split(arguments.link_flags),
        keep_objects=arguments.keep_objects, all_stacks=arguments.all_stacks,
        alternate=not (arguments.no_timing or arguments.keep_objects))
    suite = arguments.recipes
    programs = measure_all([recipe for recipe in suite if recipe.name in arguments.programs],
                           settings, arguments)

    extra = f" Extra link flags: `{arguments.link_flags}`." if arguments.link_flags else ""
    print(f"# Size, {arguments.suite} suite", f"{stock.version}, {platform.machine}.{extra}",
          *size_report.sections(programs, arguments.rows, len(suite)), sep="\n\n")
    suffix = "" if platform.is_native else f"-{platform.name}"
    suffix += "-thin" if arguments.thin else ""
    results = arguments.json or settings.work / f"size-{arguments.suite}{suffix}.json"
    write_record(results, {
        "format": 1,
        "suite": arguments.suite,
        "target": platform.machine,
        "compiler": stock.version,
        "link_flags": settings.link_flags,
        "all_stacks": settings.all_stacks,
        "programs": [asdict(program) for program in programs],
        "targets": [asdict(target) for target in targets(programs)],
    })
    print(f"Wrote {results}", file=sys.stderr)
    return int(any(result.error for program in programs for result in program.rows.values()))


if __name__ == "__main__":
    sys.exit(options.exit_status(partial(benchmark, parse_arguments())))
