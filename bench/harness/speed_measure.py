"""Checks, counts and times the builds of one workload.

Counts and times are filed under the contents of the binaries and inputs, so they stay valid for as
long as a change of Tailor leaves those alone.
"""

import filecmp
import json
import shutil
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from .build import REPORT_NAME
from .cache import digest, digest_files, locked, read_record, write_record
from .code_bytes import code_bytes, section_sizes
from .process import BenchError, on_one_core, run_ok
from .speed_build import Built, Trainer, execute
from .speed_inputs import Run
from .speed_results import CONTROL, NO_SPECIALIZE, STOCK, TAILOR, Counts, Result, Round

CACHEGRIND_TIMEOUT_SECONDS = 900
# The limit on training is a factor of 3, which needs far fewer rounds than one of 2%.
TRAINING_ROUNDS = 3
# Sets of builds with rounds of their own, so that adding one leaves the others' times valid.
POLICY_HEAT, TUNED_HEAT = HEATS = ("policies", "tuned")


@dataclass(frozen=True)
class Contest:
    """One workload's run, and the builds that take part."""
    run: Run
    training: Sequence[Run]
    stock: Built
    tailor: Built | None

    @property
    def binaries(self) -> dict[str, Path]:
        found = {STOCK: self.stock.binary}
        if self.tailor:
            found[TAILOR] = self.tailor.binary
        if self.tailor and self.tailor.no_specialize:
            found[NO_SPECIALIZE] = self.tailor.no_specialize
        return found

    @property
    def trainers(self) -> dict[str, Trainer]:
        return {STOCK: self.stock.trainer, **({TAILOR: self.tailor.trainer} if self.tailor else {})}


def _first_alike(binaries: Mapping[str, Path]) -> dict[str, str]:
    """For each build, the first one that has the same bytes."""
    first: dict[bytes, str] = {}
    return {name: first.setdefault(path.read_bytes(), name) for name, path in binaries.items()}


def check_outputs(contest: Contest, binaries: Mapping[str, Path]) -> None:
    """Every build must print what the stock build prints, on the training inputs too."""
    runs = [*contest.training, contest.run]
    reference = [execute(contest.stock.binary, run) for run in runs]
    if not all(finished.stdout for finished in reference):
        raise BenchError(f"{contest.stock.binary} printed nothing")

    found = {built.trainer.binary: built.profile.outputs
             for built in (contest.stock, contest.tailor) if built}
    for name in set(_first_alike({STOCK: contest.stock.binary, **binaries}).values()) - {STOCK}:
        found[binaries[name]] = [execute(binaries[name], run).stdout_digest() for run in runs]
    for binary, outputs in found.items():
        for run, output, expected in zip(runs, outputs, reference):
            if output != expected.stdout_digest():
                raise BenchError(f"wrong output from: {run.shell_command(binary)}")


def describe_binaries(contest: Contest, binaries: Mapping[str, Path], result: Result) -> None:
    stock_sizes = section_sizes(contest.stock.binary)
    for name, binary in binaries.items():
        if contest.tailor and name != TAILOR and filecmp.cmp(binary, contest.tailor.binary, False):
            result.same_as_tailor.append(name)
        result.commands[name] = contest.run.shell_command(binary)
        result.code_bytes[name] = code_bytes(section_sizes(binary), stock_sizes)


def describe_builds(contest: Contest, result: Result) -> None:
    result.build_seconds[STOCK] = contest.stock.cpu_seconds
    if contest.tailor:
        result.build_seconds[TAILOR] = contest.tailor.cpu_seconds
        result.profile = str(contest.tailor.profile.folder)
        report = contest.tailor.binary.with_name(REPORT_NAME)
        result.report = str(report)
        try:
            result.specializations = len(json.loads(report.read_bytes())["specializations"])
        except (OSError, ValueError, KeyError) as error:
            raise BenchError(f"cannot read the specializations in {report}: {error}") from error


