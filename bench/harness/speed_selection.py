"""Builds of one program that differ only in how its specializations were chosen."""

import json
import shutil
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .build import REPORT_NAME
from .cache import digest, digest_files, locked, read_record, write_record
from .compilers import Compiler
from .process import BenchError, run_aloud, run_ok
from .speed_build import Built, Objects
from .speed_inputs import Run, run_options
from .speed_results import MODEL, POLICIES, TUNED, Tuning


@dataclass(frozen=True)
class TuneSettings:
    seconds: int
    jobs: int
    keep_plans: bool


def model_without(program: str, data: Path, tailor: Compiler, work: Path) -> Path:
    """Programs that the data lacks share one model, trained on all of it."""
    files = sorted(data.glob("*.json"))
    if not files:
        raise BenchError(f"{data} holds no timings: run make model, or pass --no-policies")
    try:
        known = {json.loads(path.read_bytes())["program"] for path in files}
    except (ValueError, KeyError) as error:
        raise BenchError(f"a file in {data} holds no timings: {error}") from error
    without = ["--without", program] if program in known else []
    model = work / "models" / f"{digest(tailor.key, digest_files(files), without)}.json"
    with locked(model):
        if not model.exists():
            run_ok([tailor.cc.with_name("tailor"), "model", "train", *files, *without, "-o", model],
                   work)
    return model


def link_policies(built: Built, flags: Sequence[str], model: Path) -> dict[str, Path]:
    objects = built.objects

    def link(policy: str) -> Path:
        chooser = [f"-ftailor-policy={policy}"]
        if policy == MODEL:
            chooser.append(f"-ftailor-model={model}")
        use = [f"-ftailor-use={built.profile.folder}", f"-ftailor-report={REPORT_NAME}"]
        return objects.build.link_as(f"policy-{policy}", objects.steps, [*use, *flags, *chooser],
                                     built.profile.key).output

    return {policy: link(policy) for policy in POLICIES}


def _plan(objects: Objects) -> Path:
    return objects.build.folder / "tuning" / "program.plan"


def forget_plan(objects: Objects) -> None:
    shutil.rmtree(_plan(objects).parent, ignore_errors=True)


def tune(objects: Objects, flags: Sequence[str], training: Sequence[Run], bench: Run,
         settings: TuneSettings) -> tuple[Path, Tuning]:
    """Returns the plan's binary too. An interrupted search resumes, and its seconds add up."""
    build, plan = objects.build, _plan(objects)
    stamp = plan.with_name("stamp.json")
    key = digest(build.compiler.key, [step.key for step in objects.steps], flags,
                 [run.key for run in (*training, bench)], settings.seconds)
    with locked(plan.parent):
        record = read_record(stamp)
        if record is None or not (record["key"] == key or settings.keep_plans and record["done"]):
            forget_plan(objects)
            record = {"key": key, "done": False, "budget": settings.seconds, "seconds": 0}
            write_record(stamp, record)
        if not record["done"]:
            start = time.monotonic()
            try:
                run_aloud([build.driver.with_name("tailor"), "tune", *run_options(training, bench),
                           "--budget", str(settings.seconds), "--jobs", str(settings.jobs),
                           "-o", plan, "--", *build.link_command(flags)], plan.parent)
                build.compiler.require_unchanged()
                record["done"] = True
            finally:
                record["seconds"] += time.monotonic() - start
                write_record(stamp, record)
    # The search leaves its plan's build in place, which is stale only beside a kept plan.
    binary = plan.with_name("program") if record["key"] == key else _link_plan(objects, flags)
    return binary, Tuning(str(plan), record["budget"], record["seconds"],
                          json.loads(plan.read_bytes())["tuning"])


def _link_plan(objects: Objects, flags: Sequence[str]) -> Path:
    plan = _plan(objects)
    profile = plan.with_name(json.loads(plan.read_bytes())["profile"])
    use = [f"-ftailor-report={REPORT_NAME}", *flags, f"-ftailor-plan={plan}"]
    return objects.build.link_as(TUNED, objects.steps, use, digest_files([plan, profile])).output
