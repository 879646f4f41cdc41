"""Builds seeded programs with clang and with Tailor, and compares what they do.

A run goes on where an earlier one in the same folder stopped, and its summary covers both LLVM
versions if both have been run there.
"""

import argparse
import os
import shlex
import time
from functools import partial
from pathlib import Path

from bench.harness.process import BenchError, run_all

from .cases import SORTS, case_of, sort_of
from .options import exit_with, new_parser, positive
from .results import PROGRAMS_FOR_ALL_KINDS, Journal, summarize
from .trial import ROOT, Tools, find_tools, try_case

# Shares no factor with the length of the cycle of sorts, so that every sort gets its turn.
SANITIZED_EVERY = 5


def parse_arguments() -> argparse.Namespace:
    parser = new_parser("soak", __doc__, "0-999")
    parser.add_argument("--bin", type=Path, default=ROOT / "build" / "bin", metavar="FOLDER",
                        help="Tailor's programs; default: build/bin")
    parser.add_argument("--jobs", type=positive, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--sort", action="append", choices=SORTS,
                        help="take only the seeds of this sort; may be repeated")
    parser.add_argument("--thin", action="store_true", help="build with -flto=thin")
    parser.add_argument("--expect", nargs="+", default=[], metavar="KIND",
                        help="fail unless these transformations occur; from "
                        f"{PROGRAMS_FOR_ALL_KINDS} programs on, all the usual ones must")
    parser.add_argument("--bisect", type=int, metavar="STEP",
                        help="apply only so many transformations, and record nothing")
    parser.add_argument("--summary", action="store_true", help="only print the results so far")
    return parser.parse_args()


def reproduction(tools: Tools, out: Path, seed: int, step: int | None) -> str:
    words = ["env", f"PYTHONPATH={ROOT}", "python3", "-m", "soak", f"--bin={tools.bin}",
             f"--out={out}", f"--seeds={seed}"]
    words += [f"--launcher={shlex.join(tools.launcher)}"] if tools.launcher else []
    words += ["--thin"] * tools.thin
    return shlex.join(words + ([] if step is None else [f"--bisect={step}"]))


def try_seed(seed: int, tools: Tools, out: Path, steps: int | None,
             journal: Journal | None) -> bool:
    case = case_of(seed, tools.thin)
    folder = out / f"{tools.name}-seed-{seed}"
    sanitize = seed % SANITIZED_EVERY == 0 and case.sort.write is not None
    start = time.thread_time()
    outcome = try_case(case, tools, folder, sanitize=sanitize, steps=steps)
    record = {"seed": seed, "sort": case.name, "verdict": outcome.verdict, "sanitized": sanitize,
              "cpu_seconds": round(outcome.cpu_seconds + time.thread_time() - start, 3)}
    if outcome.verdict == "failed":
        record["command"] = reproduction(tools, out, seed, outcome.bad_step)
        step = ("" if outcome.bad_step is None or steps is not None
                else f"  first bad step: -ftailor-bisect={outcome.bad_step}\n")
        print(f"Seed {seed} ({case.name}): {outcome.problem}\n{step}  files: {folder}\n"
              f"  reproduce: {record['command']}", flush=True)
    if journal:
        journal.add(record, outcome.kinds)
    return outcome.verdict != "failed"


def main() -> bool:
    arguments = parse_arguments()
    out = arguments.out.absolute()
    if arguments.summary:
        return summarize(out, arguments.expect)
    if os.environ.get("TAILOR_FLAGS"):
        raise BenchError("TAILOR_FLAGS would change what a seed stands for: unset it")
    tools = find_tools(arguments.bin, arguments.launcher, arguments.thin)
    seeds = [seed for seed in arguments.seeds if sort_of(seed) in (arguments.sort or SORTS)]
    if not seeds:
        raise BenchError("no seed in the range is of that sort: widen --seeds")
    out.mkdir(parents=True, exist_ok=True)
    if arguments.bisect is not None:
        return all([try_seed(seed, tools, out, arguments.bisect, None) for seed in seeds])
    journal = Journal(out, tools)
    seeds = [seed for seed in seeds if seed not in journal.done]
    print(f"Programs to build with LLVM {tools.llvm}: {len(seeds)}", flush=True)

    def step(seed: int) -> None:
        try_seed(seed, tools, out, None, journal)

    run_all([partial(step, seed) for seed in seeds], arguments.jobs, lambda: None)
    return summarize(out, arguments.expect)


exit_with(main)
