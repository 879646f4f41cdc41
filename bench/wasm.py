#!/usr/bin/env python3
"""Compares WebAssembly modules from plain clang and from Tailor, before and after wasm-opt.

Every module is run under node. Exit status: 0 when all behaved, 1 if not, 2 for wrong usage.
"""

import argparse
import shlex
import statistics
import sys
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from harness import options
from harness.build import REPORT_NAME, Build
from harness.cache import digest, digest_files, remembered
from harness.compilers import Compiler, stock_compiler, tailor_compiler
from harness.process import BenchError, run_ok, stop_all
from harness.recipe import Program, Recipe, obtain
from harness.suites import HELD_OUT, MAIN
from harness.tables import markdown_table, percent_change

RUNNER = Path(__file__).resolve().parent.parent / "examples" / "wasm" / "run-wasi.mjs"
# The harness adds qemu's `-0 NAME`.
LAUNCHER = ("sh", "-c", 'shift 2; exec node --no-warnings "$0" "$@"', str(RUNNER))
TARGET_FLAGS = ("--target=wasm32-wasi", "-Wno-deprecated")
# No level, for which clang would only run wasm-opt. The default stack is too small for lz4.
LINK_FLAGS = (*TARGET_FLAGS, "-Wl,-z,stack-size=1048576")

HOSTED = {recipe.name: recipe for recipe in (*MAIN, *HELD_OUT)}
UNBUILDABLE = {
    "C++ exceptions, which Debian's libc++abi for WASI lacks": "cppcheck, muparser, yaml-cpp",
    "child processes": "mawk, ninja-build",
    "setjmp, which Debian's wasi-libc lacks": "lua5.4",
    "file locks and the user database": "sqlite3",
}


def compressor(name: str) -> Recipe:
    return replace(HOSTED[name], own_sources="wasi/permissions.h",
                   flags=f"{HOSTED[name].flags} -include tailor-bench/permissions.h "
                         "-D_WASI_EMULATED_SIGNAL -D_WASI_EMULATED_PROCESS_CLOCKS",
                   libraries="-lwasi-emulated-signal -lwasi-emulated-process-clocks")


RECIPES = (
    compressor("bzip2"),
    compressor("lz4"),
    replace(HOSTED["tinyxml2"], flags="-fno-exceptions -D_WASI_EMULATED_PROCESS_CLOCKS",
            libraries="-lwasi-emulated-process-clocks"),
    replace(HOSTED["libjsoncpp"], flags="-std=c++11 -Iinclude -fno-exceptions "
            "-DJSON_USE_EXCEPTION=0 -include tailor-bench/no_catch.h",
            own_sources="wasi/no_catch.h"),
    replace(HOSTED["re2"], flags="-std=c++11 -DNDEBUG -I. -Itailor-bench -fno-exceptions",
            own_sources="re2_driver.cc wasi/pthread.h", libraries=""),
)


def module_bytes(module: Path) -> int:
    """Leaves out the custom sections: names, producers and debug information."""
    image = module.read_bytes()
    total = at = 8
    while at < len(image):
        start, size = at, 0
        while at == start or image[at] & 0x80:
            at += 1
            size |= (image[at] & 0x7f) << 7 * (at - start - 1)
        at += 1 + size
        total += at - start if image[start] else 0
    return total


def optimized(module: Path) -> Path:
    """With debug information in the module, wasm-opt would leave out passes."""
    output = module.with_name("optimized")
    command = ["wasm-opt", "--strip-dwarf", "-Oz", module.name, "-o", output.name]
    remembered(module.with_name("optimized.json"), digest(command, digest_files([module])),
               lambda: {"seconds": run_ok(command, module.parent).usage.cpu_seconds})
    return output


def modules(program: Program, compiler: Compiler, flags: list[str], work: Path,
            pool: Executor) -> list[Path]:
    build = Build(program, compiler, work)
    linked = build.link(list(pool.map(build.compile, program.sources)), flags).output
    return [linked, optimized(linked)]


def measure(recipe: Recipe, stock: Compiler, tailor: Compiler, arguments: argparse.Namespace,
            pool: Executor) -> list[int]:
    """Stock and Tailor as linked, then both after wasm-opt."""
    work = arguments.work.resolve()
    program = obtain(recipe, work)
    flags = [*shlex.split(arguments.link_flags), f"-ftailor-report={REPORT_NAME}"]
    pairs = zip(modules(program, stock, [], work, pool),
                modules(program, tailor, flags, work, pool))
    every = [module for pair in pairs for module in pair]
    outputs = list(pool.map(partial(program.check, launcher=LAUNCHER), every))
    for module, output in zip(every, outputs):
        if output != outputs[0]:
            raise BenchError(f"the output of {module} differs from plain's")
    sizes = list(map(module_bytes, every))
    print(f"{recipe.name}: {sizes}", file=sys.stderr)
    return sizes


def table(sizes: dict[str, list[int]]) -> str:
    def mean_change(column: int) -> str:
        return percent_change(statistics.geometric_mean(
            row[column + 1] / row[column] for row in sizes.values()))

    rows = [[name, *(cell for at in (0, 2) for cell in
                     (f"{row[at]:,}", f"{row[at + 1]:,}", percent_change(row[at + 1] / row[at])))]
            for name, row in sizes.items()]
    return markdown_table(
        ["Program", "Stock", "Tailor", "Change", "Stock, wasm-opt", "Tailor, wasm-opt", "Change"],
        [*rows, ["geometric mean", "", "", mean_change(0), "", "", mean_change(2)]])


def aim(compiler: Compiler, *flags: str) -> Compiler:
    return replace(compiler, name=f"{compiler.name}-wasm",
                   compile_flags=(*TARGET_FLAGS, "-Oz", *flags), link_flags=(*LINK_FLAGS, *flags))


def benchmark(arguments: argparse.Namespace, names: list[str]) -> int:
    stock = stock_compiler(arguments.llvm)
    tailor = tailor_compiler(arguments.bin.resolve(), stock)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        try:
            sizes = {recipe.name: measure(recipe, aim(stock, "-flto"), aim(tailor), arguments, pool)
                     for recipe in RECIPES if recipe.name in names}
        finally:
            stop_all()
    print("# Size, WebAssembly", f"{stock.version}. Module bytes without custom sections.",
          table(sizes), "\n".join(f"- Not built, for they need {need}: {programs}."
                                  for need, programs in UNBUILDABLE.items()), sep="\n\n")
    return 0


def main() -> int:
    parser = options.common_parser(__doc__, None)
    parser.add_argument("--programs", metavar="A,B", help="only these programs")
    arguments = options.parse(parser)
    names = options.choose(parser, "program", arguments.programs, [each.name for each in RECIPES])
    return options.exit_status(partial(benchmark, arguments, names))


if __name__ == "__main__":
    sys.exit(main())
