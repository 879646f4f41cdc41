"""Means over the speed benchmark's workloads, and the targets that they are held to."""

from collections.abc import Callable, Sequence
from functools import partial
from statistics import geometric_mean

from .speed_results import (MODEL, NO_SPECIALIZE, POLICIES, TAILOR, TUNED, Result, build_ratio,
                            instruction_ratio, size_ratio, time_interval, time_ratio,
                            training_ratio)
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


def _none_slower(name: str, results: Results, group: Group, limit: float,
                 build: str = TAILOR) -> Target:
    def least_plausible(result: Result) -> float | None:
        interval = time_interval(result, build)
        return interval[0] if interval else None

    return _each_at_most(f"{name}, by its interval", results, names_in(group),
                         partial(time_ratio, build=build), limit, percent_change, least_plausible)


def _mean_time(results: Results, build: str) -> float | None:
    return mean(results, SUITE, partial(time_ratio, build=build))


def default_policy(results: Results) -> str:
    """The one that gives every default build. Otherwise the model, which has seen the programs."""
    return next((policy for policy in POLICIES
                 if all(policy in result.same_as_tailor for result in results if not result.error)),
                MODEL)


def fastest_policies(results: Results) -> list[str]:
    """Several if they tie, and none unless all of them ran on the whole suite."""
    means = {policy: value for policy in POLICIES if (value := _mean_time(results, policy))}
    if len(means) < len(POLICIES):
        return []
    return [policy for policy, value in means.items() if value == min(means.values())]


def _selection_targets(results: Results) -> list[Target]:
    policy, fastest = default_policy(results), fastest_policies(results)
    label = f" ({policy})" if any(result.policy_rounds for result in results) else ""
    return [
        _at_most(f"Time on unseen programs{label}, mean", _mean_time(results, policy), 0.95,
                 percent_change),
        _none_slower(f"Slowest unseen program{label}", results, Group.SUITE, 1.02, policy),
        Target("Fastest policy", f"the default{label}", ", ".join(fastest) or "-",
               MET if policy in fastest else MISSED if fastest else NOT_MEASURED),
        _at_most("Time after tuning, mean", _mean_time(results, TUNED), 0.935, percent_change),
    ]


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
        *_selection_targets(results),
    ]
