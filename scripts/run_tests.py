"""Runs the cmocka programs and the lit tests under the given paths, and totals them."""

import argparse
import json
import os
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

UNIT_TESTS = Path(__file__).resolve().parent.parent / "tests" / "unit"


@dataclass
class Tally:
    passed: int = 0
    skipped: int = 0
    failures: list[str] = field(default_factory=list)


def run_unit_test(program: Path, tally: Tally) -> None:
    result = subprocess.run(
        [program],
        env={**os.environ, "CMOCKA_MESSAGE_OUTPUT": "TAP"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    lines = result.stdout.splitlines()
    tally.passed += sum(line.startswith("ok ") for line in lines)
    failures = [line.split(" - ")[-1] for line in lines if line.startswith("not ok ")]
    # A sanitizer can fail the program after its last test has passed.
    if result.returncode != 0 and not failures:
        failures = [f"exit status {result.returncode}"]
    if failures:
        print(result.stdout, flush=True)
    tally.failures += [f"unit/{program.name}: {failure}" for failure in failures]


def find_lit(llvm_bindir: Path) -> Path:
    script = llvm_bindir.parent / "build" / "utils" / "lit" / "lit.py"  # Debian's LLVM 19
    return script if script.exists() else llvm_bindir / "lit"


def run_lit(tree: Path, paths: list[Path], tally: Tally) -> None:
    config = json.loads((tree / "test-config.json").read_text())
    results = tree / "lit-results.json"
    results.unlink(missing_ok=True)
    lit = find_lit(Path(config["llvm_bindir"]))
    # Some tests mostly wait, for signals or for jobs.
    workers = len(os.sched_getaffinity(0)) + 1
    options = ["--succinct", "--verbose", f"--workers={workers}", f"--param=tree={tree}",
               f"--output={results}"]
    status = subprocess.call([sys.executable, str(lit), *options, *map(str, paths)])
    tests = json.loads(results.read_text())["tests"] if results.exists() else []
    failures = []
    for test in tests:
        if test["code"] == "PASS":
            tally.passed += 1
        elif test["code"] in ("UNSUPPORTED", "XFAIL", "EXCLUDED"):
            tally.skipped += 1
        else:
            failures.append(test["name"].split(" :: ")[-1])
    if status != 0 and not failures:
        failures = [f"lit: exit status {status}"]
    tally.failures += failures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path, help="a CMake build folder")
    parser.add_argument("paths", type=Path, nargs="+", help="test files or folders")
    arguments = parser.parse_args()
    tree = arguments.tree.resolve()
    paths = [path.resolve() for path in arguments.paths]
    for path in paths:
        if not path.exists():
            parser.error(f"{path} does not exist")

    tally = Tally()
    for source in sorted(UNIT_TESTS.glob("*.c")):
        if any(source.is_relative_to(path) for path in paths):
            run_unit_test(tree / "unit" / source.stem, tally)
    lit_paths = [path for path in paths if not path.is_relative_to(UNIT_TESTS)]
    if lit_paths:
        run_lit(tree, lit_paths, tally)

    for failure in tally.failures:
        print(f"FAILED {failure}")
    if tally.skipped:
        print(f"{tally.skipped} skipped")
    print(f"{tally.passed} passed, {len(tally.failures)} failed")
    return 1 if tally.failures or not tally.passed else 0


if __name__ == "__main__":
    sys.exit(main())