def count_events(binary: Path, run: Run, work: Path) -> Counts:
    """Cachegrind's file is kept, for cg_annotate too."""
    output = work / "counts" / f"{digest(digest_files([binary]), run.key)}.out"
    with locked(output):
        if not output.exists():
            partial = output.with_suffix(".partial")
            run_ok(["valgrind", "--tool=cachegrind", "--cache-sim=no", "--branch-sim=yes",
                    f"--cachegrind-out-file={partial}", binary, *run.words],
                   run.folder, timeout=CACHEGRIND_TIMEOUT_SECONDS)
            partial.replace(output)
    lines = dict(line.split(":", 1) for line in output.read_text(errors="replace").splitlines()
                 if line.startswith(("events:", "summary:")))
    totals = dict(zip(lines["events"].split(), map(int, lines["summary"].split()), strict=True))
    return Counts(totals["Ir"], totals["Bcm"] + totals["Bim"], str(output))


def alternate(record: Path, key: str, names: Sequence[str], count: int,
              seconds: Callable[[str], float]) -> list[Round]:
    """Each round starts one name further on, and is saved when it is complete."""
    with locked(record):
        saved = read_record(record)
        rounds: list[Round] = saved["rounds"] if saved and saved["key"] == key else []
        rounds = [seconds for seconds in rounds if seconds.keys() == set(names)]
        while len(rounds) < count:
            first = len(rounds) % len(names)
            with on_one_core(len(rounds)):
                rounds.append({name: seconds(name) for name in (*names[first:], *names[:first])})
            write_record(record, {"key": key, "rounds": rounds})
    return rounds[:count]


def _time_records(name: str, work: Path) -> tuple[Path, Path]:
    return work / "times" / f"{name}.json", work / "times" / f"{name}-training.json"


def forget_times(name: str, work: Path) -> None:
    for prefix in (name, *(f"{name}-{heat}" for heat in HEATS)):
        for record in _time_records(prefix, work):
            record.unlink(missing_ok=True)


def _copies(binaries: Mapping[str, Path], scratch: Path) -> dict[str, Path]:
    """Paths of one length, since the length moves the stack and with it the time."""
    return {name: Path(shutil.copy(binary, scratch / f"program-{index}"))
            for index, (name, binary) in enumerate(binaries.items())}


def time_runs(name: str, contest: Contest, count: int, work: Path) -> list[Round]:
    binaries = {**contest.binaries, CONTROL: contest.stock.binary}
    return time_binaries(name, binaries, contest.run, count, work)


def time_heat(name: str, heat: str, contest: Contest, entrants: Mapping[str, Path], count: int,
              work: Path) -> list[Round]:
    """Times the entrants beside stock, Tailor's default and the control; each binary only once."""
    usual = {build: contest.binaries[build] for build in (STOCK, TAILOR)}
    binaries = {**usual, **entrants}
    alike = _first_alike(binaries)
    if set(alike.values()) == set(usual):
        rounds = time_runs(name, contest, count, work)
    else:
        distinct = {build: binaries[build] for build in alike.values()}
        rounds = time_binaries(f"{name}-{heat}", {**distinct, CONTROL: contest.stock.binary},
                               contest.run, count, work)
    return [{**seconds, **{build: seconds[first] for build, first in alike.items()}}
            for seconds in rounds]


def time_binaries(name: str, binaries: Mapping[str, Path], run: Run, count: int,
                  work: Path) -> list[Round]:
    key = digest(digest_files(binaries.values()), run.key)
    with tempfile.TemporaryDirectory(dir=work) as scratch:
        copies = _copies(binaries, Path(scratch))
        return alternate(_time_records(name, work)[0], key, list(copies), count,
                         lambda build: execute(copies[build], run).usage.cpu_seconds)


def time_training(name: str, contest: Contest, work: Path) -> list[Round]:
    trainers = contest.trainers
    key = digest(digest_files(trainer.binary for trainer in trainers.values()),
                 [run.key for run in contest.training])

    def seconds(build: str) -> float:
        return sum(finished.usage.cpu_seconds for finished in trainers[build].run(contest.training))

    return alternate(_time_records(name, work)[1], key, list(trainers), TRAINING_ROUNDS, seconds)
