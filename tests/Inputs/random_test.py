"""Builds random programs with and without merging, and compares what they print.

Works in the current folder, where it leaves the source of each program that fails.
"""

import argparse
import shlex
import subprocess
import sys
from collections import Counter
from pathlib import Path

from check_report import Mismatch, Report
from random_program import generate

MERGE_KINDS = ("identical", "constants", "aligned")
REWRITE_KINDS = ("region", "branches")
COMMON_FLAGS = ["-w", "-ffp-contract=off", f"-I{Path(__file__).resolve().parent}"]
FORCE = "-ftailor-force -ftailor-max-frame-growth=unlimited"
SETTINGS = [
    f"-Oz {FORCE}",
    f"-Oz {FORCE} -ftailor-max-group=2",
    f"-Os {FORCE} -g",
    f"-Oz {FORCE} -ftailor-aligner=exact -ftailor-max-group=3",
    f"-O2 {FORCE}",
    "-Oz",
    "-Os -ftailor-effort=3 -Wl,--icf=none",
]
# A wrong merge can loop for ever.
HANG_SECONDS = 300


def run(command: list[str]) -> str:
    result = subprocess.run(command, capture_output=True, text=True, timeout=HANG_SECONDS)
    if result.returncode != 0:
        raise Mismatch(f"{shlex.join(command)}: status {result.returncode}\n{result.stderr}")
    return result.stdout


def output_of(compiler: str, flags: str, source: Path) -> str:
    run([*shlex.split(compiler), *COMMON_FLAGS, *flags.split(), str(source), "-o", "program"])
    return run(["./program"])


def test_seed(seed: int, arguments: argparse.Namespace, kinds: Counter[str]) -> bool:
    source = Path(f"seed-{seed}.{'c' if arguments.language == 'c' else 'cpp'}")
    source.write_text(generate(seed, arguments.language, arguments.repeats))
    expected = output_of(arguments.clang, "-O0 -fuse-ld=lld", source)
    passed = True
    for turn in range(arguments.settings):
        flags = SETTINGS[(seed * arguments.settings + turn) % len(SETTINGS)]
        try:
            actual = output_of(arguments.tailor, f"{flags} -ftailor-report=report.json", source)
            report = Report("report.json")
            kinds.update(change["kind"] for change in report.merges + report.rewrites)
            if actual != expected:
                raise Mismatch("the output differs")
        except (Mismatch, subprocess.TimeoutExpired) as failure:
            print(f"{source} with {flags}: {failure}", flush=True)
            passed = False
    if passed:
        source.unlink()
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=["c", "c++"])
    parser.add_argument("--clang", required=True, help="the command of the plain compiler")
    parser.add_argument("--tailor", required=True, help="the command of Tailor's compiler")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--seeds", type=int, default=4, help="how many programs to try")
    parser.add_argument("--settings", type=int, default=2,
                        help=f"how many of the {len(SETTINGS)} settings to try on each")
    parser.add_argument("--repeats", action="store_true",
                        help="repeat statements too, and expect parts of functions to be merged")
    arguments = parser.parse_args()
    wanted = REWRITE_KINDS if arguments.repeats else MERGE_KINDS

    kinds: Counter[str] = Counter()
    seeds = range(arguments.first, arguments.first + arguments.seeds)
    failed = [seed for seed in seeds if not test_seed(seed, arguments, kinds)]
    print(f"{len(failed)} of {len(seeds)} programs failed; merges:",
          ", ".join(f"{kinds[kind]} {kind}" for kind in wanted))
    return 0 if not failed and all(kinds[kind] for kind in wanted) else 1


if __name__ == "__main__":
    sys.exit(main())
