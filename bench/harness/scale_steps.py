"""The steps whose growth is measured, on a real program or a generated one."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from . import scale_module
from .build import TAILOR_LINK_TIMEOUT_SECONDS, Build
from .cache import digest
from .checks import output_of, require
from .compilers import Compiler
from .process import Command, Usage, run_ok, total_usage
from .recipe import Program

# Stock clang optimizes while it compiles, and Tailor leaves that to the link. So the stock steps
# of a generated module include its compile, and are then the work that Tailor cannot avoid.
STOCK_SIZE, SIZE, STOCK_SPEED = "stock-size", "size", "stock-speed"
TRAINING, PROFILE, COST = "training", "profile", "cost"
STEPS = (STOCK_SIZE, SIZE, STOCK_SPEED, TRAINING, PROFILE, COST)
BASELINES = {SIZE: STOCK_SIZE, TRAINING: STOCK_SPEED, PROFILE: STOCK_SPEED, COST: STOCK_SPEED}
# The real program is compiled once, for size, which a profile works with too.
REAL_STEPS = (STOCK_SIZE, SIZE, TRAINING, PROFILE, COST)
PROFILES = "profiles"
TAILOR_FLAGS = {SIZE: (), TRAINING: (f"-ftailor-generate={{}}/{PROFILES}",),
                PROFILE: (f"-ftailor-use={{}}/{PROFILES}",)}


@dataclass(frozen=True)
class Inputs:
    driver: Path
    flags: tuple[str, ...]
    objects: list[Path]
    compile_usage: Usage = Usage(0, 0)


@dataclass(frozen=True)
class Subject:
    name: str
    key: str
    folder: Path
    # Compiles, if that has not been done. Takes whether it is for size.
    inputs: Callable[[Compiler, bool], Inputs]
    output: Callable[[Path], bytes]


def real_subject(program: Program, work: Path, keep_objects: bool) -> Subject:
    def inputs(compiler: Compiler, for_size: bool) -> Inputs:
        build = Build(program, compiler, work)
        objects = [build.compile(source, keep=keep_objects).output for source in program.sources]
        return Inputs(build.driver, (*compiler.link_flags, *program.recipe.libraries.split()),
                      objects)

    name = program.recipe.name
    return Subject(name, program.key, work / "scale" / name, inputs, program.check)


def generated_subject(functions: int, work: Path, key: str) -> Subject:
    folder = work / "scale" / str(functions)

    def inputs(compiler: Compiler, for_size: bool) -> Inputs:
        level = "-Oz" if for_size else "-O2"
        (folder / "module.ll").write_text(scale_module.generate(functions, for_size))
        usage = run_ok([compiler.cc, *compiler.compile_flags, level, "-w", "-c", "module.ll"],
                       folder).usage
        return Inputs(compiler.cc, (*compiler.link_flags, level), [folder / "module.o"], usage)

    return Subject(f"{functions:,}", key, folder, inputs, output_of)


def count_functions(files: list[Path], stock: Compiler) -> int:
    """A function that several files define, as a template's instance is, counts once."""
    lines = run_ok([stock.cc.with_name("llvm-nm"), "--defined-only", *files],
                   Path.cwd()).stdout.decode().splitlines()
    symbols = [line.split()[1:] for line in lines if len(line.split()) == 3]
    return (sum(kind == "t" for kind, _ in symbols)
            + len({name for kind, name in symbols if kind in "TW"}))


@dataclass(frozen=True)
class Tools:
    stock: Compiler
    tailor: Compiler
    link_flags: tuple[str, ...]


@dataclass(frozen=True)
class Result:
    cpu_seconds: float
    peak_bytes: int
    functions_in: int
    functions_out: int | None = None
    output: str | None = None


def run_step(step: str, subject: Subject, tools: Tools) -> Result:
    """A training step must have come before a profile step."""
    subject.folder.mkdir(parents=True, exist_ok=True)
    is_stock = step not in BASELINES
    inputs = subject.inputs(tools.stock if is_stock else tools.tailor, step in (STOCK_SIZE, SIZE))

    def measure(command: Command) -> tuple[Result, bytes]:
        finished = run_ok(command, subject.folder, timeout=TAILOR_LINK_TIMEOUT_SECONDS)
        usage = total_usage([finished.usage, inputs.compile_usage]) if is_stock else finished.usage
        return (Result(usage.cpu_seconds, usage.peak_bytes,
                       count_functions(inputs.objects, tools.stock)), finished.stdout)

    if step == COST:
        result, table = measure([tools.tailor.cc.with_name("tailor"), "cost", *inputs.objects])
        require(table.startswith(b"Total cost"), "a table of costs")
        return result
    if step == TRAINING:
        shutil.rmtree(subject.folder / PROFILES, ignore_errors=True)
    flags = [] if is_stock else [*(flag.format(subject.folder) for flag in TAILOR_FLAGS[step]),
                                 "-ftailor-threads=1", *tools.link_flags]
    binary = subject.folder / step
    result, _ = measure([inputs.driver, *inputs.objects, *inputs.flags, *flags, "-o", binary])
    return replace(result, functions_out=count_functions([binary], tools.stock),
                   output=digest(subject.output(binary).hex()))
