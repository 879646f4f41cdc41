"""Finds the smallest program that LLVM's own size options give."""

import itertools
from collections.abc import Callable, Sequence

# `-mllvm -ir-outliner` is accepted by lld but does nothing: the LTO pipeline never reads it.
IR_PASSES = ("mergefunc", "iroutliner")
BACKEND_OPTIONS = {
    "global-merge-func": "-enable-global-merge-func",
    "machine-outliner": "-enable-machine-outliner=always",
    "ipra": "-enable-ipra",
}

Stack = tuple[str, ...]
# Gives the code bytes of each stack, or None for one that fails to link or misbehaves.
Measure = Callable[[Sequence[Stack]], list[int | None]]


def available_options(llvm: int) -> Stack:
    return tuple(name for name in (*IR_PASSES, *BACKEND_OPTIONS)
                 if name != "global-merge-func" or llvm >= 20)


def link_flags(stack: Stack) -> list[str]:
    passes = [name for name in IR_PASSES if name in stack]
    flags = ["-Xlinker", f"--lto-newpm-passes=lto<O2>,{','.join(passes)}"] if passes else []
    return flags + [f"-Wl,-mllvm,{flag}" for name, flag in BACKEND_OPTIONS.items() if name in stack]


def search(options: Stack, plain_bytes: int, measure: Measure, exhaustive: bool) -> None:
    """Measures each option alone, then stacks.

    All 31 stacks take hours, so by default the options that helped are added to the best one, in
    order of their gain, and each stays if it helps again.
    """
    alone = dict(zip(options, measure([(name,) for name in options])))
    if exhaustive:
        measure([stack for length in range(2, len(options) + 1)
                 for stack in itertools.combinations(options, length)])
        return
    helpful = sorted((size, name) for name, size in alone.items() if size and size < plain_bytes)
    if not helpful:
        return
    best_bytes, first = helpful[0]
    best: Stack = (first,)
    for _, added in helpful[1:]:
        stack = tuple(name for name in options if name in best or name == added)
        [size] = measure([stack])
        if size is not None and size < best_bytes:
            best_bytes, best = size, stack
