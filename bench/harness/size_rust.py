"""The size benchmark's Rust suite: `cargo tailor build` against cargo's smallest settings."""

import argparse
import json
import shlex
import shutil
import sys
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from .cache import digest, locked, remembered, write_record
from .code_bytes import code_bytes, section_sizes
from .compilers import Compiler, stock_compiler, tailor_compiler
from .process import BenchError, Usage, run_ok
from .recipe import Program, obtain
from .rust_suite import RIPGREP, ripgrep_run
from .size_rows import PLAIN, STOCK, TAILOR, TAILOR_ROWS, Result
from .speed_build import execute
from .speed_measure import count_events
from .tables import markdown_table, percent_change

SUITE = "rust"
DEFAULT_ROWS = f"{STOCK},{TAILOR},no-merge"

CRATES = Path("/usr/share/cargo/registry")
# `cargo tailor build` sets the first three itself. ripgrep asks for debug information.
PROFILE = ('opt-level="z"', 'lto="fat"', "codegen-units=1", "debug=false")
# The other rows link again from the crates that these leave.
CLEAN_ROWS = (PLAIN, TAILOR)


@dataclass(frozen=True)
class Builder:
    program: Program
    rust: Path  # The folder of rustc and cargo.
    version: str
    stock: Compiler
    tailor: Compiler | None
    link_flags: list[str]
    jobs: int
    work: Path

    def _environment(self) -> list[str]:
        """The user's cargo settings and any repository above the source would change the rows."""
        return ["env", "-i", f"PATH={self.rust}:/usr/bin:/bin", f"CARGO_HOME={self.work / 'home'}",
                f"CARGO_BUILD_JOBS={self.jobs}",
                f"GIT_CEILING_DIRECTORIES={self.program.tree.parent}"]

    def _command(self, row: str, target: Path) -> list[str]:
        options = ["--release", "--offline", f"--target-dir={target}",
                   '--config=source.crates-io.replace-with="debian"',
                   f"--config=source.debian.directory={json.dumps(str(CRATES))}",
                   *(f"--config=profile.release.{setting}" for setting in PROFILE)]
        if row == PLAIN:
            return ["cargo", "build", *options]
        if row == STOCK:
            return ["cargo", "rustc", f"--bin={self.program.recipe.name}", *options, "--",
                    "-Cllvm-args=-enable-machine-outliner", f"-Clinker={self.stock.cc}",
                    "-Clink-arg=-fuse-ld=lld", "-Clink-arg=-Wl,--icf=all"]
        assert self.tailor
        return [str(self.tailor.cc.with_name("cargo-tailor")), "build", *options,
                *TAILOR_ROWS[row], *self.link_flags]

    def build(self, row: str) -> Result:
        tailor = self.tailor if row in TAILOR_ROWS else None
        folder = self.work / digest(self.version) / (tailor.name if tailor else "cargo")
        target, binary = folder / "target", folder / row / self.program.recipe.name
        command = self._command(row, target)

        def make() -> dict[str, Any]:
            print(f"{self.program.recipe.name}, {row}: building", file=sys.stderr)
            if row in CLEAN_ROWS:
                shutil.rmtree(target, ignore_errors=True)
            finished = run_ok([*self._environment(), *command], self.program.tree)
            if tailor:
                tailor.require_unchanged()
            shutil.copy(target / ("tailor" if tailor else "release") / binary.name, binary)
            return asdict(finished.usage)

        key = digest(command, self.program.key, sorted(path.name for path in CRATES.iterdir()),
                     tailor and tailor.key)
        with locked(target):
            usage = remembered(binary.with_name("build.json"), key, make, not binary.exists())
        return Result(binary=str(binary), sections=section_sizes(binary),
                      usage=Usage(**usage) if row in CLEAN_ROWS else None)


def _rust_version(rust: Path, llvm: int) -> str:
    if not (rust / "rustc").exists():
        raise BenchError(f"{rust / 'rustc'} is missing: run `make rust LLVM={llvm}`")
    if not CRATES.is_dir():
        raise BenchError(f"{CRATES} is missing: install the packages of bench/rust-packages.txt")
    return run_ok([rust / "rustc", "--version"], Path.cwd()).stdout.decode().strip()


def _measure(builder: Builder, rows: list[str], count: bool, work: Path) -> dict[str, Result]:
    """`rows` starts with plain, whose failure ends the benchmark."""
    program = builder.program
    run = ripgrep_run(program)
    results: dict[str, Result] = {}
    outputs: dict[str, bytes] = {}
    for row in rows:
        try:
            result = results[row] = builder.build(row)
            binary = Path(result.binary)
            outputs[row] = program.check(binary) + execute(binary, run).stdout
            if outputs[row] != outputs[PLAIN]:
                raise BenchError("its output differs from plain's")
            result.code_bytes = code_bytes(result.sections, results[PLAIN].sections)
            if count:
                result.instructions = count_events(binary, run, work).instructions
        except BenchError as error:
            if row == PLAIN:
                raise
            print(f"{program.recipe.name}, {row}: FAILED: {error}", file=sys.stderr)
            results[row] = Result(error=str(error))
    return results


def _cells(result: Result, plain: Result) -> list[str]:
    def beside_plain(value: int | None, base: int | None) -> list[str]:
        return [f"{value:,}", percent_change(value / base)] if value and base else ["", ""]

    if result.error:
        return ["FAILED", "", "", "", ""]
    return [*beside_plain(result.code_bytes, plain.code_bytes),
            *beside_plain(result.instructions, plain.instructions),
            f"{result.usage.cpu_seconds:.0f}" if result.usage else ""]


def benchmark(arguments: argparse.Namespace) -> int:
    work = arguments.work.resolve()
    # Beside Tailor's programs, where `make rust` leaves it.
    rust = arguments.bin.absolute().parent / f"rust-{arguments.llvm}" / "bin"
    version = _rust_version(rust, arguments.llvm)
    stock = stock_compiler(arguments.llvm)
    needs_tailor = any(row in TAILOR_ROWS for row in arguments.rows)
    tailor = tailor_compiler(arguments.bin.resolve(), stock) if needs_tailor else None
    program = obtain(RIPGREP, work)
    link_flags = shlex.split(arguments.link_flags)
    builder = Builder(program, rust, version, stock, tailor, link_flags, arguments.jobs,
                      work / SUITE)
    results = _measure(builder, arguments.rows, not arguments.no_counts, work)

    header = ["Row", "Code bytes", "Change", "Instructions", "Change", "Build CPU seconds"]
    table = [[row, *_cells(result, results[PLAIN])] for row, result in results.items()]
    extra = f" Extra link flags: `{arguments.link_flags}`." if link_flags else ""
    print(f"# Size, {SUITE} suite", f"ripgrep {program.version}, {version}.{extra}",
          markdown_table(header, table), sep="\n\n")
    path = arguments.json or work / f"size-{SUITE}.json"
    write_record(path, {
        "format": 1,
        "suite": SUITE,
        "compiler": version,
        "link_flags": link_flags,
        "programs": [{"name": RIPGREP.name, "version": program.version,
                      "rows": {row: asdict(result) for row, result in results.items()}}],
    })
    print(f"Wrote {path}", file=sys.stderr)
    return int(any(result.error for result in results.values()))
