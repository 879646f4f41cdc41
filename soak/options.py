"""The options that the soak and the planting of faults share."""

import argparse
import shlex
import sys
from collections.abc import Callable
from pathlib import Path

from bench.harness.process import BenchError

from .trial import ROOT


def seed_range(text: str) -> range:
    first, dash, last = text.partition("-")
    if not first.isdecimal() or dash and not (last.isdecimal() and int(first) <= int(last)):
        raise argparse.ArgumentTypeError(f"'{text}' is neither a seed nor a range such as 0-999")
    return range(int(first), int(last or first) + 1)


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"'{text}' is not a positive number")
    return int(text)


def new_parser(program: str, description: str | None, seeds: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(f"python3 -m {program}", description=description)
    parser.add_argument("--seeds", type=seed_range, default=seeds, metavar="FIRST[-LAST]",
                        help=f"default: {seeds}")
    parser.add_argument("--out", type=Path, default=ROOT / "build" / "soak", metavar="FOLDER",
                        help="for results and the files of failures; default: build/soak")
    parser.add_argument("--launcher", type=shlex.split, default=[], metavar="WORDS",
                        help="put before Tailor's compilers, as a sanitized build needs")
    return parser


def exit_with(main: Callable[[], bool]) -> None:
    try:
        sys.exit(0 if main() else 1)
    except (BenchError, OSError) as error:
        sys.exit(f"soak: {error}")
    except KeyboardInterrupt:
        sys.exit("soak: interrupted")
