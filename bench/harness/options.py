"""Command-line handling that the benchmarks share."""

import argparse
import os
import signal
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from .process import BenchError

BUILD = Path(__file__).resolve().parents[2] / "build"
MODEL = BUILD.with_name("model")


def common_parser(description: str | None, default_json: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, allow_abbrev=False)
    add = parser.add_argument
    add("--bin", type=Path, default=BUILD / "bin", metavar="DIR", help="where tailor-cc is")
    add("--llvm", type=int, default=22, metavar="N", help="the LLVM that Tailor was built for (22)")
    add("--work", type=Path, default=BUILD / "bench", metavar="DIR", help="sources and cache")
    if default_json:
        add("--json", type=Path, metavar="FILE",
            help=f"results ({default_json} in the work folder)")
    add("--jobs", type=positive, default=len(os.sched_getaffinity(0)), metavar="N",
        help="steps to run at once")
    add("--link-flags", default="", metavar="FLAGS", help="more flags for Tailor's links")
    return parser


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def natural(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError("must be a whole number")
    return int(text)


def parse(parser: argparse.ArgumentParser) -> argparse.Namespace:
    # argparse would take a value that starts with a dash for the next option.
    words = sys.argv[1:]
    while "--link-flags" in words[:-1]:
        at = words.index("--link-flags")
        words[at:at + 2] = [f"--link-flags={words[at + 1]}"]
    return parser.parse_args(words)


def choose(parser: argparse.ArgumentParser, kind: str, given: str | None,
           known: Sequence[str]) -> list[str]:
    """The names in a comma-separated list, or all of them, in the order of `known`."""
    names = known if given is None else given.split(",")
    for name in names:
        if name not in known:
            parser.error(f"no {kind} '{name}'; choose from {', '.join(known)}")
    return [name for name in known if name in names]


def exit_status(benchmark: Callable[[], int]) -> int:
    """Runs the benchmark, and explains an error or an interruption without a traceback."""
    script = Path(sys.argv[0]).name
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return benchmark()
    except (BenchError, OSError) as error:
        print(f"{script}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(f"{script}: interrupted; the same command resumes", file=sys.stderr)
        return 130
