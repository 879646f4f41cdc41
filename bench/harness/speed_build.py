"""Builds one program with stock PGO and with Tailor: instrument, train, build again."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from .build import REPORT_NAME, Build, Step
from .cache import digest, digest_files, locked, read_record, write_record
from .compilers import Compiler
from .process import BenchError, Finished, run_ok
from .recipe import Program
from .speed_inputs import Run

RUN_TIMEOUT_SECONDS = 120


@dataclass(frozen=True)
class BuildSettings:
    work: Path
    stock: Compiler
    tailor: Compiler | None
    link_flags: Sequence[str]
    keep_objects: bool
    keep_profile: bool
    retime_builds: bool


@dataclass(frozen=True)
class Trainer:
    """An instrumented program, and the folder that its runs write to."""
    binary: Path
    raw: Path

    def run(self, runs: Sequence[Run]) -> list[Finished]:
        shutil.rmtree(self.raw, ignore_errors=True)
        self.raw.mkdir()
        return [execute(self.binary, run) for run in runs]


@dataclass(frozen=True)
class Profile:
    folder: Path
    key: str
    outputs: list[str]  # Of the training runs.


@dataclass(frozen=True)
class Objects:
    build: Build
    steps: Sequence[Step]


@dataclass(frozen=True)
class Built:
    objects: Objects
    trainer: Trainer
    profile: Profile
    binary: Path
    cpu_seconds: float  # Compiling and the final link.
    no_specialize: Path | None = None


def execute(binary: Path, run: Run) -> Finished:
    return run_ok([binary, *run.words], run.folder, timeout=RUN_TIMEOUT_SECONDS)


def _train(trainer: Trainer, runs: Sequence[Run]) -> Profile:
    """The profile moves out of `raw`, so that timing the trainer later adds nothing to it."""
    folder = trainer.raw.with_name("profile")
    stamp = folder.with_suffix(".json")
    key = digest(digest_files([trainer.binary]), [run.key for run in runs])
    with locked(folder):
        record = read_record(stamp)
        if record is None or record["key"] != key or not folder.exists():
            stamp.unlink(missing_ok=True)
            outputs = [finished.stdout_digest() for finished in trainer.run(runs)]
            written = sorted(path for path in trainer.raw.rglob("*") if path.is_file())
            if not written:
                raise BenchError(f"{trainer.binary} wrote no profile to {trainer.raw}")
            record = {"key": key, "contents": digest_files(written), "outputs": outputs}
            shutil.rmtree(folder, ignore_errors=True)
            trainer.raw.rename(folder)
            write_record(stamp, record)
    return Profile(folder, record["contents"], record["outputs"])


def at_o3(compiler: Compiler, suffix: str, *more_flags: str) -> Compiler:
    def flags(for_size: Sequence[str]) -> tuple[str, ...]:
        return (*("-O3" if flag == "-Oz" else flag for flag in for_size), *more_flags)

    return replace(compiler, name=f"{compiler.name}-{suffix}",
                   compile_flags=flags(compiler.compile_flags),
                   link_flags=flags(compiler.link_flags))


def _compile(build: Build, keep: bool = False, again: bool = False) -> list[Step]:
    return [build.compile(source, keep=keep, again=again) for source in build.program.sources]


def _cpu_seconds(*steps: Step) -> float:
    return sum(step.usage.cpu_seconds for step in steps)


def build_stock(program: Program, training: Sequence[Run], settings: BuildSettings) -> Built:
    stock, work = settings.stock, settings.work
    raw = Build(program, at_o3(stock, "generate"), work).folder / "raw"
    generate = Build(program, at_o3(stock, "generate", f"-fprofile-generate={raw}"), work)
    trainer = Trainer(generate.link_as("train", _compile(generate)).output, raw)
    profile = _train(trainer, training)

    # The name puts the profile into the key of every object that is compiled with it.
    merged = generate.folder / f"{profile.key}.profdata"
    with locked(merged):
        if not merged.exists():
            partial = merged.with_suffix(".partial")
            run_ok([stock.cc.with_name("llvm-profdata"), "merge", "-o", partial, profile.folder],
                   work)
            partial.replace(merged)
    use = Build(program, at_o3(stock, "use", f"-fprofile-use={merged}"), work)
    objects = _compile(use, again=settings.retime_builds)
    final = use.link_as("final", objects, again=settings.retime_builds)
    return Built(Objects(use, objects), trainer, profile, final.output,
                 _cpu_seconds(*objects, final))


def build_tailor(program: Program, training: Sequence[Run], tailor: Compiler,
                 settings: BuildSettings) -> Built:
    build = Build(program, at_o3(tailor, "O3"), settings.work)
    objects = _compile(build, settings.keep_objects, settings.retime_builds)
    raw = build.folder / "raw"
    # Keeping the training binary keeps its profile.
    instrumented = build.link_as("train", objects,
                                 [f"-ftailor-generate={raw}", *settings.link_flags],
                                 keep=settings.keep_profile)
    trainer = Trainer(instrumented.output, raw)
    profile = _train(trainer, training)

    use = [f"-ftailor-use={profile.folder}", f"-ftailor-report={REPORT_NAME}", *settings.link_flags]
    final = build.link_as("final", objects, use, profile.key, again=settings.retime_builds)
    unspecialized = build.link_as("no-specialize", objects, [*use, "-ftailor-no-specialize"],
                                  profile.key, keep=settings.keep_profile)
    return Built(Objects(build, objects), trainer, profile, final.output,
                 _cpu_seconds(*objects, final), unspecialized.output)
