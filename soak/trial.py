"""Builds one case with clang and with Tailor, compares the two, and bisects a difference."""

import bisect
import random
import re
import shlex
import shutil
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from bench.harness.process import BenchError, Command, Finished, run, run_ok
from tests.Inputs.check_report import Mismatch, Report

from . import profiles
from .cases import Case

ROOT = Path(__file__).resolve().parent.parent
COMMON_FLAGS = ["-w", "-ffp-contract=off", f"-I{ROOT / 'soak'}", f"-I{ROOT / 'tests' / 'Inputs'}",
                "-I/usr/include/csmith"]
SANITIZER_FLAGS = ["-fsanitize=undefined", "-fsanitize-trap=undefined"]
CSMITH = ["csmith", "--max-funcs", "4", "--max-block-depth", "2", "--max-block-size", "3",
          "--max-expr-complexity", "4", "--max-array-dim", "2", "--max-array-len-per-dim", "4",
          "--no-packed-struct", "--no-unions", "--no-argc", "--concise"]
# Limits are on CPU time, so that a busy machine causes no failure. Programs take milliseconds.
REFERENCE_SECONDS = 1
PROGRAM_SECONDS = 3
BUILD_SECONDS = 120
MAX_FILE_BYTES = 1 << 28
MAX_STEPS = 1024
AGED_PROFILE = re.compile(r"the profile \S+ matches \d+ functions?; skipped")


@dataclass(frozen=True)
class Tools:
    bin: Path
    launcher: list[str]
    llvm_bin: Path
    llvm: int
    thin: bool

    @property
    def name(self) -> str:
        return f"llvm-{self.llvm}" + "-thin" * self.thin


def find_tools(folder: Path, launcher: list[str], thin: bool = False) -> Tools:
    """The reference compiler is the clang that this Tailor runs."""
    text = run_ok([*launcher, folder / "tailor-cc", "--version"], Path.cwd()).stdout.decode()
    found = re.search(r"clang version (\d+).*InstalledDir: ([^\n]+)", text, re.DOTALL)
    if not found:
        raise BenchError(f"{folder}/tailor-cc --version names no clang")
    return Tools(folder.absolute(), launcher, Path(found[2]), int(found[1]), thin)


@dataclass
class Outcome:
    verdict: str = "passed"  # Or "failed", or "endless" for a csmith program that does not end.
    problem: str = ""
    bad_step: int | None = None
    kinds: Counter[str] = field(default_factory=Counter)
    cpu_seconds: float = 0


class ScrambledReport(Report):
    def _check_consistency(self) -> None:
        self.json["warnings"] = [warning for warning in self.json["warnings"]
                                 if not AGED_PROFILE.search(warning)]
        super()._check_consistency()


