"""Shows the speed benchmark's results as Markdown."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import astuple, dataclass, replace
from functools import partial
from statistics import median

from .speed_results import (CONTROL, NO_SPECIALIZE, POLICIES, STOCK, TAILOR, TUNED, Result, Round,
                            branch_miss_ratio, build_ratio, claimed_ratio, instruction_ratio,
                            size_ratio, time_interval, time_ratio, training_ratio)
from .speed_suite import Group
from .speed_summary import SUITE, Ratio, Results, mean, targets
from .tables import markdown_table, percent_change, times

# Shorter runs are too close to the clock's noise and the cost of starting a process.
SHORTEST_RUN_SECONDS = 0.2


@dataclass(frozen=True)
class Column:
    title: str
    value: Ratio
    show: Callable[[float], str] = percent_change
    has_mean: bool = True
    remark: Callable[[Result], str] = lambda result: ""

    def cell(self, result: Result) -> str:
        if result.error:
            return "FAILED"
        value = self.value(result)
        return "-" if value is None else self.show(value) + self.remark(result)

    def mean_cell(self, results: Results) -> str:
        if not self.has_mean:
            return ""
        value = mean(results, SUITE, self.value)
        return "-" if value is None else self.show(value)


def _amount(title: str, value: Ratio, template: str) -> Column:
    return Column(title, value, template.format, has_mean=False)


def _stock_seconds(rounds: Sequence[Round]) -> float | None:
    return median(seconds[STOCK] for seconds in rounds) if rounds else None


def _time_column(title: str, build: str, base: str = STOCK) -> Column:
    def interval(result: Result) -> str:
        bounds = time_interval(result, build, base)
        return " ({:+.1f}, {:+.1f})".format(*(100 * (b - 1) for b in bounds)) if bounds else ""

    return Column(title, partial(time_ratio, build=build, base=base), remark=interval)


def _comparisons(ratio: Callable[..., float | None]) -> list[Column]:
    return [Column(TAILOR, ratio), Column(NO_SPECIALIZE, partial(ratio, build=NO_SPECIALIZE))]


TIME = [
    _amount(STOCK, lambda result: _stock_seconds(result.rounds), "{:.3f} s"),
    _time_column(TAILOR, TAILOR),
    _time_column(NO_SPECIALIZE, NO_SPECIALIZE),
    _time_column("tailor against no-specialize", TAILOR, NO_SPECIALIZE),
    _time_column(CONTROL, CONTROL),
]
COUNTS = [
    _amount("instructions", lambda r: r.counts[STOCK].instructions if r.counts else None, "{:,}"),
    *_comparisons(instruction_ratio),
    _amount("branch misses", lambda r: r.counts[STOCK].branch_misses if r.counts else None, "{:,}"),
    *_comparisons(branch_miss_ratio),
]
COSTS = [
    _amount("specializations", lambda result: result.specializations, "{:,}"),
    _amount("code bytes", lambda result: result.code_bytes.get(STOCK), "{:,}"),
    *_comparisons(size_ratio),
    _amount("final build", lambda result: result.build_seconds.get(STOCK), "{:.1f} s"),
    Column(TAILOR, build_ratio, times),
    _amount("training", lambda result: _stock_seconds(result.training_rounds), "{:.3f} s"),
    Column(TAILOR, training_ratio, times),
]


def _in_rounds(column: Column, rounds_of: str) -> Column:
    """The same comparison, in the rounds of another build."""
    def view(result: Result) -> Result:
        return replace(result, rounds=result.rounds_of(rounds_of))

    return replace(column, value=lambda result: column.value(view(result)),
                   remark=lambda result: column.remark(view(result)))


TUNING = [
    _amount("took", lambda result: result.tuning.seconds if result.tuning else None, "{:.0f} s"),
    Column("claimed", claimed_ratio),
    _time_column("tuned against tailor", TUNED, TAILOR),
    _in_rounds(_time_column(CONTROL, CONTROL), TUNED),
]


def _table(results: Results, columns: Sequence[Column]) -> str:
    """The suite, its means if it is complete, then the workloads outside the means."""
    def lines(in_suite: bool) -> list[list[str]]:
        return [[result.name, *(column.cell(result) for column in columns)]
                for result in results if (result.group == Group.SUITE) == in_suite]

    suite = lines(True)
    if len(suite) == len(SUITE):
        suite.append([f"**mean of {len(SUITE)}**", *(c.mean_cell(results) for c in columns)])
    return markdown_table(["", *(column.title for column in columns)], suite + lines(False))


def _files(result: Result) -> Iterator[str]:
    yield f"{result.name} {result.version}".strip()
    for build, command in result.commands.items():
        yield f"  {build}: {command}"
    for build, counts in result.counts.items():
        yield f"  cachegrind, {build}: {counts.file}"
    if result.report:
        yield f"  profile: {result.profile}"
        yield f"  report: {result.report}"
    if result.tuning:
        yield f"  plan: {result.tuning.plan}"


def _selection(results: Results) -> Iterator[str]:
    builds = [build for build in (*POLICIES, TUNED)
              if any(build in result.code_bytes for result in results)]
    if timed := [build for build in builds if any(result.rounds_of(build) for result in results)]:
        yield "## Time by choice of specializations"
        yield "Changes from stock PGO, as above. `model` has not seen the workload's program."
        yield _table(results, [*(_time_column(build, build) for build in timed),
                               _in_rounds(_time_column(CONTROL, CONTROL), timed[0])])
    if builds:
        yield "## Code bytes by choice of specializations"
        yield _table([result for result in results if result.group != Group.GUARD_MISS],
                     [Column(build, partial(size_ratio, build=build)) for build in builds])
    if budgets := sorted({result.tuning.budget_seconds for result in results if result.tuning}):
        yield "## Tuning"
        yield (f"The budget was {' or '.join(map(str, budgets))} s. The claim is the change from "
               "`tailor` that tuning found on its own input.")
        yield _table(results, TUNING)


def sections(results: Results) -> Iterator[str]:
    yield "## Commands and files"
    yield "\n".join(f"    {line}" for result in results for line in _files(result))
    if count := max(len(result.rounds) for result in results):
        yield "## Time"
        yield f"Median change from stock PGO in CPU time over {count} rounds, and its 95% interval."
        yield _table(results, TIME)
        short = [result.name for result in results
                 if (seconds := _stock_seconds(result.rounds)) and seconds < SHORTEST_RUN_SECONDS]
        if short:
            yield f"Under {SHORTEST_RUN_SECONDS} s here, so less reliable: {', '.join(short)}."
    if any(result.counts for result in results):
        yield "## Instructions and simulated branch misses"
        yield "Stock PGO's counts, each followed by the changes from it."
        yield _table(results, COUNTS)
    if programs := [result for result in results if result.group != Group.GUARD_MISS]:
        yield "## Costs"
        yield "Stock PGO's bytes and CPU times, each followed by the changes from it."
        yield _table(programs, COSTS)
    yield from _selection(results)
    yield "## Targets"
    yield markdown_table(["target", "limit", "measured", "verdict"],
                         [astuple(target) for target in targets(results)], left=4)
    if failed := [result for result in results if result.error]:
        yield "## Failures"
        for result in failed:
            yield "\n    ".join([f"{result.name}:\n", *result.error.splitlines()])
