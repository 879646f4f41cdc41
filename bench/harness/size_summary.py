"""Ratios to plain, their means, and the targets that they are held to."""

from collections.abc import Callable, Sequence
from statistics import geometric_mean, median

from .size_rows import (ANY_GROUP, HIGH_EFFORT, LOW_EFFORT, PAIRS, PLAIN, STOCK, TAILOR,
                        ProgramResults)
from .tables import MET, MISSED, NOT_MEASURED, Target, percent_change, times

Programs = Sequence[ProgramResults]
Ratio = Callable[[ProgramResults, str], float | None]


def size_ratio(program: ProgramResults, row: str, base_row: str = PLAIN) -> float | None:
    result, base = program.rows.get(row), program.rows.get(base_row)
    if not (result and result.code_bytes and base and base.code_bytes):
        return None
    return result.code_bytes / base.code_bytes


def stock_ratio(program: ProgramResults, row: str) -> float | None:
    return size_ratio(program, row, STOCK)


def lever_size_ratio(program: ProgramResults, row: str) -> float | None:
    """With a lever, against the row that leaves it out."""
    return size_ratio(program, TAILOR, row)


def lever_time_ratio(program: ProgramResults, row: str) -> float | None:
    """The same for the link's time. Their plain links cancel any change in the machine's load."""
    used, unused = program.rows[TAILOR], program.rows[row]
    if not (used.link_seconds and unused.link_seconds):
        return None
    ratio = used.link_seconds / unused.link_seconds
    if used.plain_link_seconds and unused.plain_link_seconds:
        return ratio * unused.plain_link_seconds / used.plain_link_seconds
    return ratio


def instruction_ratio(program: ProgramResults, row: str, base_row: str) -> float | None:
    result, base = program.rows.get(row), program.rows.get(base_row)
    if not (result and result.instructions and base and base.instructions):
        return None
    return result.instructions / base.instructions


def round_ratios(program: ProgramResults, row: str, base_row: str) -> list[float]:
    return [seconds[row] / seconds[base_row] for seconds in program.rounds
            if row in seconds and base_row in seconds]


def run_time_ratio(program: ProgramResults, row: str, base_row: str) -> float | None:
    ratios = round_ratios(program, row, base_row)
    return median(ratios) if ratios else None


def time_ratio(program: ProgramResults, row: str) -> float | None:
    result = program.rows.get(row)
    if not (result and result.usage and result.plain_usage):
        return None
    return result.usage.cpu_seconds / result.plain_usage.cpu_seconds


def memory_ratio(program: ProgramResults, row: str) -> float | None:
    result = program.rows.get(row)
    if not (result and result.usage and result.plain_usage):
        return None
    return result.usage.peak_bytes / result.plain_usage.peak_bytes


def _all_ratios(programs: Programs, row: str, ratio: Ratio) -> list[float]:
    """Empty if any is missing: leaving out a program that failed would flatter the rest."""
    ratios = [value for program in programs if (value := ratio(program, row)) is not None]
    return ratios if len(ratios) == len(programs) else []


def mean(programs: Programs, row: str, ratio: Ratio) -> float | None:
    ratios = _all_ratios(programs, row, ratio)
    return geometric_mean(ratios) if ratios else None


def worst(programs: Programs, row: str, ratio: Ratio) -> float | None:
    return max(_all_ratios(programs, row, ratio), default=None)


def cxx_only(programs: Programs) -> Programs:
    return [program for program in programs if program.is_cxx]


def targets(programs: Programs) -> list[Target]:
    def target(name: str, value: float | None, limit: float, show: Callable[[float], str],
               strict: bool = False) -> Target:
        bound = f"{'below' if strict else 'at most'} {show(limit)}"
        if value is None:
            return Target(name, bound, "-", NOT_MEASURED)
        met = value < limit if strict else value <= limit
        return Target(name, bound, show(value), MET if met else MISSED)

    def build_time(name: str, row: str, limit: float) -> list[Target]:
        return [target(f"{name}, mean", mean(programs, row, time_ratio), limit, times),
                target(f"{name}, worst program", worst(programs, row, time_ratio), limit, times)]

    against_pairs = mean(programs, ANY_GROUP, lambda program, row: size_ratio(program, row, PAIRS))
    return [
        target("Against best stock, worst program", worst(programs, TAILOR, stock_ratio), 1,
               percent_change),
        target("Against best stock, mean", mean(programs, TAILOR, stock_ratio), 0.95,
               percent_change),
        target("Against best stock at effort 3, mean", mean(programs, HIGH_EFFORT, stock_ratio),
               0.92, percent_change),
        target("Code bytes, worst program", worst(programs, TAILOR, size_ratio), 1, percent_change),
        target("Code bytes, mean", mean(programs, TAILOR, size_ratio), 0.98, percent_change),
        target("Code bytes, C++ mean", mean(cxx_only(programs), TAILOR, size_ratio), 0.96,
               percent_change),
        target("Unlimited groups against pairs, mean", against_pairs, 1, percent_change, True),
        *build_time("Build time", TAILOR, 3),
        *build_time("Build time at effort 1", LOW_EFFORT, 1.5),
        *build_time("Build time at effort 3", HIGH_EFFORT, 10),
        target("Peak memory, mean", mean(programs, TAILOR, memory_ratio), 2, times),
        target("Peak memory, worst program", worst(programs, TAILOR, memory_ratio), 2, times),
    ]
