"""Means over the cost benchmark's programs, and the targets that they are held to."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from .correlation import CORRELATIONS
from .cost_diff import NEUTRAL_LIMIT_PERCENT, Comparison
from .cost_edited import COMPARED_VARIANTS
from .cost_edits import EDIT_KINDS
from .cost_estimators import DEFAULT, MCA_FIGURES
from .cost_merging import SUITE, Merging
from .cost_ranking import Ranking, mean
from .cost_results import Results, held_out
from .cost_suite import HELD_OUT, SUBJECTS
from .cost_timing import AS_BUILT, FOLD, MANY_COPIES, ONE_COPY, PARSER, TAILOR, Timing
from .cost_variants import PAPER, REAL
from .tables import MET, MISSED, NOT_MEASURED, Target, percent_change, times

LEAST_EDITS = 20  # Of each kind.
# "About ten times as long", with room for caches that the larger module outgrows.
MOST_GROWTH = 12.5


def mean_over(results: Results, value: Callable[[Ranking], float | None]) -> float | None:
    return mean([result.ranking for result in results], value)


def mean_score(results: Results, label: str, kind: str, name: str = "Kendall") -> float | None:
    return mean_over(results, lambda ranking: ranking.score(label, kind, CORRELATIONS[name]))


def best_mca(results: Results, kind: str) -> str:
    """The figure of llvm-mca that is hardest to beat."""
    return max(MCA_FIGURES, key=lambda label: mean_score(results, label, kind) or 0)


def comparisons_of(results: Results, kind: str, variant: str) -> list[Comparison]:
    return [each for result in results for each in result.comparisons or ()
            if (each.kind, each.variant) == (kind, variant)]


def mca_speedup(timing: Timing) -> float | None:
    return timing.mca_seconds and timing.mca_seconds / timing.seconds[TAILOR][AS_BUILT]


def parse_ratio(timing: Timing, module: str = AS_BUILT) -> float:
    return timing.seconds[TAILOR][module] / timing.seconds[PARSER][module]


def growth(timings: Sequence[Timing], tool: str = TAILOR) -> float | None:
    """Of the summed times: one small module takes only milliseconds more than none."""
    small, large = (sum(timing.net_seconds(tool, module) for timing in timings)
                    for module in (ONE_COPY, MANY_COPIES))
    return large / small if small > 0 else None


def _target(name: str, limit: str, measured: str, is_met: bool, is_complete: bool) -> Target:
    """A figure for only some of the programs is shown, but not judged."""
    return Target(name, limit, measured, (MET if is_met else MISSED) if is_complete
                  else NOT_MEASURED)


def _bounded(name: str, value: float | None, side: str, limit: float,
             show: Callable[[float], str], is_complete: bool) -> Target:
    if value is None:
        return Target(name, f"{side} {show(limit)}", "-", NOT_MEASURED)
    return _target(name, f"{side} {show(limit)}", show(value),
                   value >= limit if side == "at least" else value <= limit, is_complete)


def _ranking_targets(results: Results, suffix: str, count: int) -> Iterator[Target]:
    is_complete = len(results) == count
    name, tau = f"Tau on the paper's builds{suffix}", "{:.3f}".format
    ours = mean_score(results, DEFAULT, PAPER)
    peers = mean_score(results, best_mca(results, PAPER), PAPER)
    if peers is None:
        yield Target(name, "at least llvm-mca's", "-" if ours is None else tau(ours), NOT_MEASURED)
    else:
        yield _bounded(f"{name}, against llvm-mca", ours, "at least", peers, tau, is_complete)
    yield _bounded(f"Tau on real builds{suffix}", mean_score(results, DEFAULT, REAL), "at least",
                   0.45, tau, is_complete)
    yield _bounded(f"Instructions in the top tenth of functions{suffix}",
                   mean_over(results, partial(Ranking.top_tenth_share, label=DEFAULT)),
                   "at least", 0.85, "{:.1%}".format, is_complete)


def _diff_targets(results: Results) -> Iterator[Target]:
    has_all = sum(result.comparisons is not None for result in results) == len(SUBJECTS)
    for variant in COMPARED_VARIANTS:
        by_kind = [comparisons_of(results, kind.name, variant.name) for kind in EDIT_KINDS]
        is_complete = has_all and min(map(len, by_kind)) >= LEAST_EDITS
        edits = [each for comparisons in by_kind for each in comparisons]
        largest = max((abs(each.change_percent) for each in edits if not each.is_regression),
                      default=None)
        yield _target(f"Largest change by a neutral edit, {variant.name} builds",
                      f"under {NEUTRAL_LIMIT_PERCENT}%",
                      "-" if largest is None else f"{largest:.2f}%",
                      all(each.is_right for each in edits if not each.is_regression), is_complete)
        flagged = [each.is_right for each in edits if each.is_regression]
        yield _bounded(f"Regressions flagged, {variant.name} builds",
                       sum(flagged) / len(flagged) if flagged else None, "at least", 0.9,
                       "{:.1%}".format, is_complete)


def _timing_targets(results: Results) -> Iterator[Target]:
    timings = [result.timing for result in results if result.timing]
    is_complete = len(timings) == len(SUBJECTS)
    yield _bounded("Speed against llvm-mca, worst program",
                   min(filter(None, map(mca_speedup, timings)), default=None), "at least", 10,
                   times, is_complete)
    for module, suffix in ((AS_BUILT, ""), (MANY_COPIES, f" at {FOLD} times its size")):
        yield _bounded(f"Time against parsing, worst program{suffix}",
                       max((parse_ratio(timing, module) for timing in timings), default=None),
                       "at most", 2, times, is_complete)
    yield _bounded(f"Time for {FOLD} times the module", growth(timings), "at most", MOST_GROWTH,
                   times, is_complete)


def _merging_target(mergings: Sequence[Merging]) -> Target:
    """One workload can miss the target, but it takes them all to meet it."""
    limit = 1.02
    sound = [each for each in mergings if not each.errors]
    identical = sum(each.is_identical for each in sound)
    timed = [(ratio, interval[0], each.name) for each in sound
             if (ratio := each.time_ratio()) and (interval := each.time_interval())]
    past = [each for each in timed if each[1] > limit]
    measured = ", ".join(f"{name} {percent_change(ratio)}"
                         for ratio, _, name in past or sorted(timed)[-1:])
    return _target("Slowest workload after merging at -O2, by its interval",
                   f"at most {percent_change(limit)}",
                   measured or (f"{identical} identical" if identical else "-"), not past,
                   bool(past) or identical + len(timed) == len(SUITE))


def targets(results: Results, mergings: Sequence[Merging]) -> list[Target]:
    return [*_ranking_targets(results, "", len(SUBJECTS)),
            *_ranking_targets(held_out(results), ", held-out",
                              sum(subject.group == HELD_OUT for subject in SUBJECTS)),
            *_diff_targets(results), *_timing_targets(results), _merging_target(mergings)]