class Trial:
    def __init__(self, case: Case, tools: Tools, folder: Path):
        self.case, self.tools, self.folder = case, tools, folder
        self.outcome = Outcome()
        self.chance = random.Random(f"inputs {case.seed}")
        self.training, self.arguments = (profiles.inputs(self.chance) if case.sort.profile
                                         else ([], []))
        is_c = case.sort.language == "c"
        self.suffix = "c" if is_c else "cpp"
        self.clang = tools.llvm_bin / ("clang" if is_c else "clang++")
        self.wrapper = tools.bin / ("tailor-cc" if is_c else "tailor-c++")
        self.inputs: list[str] = []
        self.final_flags = list(case.link_flags)

    def run(self, command: Command, seconds: int) -> Finished:
        with (self.folder / "commands.sh").open("a") as log:
            print(shlex.join(map(str, command)), file=log)
        finished = run(["prlimit", f"--cpu={seconds}", f"--fsize={MAX_FILE_BYTES}", "--core=0",
                        *command], self.folder)
        self.outcome.cpu_seconds += finished.usage.cpu_seconds
        return finished

    def build(self, command: Command) -> None:
        """Anything on standard error is a failure, such as that a transformation was dropped."""
        finished = self.run(command, BUILD_SECONDS)
        complaints = [line for line in finished.stderr.decode(errors="replace").splitlines()
                      if not (self.case.sort.profile == "scrambled" and AGED_PROFILE.search(line))]
        if finished.status != 0 or complaints:
            raise Mismatch(f"a build failed or warned: {finished.problem()}")

    def tailor(self, *arguments: str) -> None:
        self.build([*self.tools.launcher, self.wrapper, *COMMON_FLAGS, *self.case.compile_flags,
                    *arguments])

    def write_sources(self) -> None:
        write = self.case.sort.write
        texts = (write(self.case.seed, self.case.sort.language) if write else
                 [run_ok([*CSMITH, "--seed", str(self.case.seed)], self.folder).stdout.decode()])
        for number, text in enumerate(texts):
            self.inputs.append(f"part{number}.{self.suffix}")
            (self.folder / self.inputs[-1]).write_text(text)

    def reference(self, flags: list[str]) -> Finished:
        self.build([self.clang, *COMMON_FLAGS, "-O0", "-fuse-ld=lld", *flags, *self.inputs,
                    "-o", "reference"])
        return self.run(["./reference", *self.arguments], REFERENCE_SECONDS)

    def train(self) -> None:
        self.tailor("-c", "-ftailor-generate=training", *self.inputs)
        self.inputs = [str(Path(name).with_suffix(".o")) for name in self.inputs]
        self.tailor(*self.case.link_flags, *self.inputs, "-o", "trainer")
        compare("training build", self.run(["./reference", *self.training], PROGRAM_SECONDS),
                self.run(["./trainer", *self.training], PROGRAM_SECONDS))
        profile = "training"
        if self.case.sort.profile == "scrambled":
            merged = self.run([self.tools.bin / "tailor", "profile", "merge", profile,
                               "-o", "right"], BUILD_SECONDS)
            if merged.status != 0:
                raise Mismatch(f"merging the profile failed: {merged.problem()}")
            profile = "scrambled"
            profiles.scramble(self.folder / "right", self.folder / profile, self.chance)
        self.final_flags.append(f"-ftailor-use={profile}")

    def check(self, expected: Finished, steps: int | None) -> Counter[str]:
        name = "tailored" if steps is None else f"tailored-{steps}"
        limit = [] if steps is None else [f"-ftailor-bisect={steps}"]
        self.tailor(*self.final_flags, *limit, f"-ftailor-report={name}.json", *self.inputs,
                    "-o", name)
        compare("program", expected, self.run([f"./{name}", *self.arguments], PROGRAM_SECONDS))
        read = ScrambledReport if self.case.sort.profile == "scrambled" else Report
        report = read(self.folder / f"{name}.json").json
        return Counter(f"{group}/{change['kind']}" for group in
                       ("merges", "rewrites", "specializations") for change in report[group])

    def first_bad_step(self, expected: Finished) -> int | None:
        """0 means that the program is wrong without any numbered transformation."""
        def fails(steps: int) -> bool:
            try:
                self.check(expected, steps)
            except Mismatch:
                return True
            return False

        good, bad = -1, 0
        while not fails(bad):
            good, bad = bad, max(4 * bad, 4)
            if bad > MAX_STEPS:
                return None
        return bisect.bisect_left(range(bad), True, lo=good + 1, key=fails)


def compare(what: str, expected: Finished, actual: Finished) -> None:
    if actual.status != expected.status and actual.status < 0:
        raise Mismatch(f"the {what} hung or crashed: signal {-actual.status}")
    if (actual.stdout, actual.stderr) != (expected.stdout, expected.stderr):
        raise Mismatch(f"the {what} prints something else")
    if actual.status != expected.status:
        raise Mismatch(f"the {what} exits with {actual.status}, not {expected.status}")


def try_case(case: Case, tools: Tools, folder: Path, *, sanitize: bool = False,
             steps: int | None = None, bisects: bool = True) -> Outcome:
    """Leaves the folder behind if the case fails."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    trial = Trial(case, tools, folder)
    outcome = trial.outcome
    trial.write_sources()
    can_bisect = False
    try:
        expected = trial.reference(SANITIZER_FLAGS if sanitize else [])
        if expected.status < 0 and not case.sort.write and (
                expected.usage.cpu_seconds > REFERENCE_SECONDS / 2):
            outcome.verdict = "endless"
        elif expected.status < 0 or not expected.stdout:
            raise Mismatch(f"the generator is at fault: clang's build ends in {expected.problem()}")
        else:
            if case.sort.profile:
                trial.train()
            can_bisect = bisects and steps is None
            outcome.kinds = trial.check(expected, steps)
    except Mismatch as mismatch:
        outcome.verdict, outcome.problem = "failed", str(mismatch)
        outcome.bad_step = trial.first_bad_step(expected) if can_bisect else steps
        return outcome
    shutil.rmtree(folder)
    return outcome
