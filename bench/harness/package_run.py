"""Builds one package in one mode, runs its tests, and finds out whose fault each failure is."""

import json
import os
import shlex
import shutil
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from .cache import digest, digest_files, remembered
from .compilers import Compiler
from .debian import fetch_source
from .options import BUILD
from .package_suite import Package
from .package_systems import FAILED, Shell, Tally
from .process import BenchError, run_ok

SIZE, PROFILE = MODES = ("size", "profile")
# Counts as a test, since a build may fail in a part that no test runs.
THE_BUILD = "the build"


@dataclass(frozen=True)
class Setup:
    work: Path
    llvm: int
    tailor: Compiler
    stock: Compiler
    link_flags: str
    jobs: int


@dataclass(frozen=True)
class Result:
    version: str
    passed: int
    skipped: int
    failed: list[str]
    excused: list[str]  # These fail in the same way with stock clang.
    links: int
    merges: int
    rewrites: int
    specializations: int
    dropped: int  # Transformations that failed LLVM's verifier.
    warnings: list[str]

    def problems(self, mode: str) -> list[str]:
        problems = [f"{test} fails only with Tailor" for test in self.failed]
        if not self.passed:
            problems.append("no test passed")
        if self.dropped:
            problems.append(f"Tailor dropped {self.dropped} broken transformations")
        if mode == SIZE and not self.merges:
            problems.append("Tailor merged nothing")
        if mode == PROFILE and not self.specializations:
            problems.append("Tailor specialized nothing")
        return problems


def _copy_own_source(destination: Path) -> str:
    root = BUILD.parent
    listing = run_ok(["git", "ls-files", "-z"], root).stdout
    names = [os.fsdecode(name) for name in listing.split(b"\0") if name]
    shutil.rmtree(destination, ignore_errors=True)
    for name in names:
        (destination / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(root / name, destination / name)
    return digest_files(destination / name for name in names)


def _source(package: Package, work: Path) -> tuple[Path, str]:
    """An untouched source tree and its version."""
    name = package.source or package.name
    tree = work / "packages" / "sources" / name
    if package.source is None:
        return tree, _copy_own_source(tree)
    record = remembered(tree.with_name(f"{name}.json"), name,
                        lambda: {"version": fetch_source(name, work / "apt", tree)},
                        again=not tree.exists())
    return tree, record["version"]


def _is_linked(path: Path) -> bool:
    if path.is_symlink() or not path.is_file() or not os.access(path, os.X_OK):
        return False
    with path.open("rb") as file:
        return file.read(4) == b"\x7fELF"


def _read_reports(folder: Path) -> dict[str, Any]:
    reports = [json.loads(path.read_text()) for path in folder.glob("*.json")]
    reports = [report for report in reports if report["target"]]
    counts = {kind: sum(len(report.get(kind, ())) for report in reports)
              for kind in ("merges", "rewrites", "specializations", "dropped")}
    warnings = sorted({warning for report in reports for warning in report["warnings"]})
    return {"links": len(reports), **counts, "warnings": warnings}


class Trial:
    """Each finished step is recorded, so an interrupted run goes on where it was."""

    def __init__(self, package: Package, mode: str, setup: Setup) -> None:
        self.package, self.mode, self.setup = package, mode, setup
        self.source, self.version = _source(package, setup.work)
        self.level = "-Oz" if mode == SIZE else package.speed_level
        self.link_flags = setup.link_flags
        if mode == PROFILE and package.policy:
            self.link_flags = f"-ftailor-policy={package.policy} {setup.link_flags}"
        key = digest(self.version, package.configure, package.training, package.relinks,
                     vars(package.system), self.level, setup.tailor.key, self.link_flags)
        self.folder = setup.work / "packages" / f"{package.name}-{mode}-{key}"
        self.reports = self.folder / "reports"
        self.profile = self.folder / "profile"

    def _once(self, step: str, work: Callable[[], dict[str, Any] | None]) -> dict[str, Any]:
        def checked() -> dict[str, Any]:
            value = work()
            self.setup.tailor.require_unchanged()
            return value or {}

        return remembered(self.folder / "steps" / f"{step}.json", step, checked)

    def _configured(self, name: str, compiler: Compiler, *more_flags: str) -> Shell:
        flags = " ".join((self.level, *more_flags))
        shell = Shell(self.folder / name, self.folder / f"{name}.log",
                      {"CC": str(compiler.cc), "CXX": str(compiler.cxx), "CFLAGS": flags,
                       "CXXFLAGS": flags, "LDFLAGS": flags, "LLVM": str(self.setup.llvm),
                       "PATH": f"{compiler.cc.parent}:{os.environ['PATH']}"})

        def configure() -> None:
            shutil.rmtree(shell.tree, ignore_errors=True)
            shutil.copytree(self.source, shell.tree, symlinks=True)
            shell.require(self.package.configure)

        self._once(f"configure-{name}", configure)
        return shell

    def _build_and_test(self, shell: Shell, tests: Sequence[str], *tailor_flags: str) -> Tally:
        """The flags reach only the build, so the reports hold no link of a configure script."""
        variables = {**shell.variables, "TAILOR_FLAGS": " ".join(tailor_flags)}
        system, jobs = self.package.system, self.setup.jobs
        built = system.build(Shell(shell.tree, shell.log, variables), tests, jobs)
        tally = system.test(shell, tests, jobs)
        if not built:
            tally.failures[THE_BUILD] = FAILED
        return tally

    def _train(self, shell: Shell, *tailor_flags: str) -> dict[str, Any]:
        shutil.rmtree(self.profile, ignore_errors=True)
        tally = self._build_and_test(shell, self.package.training, *tailor_flags)
        if not any(self.profile.glob("*")):
            raise BenchError(f"training wrote no profile; see {shell.log}")
        return tally.failures

    def _test_with_tailor(self) -> dict[str, Any]:
        tailor = self.setup.tailor
        flags = [shlex.quote(f"-ftailor-report={self.reports}/"), self.link_flags]
        generate, use = f"-ftailor-generate={self.profile}", f"-ftailor-use={self.profile}"
        in_training = {}
        if self.mode == SIZE:
            shell = self._configured("tailor", tailor)
        elif self.package.relinks:
            shell = self._configured("tailor", tailor)
            in_training = self._once("train", lambda: self._train(shell, shlex.quote(generate)))
            self._once("unlink", lambda: self._remove_linked(shell.tree))
            flags.append(shlex.quote(use))
        else:
            in_training = self._once(
                "train", lambda: self._train(self._configured("training", tailor, generate)))
            shell = self._configured("tailor", tailor, use)
        tally = self._build_and_test(shell, (), *flags)
        tally.failures = in_training | tally.failures
        return asdict(tally)

    @staticmethod
    def _remove_linked(tree: Path) -> None:
        for path in filter(_is_linked, list(tree.rglob("*"))):
            path.unlink()

    def _test_with_stock(self, failures: dict[str, str]) -> dict[str, str]:
        tests = [test for test in failures if test != THE_BUILD]
        return self._build_and_test(self._configured("stock", self.setup.stock), tests).failures

    def result(self) -> Result:
        tally = Tally(**self._once("test", self._test_with_tailor))
        with_stock = (self._once("stock", lambda: self._test_with_stock(tally.failures))
                      if tally.failures else {})
        excused = [test for test, how in tally.failures.items() if with_stock.get(test) == how]
        failed = [test for test in tally.failures if test not in excused]
        return Result(self.version, tally.passed, tally.skipped, failed, excused,
                      **_read_reports(self.reports))
