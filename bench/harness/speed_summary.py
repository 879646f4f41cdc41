"""Means over the speed benchmark's workloads, and the targets that they are held to."""

from collections.abc import Callable, Sequence
from functools import partial
from statistics import geometric_mean

from .speed_results import (NO_SPECIALIZE, Result, build_ratio, instruction_ratio, size_ratio,
                            time_interval, time_ratio, training_ratio)
from .speed_suite import BEST_CASES, Group, names_in
from .tables import MET, MISSED, NOT_MEASURED, Target, percent_change, times

Results = Sequence[Result]
Ratio = Callable[[Result], float | None]

SUITE = names_in(Group.SUITE)


def _ratios(results: Results, names: Sequence[str], ratio: Ratio) -> dict[str, float]:
    return {result.name: value for result in results
            if result.name in names and not result.error and (value := ratio(result)) is not None}


def mean(results: Results, names: Sequence[str], ratio: Ratio) -> float | None:
    """None if any is missing: leaving out a workload would flatter or wrong the rest."""
    ratios = _ratios(results, names, ratio)
    return geometric_mean(ratios.values()) if len(ratios) == len(names) else None


def _at_most(name: str, value: float | None, limit: float, show: Callable[[float], str]) -> Target:
    bound = f"at most {show(limit)}"
    if value is None:
        return Target(name, bound, "-", NOT_MEASURED)
    return Target(name, bound, show(value), MET if value <= limit else MISSED)


def _gain_remains(name: str, results: Results, names: Sequence[str],
                  ratio: Callable[..., float | None]) -> Target:
    """The gain against the no-specialize build, as a share of the gain against stock."""
    name, bound = f"{name}: gain left against no-specialize", "at least 75%"
    whole = mean(results, names, ratio)
    own = mean(results, names, partial(ratio, base=NO_SPECIALIZE))
    if whole is None or own is None:
        return Target(name, bound, "-", NOT_MEASURED)
    if whole >= 1:
        return Target(name, bound, "no gain", MISSED)
    share = (1 - own) / (1 - whole)
    return Target(name, bound, f"{share:.0%}", MET if share >= 0.75 else MISSED)


def _each_at_most(name: str, results: Results, names: Sequence[str], ratio: Ratio, limit: float,
                  show: Callable[[float], str], judged_by: Ratio | None = None) -> Target:
    """One workload can miss the target, but it takes them all to meet it."""
    shown = _ratios(results, names, ratio)
    judged = _ratios(results, names, judged_by or ratio)
    past = [workload for workload, value in judged.items() if value > limit]
    worst = sorted(shown, key=shown.__getitem__)[-1:]
    measured = ", ".join(f"{workload} {show(shown[workload])}" for workload in past or worst)
    verdict = MISSED if past else MET if len(judged) == len(names) else NOT_MEASURED
    return Target(name, f"at most {show(limit)}", measured or "-", verdict)


def _none_slower(name: str, results: Results, group: Group, limit: float) -> Target:
    def least_plausible(result: Result) -> float | None:
        interval = time_interval(result)
        return interval[0] if interval else None

    return _each_at_most(f"{name}, by its interval", results, names_in(group), time_ratio, limit,
                         percent_change, least_plausible)


def targets(results: Results) -> list[Target]:
    best = f"Time, {', '.join(BEST_CASES)}"
    programs = [*SUITE, *names_in(Group.KERNEL)]
    return [
        _at_most("Time, mean", mean(results, SUITE, time_ratio), 0.96, percent_change),
        _at_most("Instructions, mean", mean(results, SUITE, instruction_ratio), 0.90,
                 percent_change),
        _at_most(best, mean(results, BEST_CASES, time_ratio), 0.85, percent_change),
        _gain_remains("Time", results, SUITE, time_ratio),
        _gain_remains("Instructions", results, SUITE, instruction_ratio),
        _gain_remains("Time, those three", results, BEST_CASES, time_ratio),
        _none_slower("Slowest workload", results, Group.SUITE, 1.02),
        _none_slower("Slowest kernel", results, Group.KERNEL, 1.02),
        _none_slower("Slowest guard miss", results, Group.GUARD_MISS, 1.03),
        _at_most("Code bytes, mean", mean(results, SUITE, size_ratio), 0.90, percent_change),
        _at_most("Final build, mean", mean(results, SUITE, build_ratio), 2, times),
        _each_at_most("Final build, worst program", results, programs, build_ratio, 2, times),
        _at_most("Training run, mean", mean(results, SUITE, training_ratio), 3, times),
        _each_at_most("Training run, worst program", results, programs, training_ratio, 3, times),
    ]
