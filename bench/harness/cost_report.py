"""Shows the cost benchmark's edits, times, merging and targets as Markdown."""

from collections.abc import Iterator, Sequence
from dataclasses import astuple

from .cost_diff import NEUTRAL_LIMIT_PERCENT, Comparison
from .cost_edited import COMPARED_VARIANTS
from .cost_edits import EDIT_KINDS
from .cost_merging import MERGED, NO_MERGE, Merging
from .cost_ranking_report import shown
from .cost_results import Results, held_out
from .cost_summary import comparisons_of, growth, mca_speedup, parse_ratio, targets
from .cost_timing import AS_BUILT, FOLD, MANY_COPIES, PARSER, ROUNDS, TAILOR
from .speed_results import CONTROL
from .tables import markdown_table, percent_change


def _right_of(comparisons: Sequence[Comparison]) -> str:
    right = sum(each.is_right for each in comparisons)
    return f"{right} of {len(comparisons)}" if comparisons else "-"


def _span(percents: Sequence[float]) -> str:
    return f"{min(percents):+.2f}% to {max(percents):+.2f}%" if percents else "-"


def _mistake(comparison: Comparison) -> str:
    change = f"total {comparison.change_percent:+.2f}%"
    if not comparison.is_regression:
        return change
    return f"{change}, first blamed: {next(iter(comparison.blamed), 'none')}"


def diff_sections(results: Results) -> Iterator[str]:
    yield "## Source edits"
    yield (f"A neutral edit is right if the total moves by under {NEUTRAL_LIMIT_PERCENT}%. A "
           "regression is right if the total rises and the edited function is blamed first; it is "
           "listed if that function is blamed at all. The true change is in instructions at -O2.")
    rows = []
    for variant in COMPARED_VARIANTS:
        for kind in EDIT_KINDS:
            found = comparisons_of(results, kind.name, variant.name)
            rows.append([variant.name, kind.name, _right_of(found),
                         _right_of(comparisons_of(held_out(results), kind.name, variant.name)),
                         str(sum(each.is_listed for each in found)) if kind.is_regression else "",
                         _span([each.change_percent for each in found]),
                         _span([100 * each.edited.true_change for each in found])])
    yield markdown_table(["build", "edit", "right", "held-out", "listed", "estimated change",
                          "true change"], rows, left=2)
    if wrong := [(result.name, each) for result in results for each in result.comparisons or ()
                 if not each.is_right]:
        yield "### Wrong answers"
        yield "\n".join(f"    {name}, {each.variant}, {each.kind} in {each.edited.symbol}: "
                        f"{_mistake(each)}\n"
                        f"      tailor cost diff {' '.join(each.edited.modules[each.variant])}"
                        for name, each in wrong)


def timing_sections(results: Results) -> Iterator[str]:
    timings = {result.name: result.timing for result in results if result.timing}
    yield "## Time of an estimate"
    yield (f"Median CPU time over {ROUNDS} rounds on the -O2 build, and one run of llvm-mca. "
           f"Growth is from one copy of the module to {FOLD}, without the time to start.")
    rows = [[name, *(f"{1000 * timing.seconds[tool][AS_BUILT]:.1f} ms"
                     for tool in (TAILOR, PARSER)),
             shown(timing.mca_seconds, "{:.2f} s"), shown(mca_speedup(timing), "{:.0f}x"),
             *(shown(parse_ratio(timing, module), "{:.2f}x") for module in (AS_BUILT, MANY_COPIES)),
             *(shown(growth([timing], tool), "{:.1f}x") for tool in (TAILOR, PARSER))]
            for name, timing in timings.items()]
    rows.append(["**together**", *[""] * 6, *(shown(growth(list(timings.values()), tool), "{:.1f}x")
                                              for tool in (TAILOR, PARSER))])
    yield markdown_table(["", "tailor cost", "parsing", "llvm-mca", "speed against llvm-mca",
                          "time against parsing", f"the same, {FOLD} copies", "growth",
                          "growth of parsing"], rows)


def _time_cell(merging: Merging, build: str) -> str:
    ratio, bounds = merging.time_ratio(build), merging.time_interval(build)
    if ratio is None:
        return "identical" if merging.is_identical else "-"
    interval = " ({:+.1f}, {:+.1f})".format(*(100 * (b - 1) for b in bounds)) if bounds else ""
    return percent_change(ratio) + interval


def _merging_row(merging: Merging) -> list[str]:
    if merging.errors:
        return [merging.name, *["FAILED"] * 6]
    sizes, counts = merging.code_bytes, merging.instructions
    return [merging.name, str(merging.merges), f"{sizes[NO_MERGE]:,}",
            f"{sizes[NO_MERGE] - sizes[MERGED]:,}",
            percent_change(counts[MERGED] / counts[NO_MERGE]) if counts else "identical",
            _time_cell(merging, MERGED), _time_cell(merging, CONTROL)]


def merging_sections(mergings: Sequence[Merging]) -> Iterator[str]:
    yield "## Merging at -O2 without a profile"
    rounds = max(len(each.rounds) for each in mergings)
    yield "Changes from the link with `-ftailor-no-merge`." + (
        f" Times are medians over {rounds} rounds, with their 95% intervals." if rounds else "")
    yield markdown_table(["", "merges", "code bytes", "saved", "instructions", "time", CONTROL],
                         list(map(_merging_row, mergings)))


def closing_sections(results: Results, mergings: Sequence[Merging]) -> Iterator[str]:
    failures = [(result.name, result.errors) for result in results]
    failures += [(merging.name, merging.errors) for merging in mergings]
    if any(errors for _, errors in failures):
        yield "## Failures"
        for name, errors in failures:
            for step, error in errors.items():
                yield "\n    ".join([f"{name}, {step}:\n", *error.splitlines()])
    yield "## Targets"
    yield markdown_table(["target", "limit", "measured", "verdict"],
                         [astuple(target) for target in targets(results, mergings)], left=4)
