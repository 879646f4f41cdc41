"""Has `tailor model collect` time the variants of one workload."""

import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .build import Build
from .cache import digest, locked, read_record, write_record
from .compilers import Compiler
from .model_suite import Workload
from .process import run_aloud
from .recipe import obtain
from .speed_build import at_o3
from .speed_inputs import Inputs, Run, run_options

# A copy then moves other functions by whole cache lines, so less of a change is owed to layout.
COMPILE_FLAGS = ("-falign-functions=64",)
# These steps shrink cold code: they take much of a link, and leave hot code alone.
LINK_FLAGS = ("-ftailor-no-merge", "-ftailor-no-backend", "-ftailor-no-inlining",
              "-ftailor-threads=1")


@dataclass(frozen=True)
class Settings:
    work: Path
    stock: Compiler
    tailor: Compiler
    link_flags: Sequence[str]
    keep_objects: bool
    jobs: int


@dataclass(frozen=True)
class Prepared:
    """A workload whose objects and inputs are there."""
    workload: Workload
    link: Sequence[str | Path]
    training: Sequence[Run]
    timed: Run
    key: str


def prepare(workload: Workload, settings: Settings) -> Prepared:
    compiler = at_o3(settings.tailor, "model", *COMPILE_FLAGS)
    builds = [Build(obtain(recipe, settings.work), compiler, settings.work)
              for recipe in workload.parts]
    objects = [build.compile(source, keep=settings.keep_objects)
               for build in builds for source in build.program.sources]
    flags = [*LINK_FLAGS, *settings.link_flags]
    link = builds[0].link_command([*(str(step.output) for step in objects
                                     if builds[0].folder not in step.output.parents), *flags])
    inputs = Inputs(settings.work, settings.stock)
    training = [inputs.prepare(arguments) for arguments in workload.training]
    timed = inputs.prepare(workload.timed)
    key = digest([step.key for step in objects], flags, [run.key for run in (*training, timed)])
    return Prepared(workload, link, training, timed, key)


def _folder(name: str, work: Path) -> Path:
    return work / "model" / name


def forget(name: str, work: Path) -> None:
    shutil.rmtree(_folder(name, work), ignore_errors=True)


def collect(prepared: Prepared, variants: int, settings: Settings) -> Path:
    """Returns the timings. Those of other objects, flags or inputs are discarded, not resumed."""
    workload = prepared.workload
    folder = _folder(workload.name, settings.work)
    timings, stamp = folder / "timings.json", folder / "stamp.json"
    with locked(folder):
        record = read_record(stamp)
        if record is None or record["key"] != prepared.key:
            forget(workload.name, settings.work)
            record = {"key": prepared.key, "variants": 0}
            write_record(stamp, record)
        if record["variants"] < variants:
            run_aloud([settings.tailor.cc.with_name("tailor"), "model", "collect",
                       *run_options(prepared.training, prepared.timed),
                       "--variants", str(variants), "--jobs", str(settings.jobs),
                       "--program", workload.program, "--workload", workload.name,
                       "-o", timings, "--", *prepared.link], folder)
            settings.tailor.require_unchanged()
            write_record(stamp, {**record, "variants": variants})
    return timings


def variant_sizes(timings: Path) -> list[int]:
    """How many choices each variant combines."""
    return [len(variant["choices"]) for variant in json.loads(timings.read_bytes())["variants"]]
