"""How each kind of build system is told to build, and to run all or some of its tests."""

import json
import re
import shlex
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree import ElementTree

from .process import BenchError, Finished, run

FAILED, NOT_BUILT = "failed", "not built"
# On a busy machine, googlemock's build takes hours.
TIMEOUT_SECONDS = 6 * 3600


@dataclass
class Tally:
    passed: int = 0
    skipped: int = 0
    failures: dict[str, str] = field(default_factory=dict)  # FAILED or NOT_BUILT, by test.


@dataclass(frozen=True)
class Shell:
    """Runs commands in a package's tree, and keeps what they print."""
    tree: Path
    log: Path
    variables: dict[str, str]

    def run(self, script: str) -> Finished:
        settings = [f"{name}={value}" for name, value in self.variables.items()]
        # The flags of a make that runs this script must not reach the package's make.
        finished = run(["env", "-u", "MAKEFLAGS", "-u", "MAKELEVEL", *settings,
                        "sh", "-ec", f"exec 2>&1; {script}"], self.tree, timeout=TIMEOUT_SECONDS)
        with self.log.open("ab") as log:
            log.write(f"$ {shlex.join(settings)} {script}\n".encode() + finished.stdout)
        return finished

    def require(self, script: str) -> None:
        finished = self.run(script)
        if finished.status != 0:
            raise BenchError(f"{script}: {finished.problem()}\nsee {self.log}")


class System(ABC):
    """An empty list of tests stands for the whole suite."""

    @abstractmethod
    def build(self, shell: Shell, tests: Sequence[str], jobs: int) -> bool:
        """Builds as much as it can of what the tests need, and tells if that was everything."""

    @abstractmethod
    def test(self, shell: Shell, tests: Sequence[str], jobs: int) -> Tally:
        pass


def _with_runner(finished: Finished, tally: Tally) -> Tally:
    if finished.status != 0 and not tally.failures:
        tally.failures["the test runner"] = FAILED
    return tally


def _tally(finished: Finished, verdicts: dict[str, str]) -> Tally:
    """From each test's verdict, in Automake's words or Meson's."""
    tally = Tally()
    for name, verdict in verdicts.items():
        if verdict in ("PASS", "XFAIL", "OK", "EXPECTEDFAIL"):
            tally.passed += 1
        elif verdict == "SKIP":
            tally.skipped += 1
        else:
            tally.failures[name] = NOT_BUILT if verdict == NOT_BUILT else FAILED
    return _with_runner(finished, tally)


def _ctest_verdict(case: ElementTree.Element) -> str:
    skip = case.find("skipped")
    if skip is not None:
        return NOT_BUILT if skip.get("message") == "Unable to find executable" else "SKIP"
    return {"run": "PASS", "disabled": "SKIP"}.get(case.attrib["status"], "FAIL")


@dataclass(frozen=True)
class Make(System):
    """Each of the suite's commands is one test."""
    goals: str
    suite: tuple[str, ...]

    def build(self, shell: Shell, tests: Sequence[str], jobs: int) -> bool:
        return shell.run(f"make -k -j{jobs} {self.goals}").status == 0

    def test(self, shell: Shell, tests: Sequence[str], jobs: int) -> Tally:
        commands = [command for command in self.suite if not tests or command in tests]
        failures = {command: FAILED for command in commands if shell.run(command).status != 0}
        return Tally(len(commands) - len(failures), 0, failures)


class Automake(System):
    def build(self, shell: Shell, tests: Sequence[str], jobs: int) -> bool:
        return shell.run(f"make -k -j{jobs}; make -k -j{jobs} check TESTS=").status == 0

    def test(self, shell: Shell, tests: Sequence[str], jobs: int) -> Tally:
        selection = shlex.quote("TESTS=" + " ".join(tests)) if tests else ""
        finished = shell.run(f"make -k -j{jobs} check {selection}")
        lines = re.findall(r"^(X?PASS|X?FAIL|SKIP|ERROR): (\S+)$",
                           finished.stdout.decode(errors="replace"), re.MULTILINE)
        return _tally(finished, {name: verdict for verdict, name in lines})


class CMake(System):
    def build(self, shell: Shell, tests: Sequence[str], jobs: int) -> bool:
        # A test that is a script has no target of its name, and may need any program.
        named = shell.run(f"ninja -C out -t query {shlex.join(tests)}").status == 0
        goals = shlex.join(tests) if named else ""
        return shell.run(f"ninja -C out -k0 -j{jobs} {goals}").status == 0

    def test(self, shell: Shell, tests: Sequence[str], jobs: int) -> Tally:
        results = shell.tree / "out" / "junit.xml"
        results.unlink(missing_ok=True)
        pattern = f"^({'|'.join(tests)})$" if tests else "."
        finished = shell.run(f"cd out; ctest -j{jobs} --output-on-failure "
                             f"--output-junit {results.name} -R {shlex.quote(pattern)}")
        cases = ElementTree.parse(results).findall("testcase") if results.exists() else []
        return _tally(finished, {case.attrib["name"]: _ctest_verdict(case) for case in cases})


class Meson(System):
    """Always runs the whole suite."""

    def build(self, shell: Shell, tests: Sequence[str], jobs: int) -> bool:
        return shell.run(f"ninja -C out -k0 -j{jobs}").status == 0

    def test(self, shell: Shell, tests: Sequence[str], jobs: int) -> Tally:
        # Its JUnit file is malformed when a test prints control characters.
        results = shell.tree / "out" / "meson-logs" / "testlog.json"
        results.unlink(missing_ok=True)
        finished = shell.run("meson test -C out --no-rebuild --print-errorlogs "
                             f"--num-processes {jobs} --timeout-multiplier 0")
        cases = map(json.loads, results.read_bytes().splitlines() if results.exists() else ())
        return _tally(finished, {case["name"]: case["result"] for case in cases})


@dataclass(frozen=True)
class OwnMakefile(System):
    """Tailor's. Its tests are paths under tests/; a failure's name may be none, and means all."""

    def _make(self, jobs: int) -> str:
        return (f'CMAKE_BUILD_PARALLEL_LEVEL={jobs} make LLVM="$LLVM" '
                'BUILD_CC="$CC" BUILD_CXX="$CXX" BUILD_FLAGS="$CFLAGS"')

    def _paths(self, shell: Shell, tests: Sequence[str]) -> list[str]:
        paths = [f"tests/{test}" for test in tests]
        return paths if all((shell.tree / path).exists() for path in paths) else []

    def build(self, shell: Shell, tests: Sequence[str], jobs: int) -> bool:
        goal = "all" if self._paths(shell, tests) else "unit-tests"
        return shell.run(f"{self._make(jobs)} {goal}").status == 0

    def test(self, shell: Shell, tests: Sequence[str], jobs: int) -> Tally:
        paths = shlex.join(self._paths(shell, tests) or ["tests"])
        # The Tailor that compiled this one must not answer for it on PATH.
        finished = shell.run(f'PATH="${{PATH#*:}}" LIT_OPTS=-j{jobs} '
                             f'python3 scripts/run_tests.py "build/llvm-$LLVM" {paths}')
        output = finished.stdout.decode(errors="replace")

        def last_count(pattern: str) -> int:
            return int([0, *re.findall(pattern, output, re.MULTILINE)][-1])

        failures = dict.fromkeys(re.findall(r"^FAILED (.+)$", output, re.MULTILINE), FAILED)
        return _with_runner(finished, Tally(last_count(r"^(\d+) passed, \d+ failed$"),
                                            last_count(r"^(\d+) skipped$"), failures))
