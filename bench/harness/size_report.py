"""Shows the size benchmark's results as Markdown."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import median

from .size_rows import (CONTROL, EFFORT_ROWS, LEVER_ROWS, PLAIN, RUN_ROWS, STOCK, TAILOR,
                        TAILOR_ROWS, ProgramResults, Result)
from .size_summary import (Programs, Ratio, cxx_only, instruction_ratio, lever_size_ratio,
                           lever_time_ratio, mean, memory_ratio, round_ratios, run_time_ratio,
                           size_ratio, stock_ratio, targets, time_ratio)
from .speed_results import median_interval
from .tables import markdown_table, percent_change, times

Show = Callable[[float], str]


def _shown(value: float | None, show: Show) -> str:
    return "-" if value is None else show(value)


def _grid(programs: Programs, rows: Sequence[str], cell: Callable[[ProgramResults, str], str],
          ratio: Ratio | None = None, show: Show = times) -> str:
    """One line for each row and one column for each program, then the means of `ratio`."""
    header = ["", *(program.name for program in programs), *(["mean", "C++ mean"] if ratio else [])]
    lines = []
    for row in rows:
        line = [row, *("FAILED" if p.rows[row].error else cell(p, row) for p in programs)]
        if ratio:
            line += [_shown(mean(some, row, ratio), show)
                     for some in (programs, cxx_only(programs))]
        lines.append(line)
    return markdown_table(header, lines)


def _bytes_cell(program: ProgramResults, row: str) -> str:
    return f"{program.rows[row].code_bytes:,}"


def _change_grid(programs: Programs, rows: Sequence[str], ratio: Ratio) -> str:
    return _grid(programs, rows, lambda program, row: _shown(ratio(program, row), percent_change),
                 ratio, percent_change)


def _merged_cell(program: ProgramResults, row: str) -> str:
    result = program.rows[row]
    if not result.functions or result.functions_merged is None:
        return "-"
    return f"{result.functions_merged / result.functions:.1%} of {result.functions:,}"


def _time_cell(program: ProgramResults, row: str) -> str:
    result = program.rows[row]
    if result.usage is None:
        return "not measured"
    ratio = _shown(time_ratio(program, row), times) + ("" if result.alternated else "*")
    return f"{result.usage.cpu_seconds:.1f} s" + ("" if row == PLAIN else f", {ratio}")


def _memory_cell(program: ProgramResults, row: str) -> str:
    usage = program.rows[row].usage
    if usage is None:
        return "not measured"
    ratio = _shown(memory_ratio(program, row), times)
    return f"{usage.peak_bytes / 2**20:.0f} MiB" + ("" if row == PLAIN else f", {ratio}")


def _stock_table(programs: Programs) -> str:
    def cell(program: ProgramResults, name: str) -> str:
        result = program.stock_variants.get(name)
        if result is None:
            return ""
        plain_bytes = program.rows[PLAIN].code_bytes
        if not (result.code_bytes and plain_bytes):
            return "excluded"
        change = percent_change(result.code_bytes / plain_bytes)
        return f"**{change}**" if name == program.best_stock else change

    names = sorted({name for program in programs for name in program.stock_variants},
                   key=lambda name: (name.count("+"), name))
    return markdown_table(["", *(program.name for program in programs)],
                          [[name, *(cell(p, name) for p in programs)] for name in names])


def _lever_table(programs: Programs, rows: Sequence[str]) -> str:
    def line(row: str) -> list[str]:
        sizes = [*(lever_size_ratio(program, row) for program in programs),
                 mean(programs, row, lever_size_ratio)]
        return [row.removeprefix("no-"), *(_shown(size, percent_change) for size in sizes),
                _shown(mean(programs, row, lever_time_ratio), times)]

    return markdown_table(["Lever", *(program.name for program in programs), "mean", "link time"],
                          list(map(line, rows)))


def _run_time_table(programs: Programs, rows: Sequence[str], base: str) -> str:
    def cell(program: ProgramResults, row: str) -> str:
        ratios = round_ratios(program, row, base)
        if not (interval := median_interval(ratios)):
            return "-"
        low, high = ((bound - 1) * 100 for bound in interval)
        return f"{(median(ratios) - 1) * 100:+.1f}% ({low:+.1f} to {high:+.1f})"

    ratio = partial(run_time_ratio, base_row=base)
    seconds = (median(each[base] for each in p.rounds) if base in p.rounds[0] else None
               for p in programs)
    return markdown_table(
        ["", *(program.name for program in programs), "mean"],
        [[base, *(_shown(value, "{:.2f} s".format) for value in seconds), ""],
         *([row, *(cell(program, row) for program in programs),
            _shown(mean(programs, row, ratio), percent_change)] for row in rows)])


def _run_time_sections(programs: Programs, rows: Sequence[str]) -> Iterator[str]:
    measured = [row for row in rows if row in RUN_ROWS]
    # Each base is compared with the rows after it.
    bases = [(base, measured[at + 1:]) for at, base in enumerate(measured[:-1])
             if base in (PLAIN, STOCK)]
    if any(program.rows[PLAIN].instructions for program in programs):
        for base, others in bases:
            yield f"## Executed instructions against {base}"
            yield _change_grid(programs, others, partial(instruction_ratio, base_row=base))
    if timed := [program for program in programs if program.rounds]:
        for base, others in bases:
            yield f"## Run time against {base}"
            yield _run_time_table(timed, [*others, CONTROL] if base == PLAIN else others, base)
        yield "Medians, with 95% intervals. Programs whose run is too short to time are left out."


def _problems(programs: Programs) -> Iterator[str]:
    def lines(name: str, results: dict[str, Result], outcome: str) -> Iterator[str]:
        for row, result in results.items():
            if result.error:
                yield f"- {name}, {row}: {outcome} ({result.error.splitlines()[0]})"

    for program in programs:
        yield from lines(program.name, program.rows, "FAILED")
        yield from lines(program.name, program.stock_variants, "excluded")


def sections(programs: Programs, rows: Sequence[str], suite_size: int) -> Iterator[str]:
    others = [row for row in rows if row != PLAIN]
    tailor_rows = [row for row in rows if row in TAILOR_ROWS]
    yield "## Code bytes"
    yield _grid(programs, rows, _bytes_cell)
    if others:
        yield "## Code bytes against plain"
        yield _change_grid(programs, others, size_ratio)
    if STOCK in rows and (efforts := [row for row in rows if row in EFFORT_ROWS]):
        yield "## Code bytes against best stock"
        yield _change_grid(programs, efforts, stock_ratio)
    if TAILOR in rows and (levers := [row for row in rows if row in LEVER_ROWS]):
        yield "## What each lever contributes"
        yield _lever_table(programs, levers)
        yield ("Code bytes and mean link time with every lever, against those without this one. "
               "`merge` includes `regions` and `branches`.")
    if STOCK in rows:
        yield "## Stock options against plain"
        yield _stock_table(programs)
        yield "The best is in bold; a blank was not tried."
    if tailor_rows:
        yield "## Functions merged"
        yield _grid(programs, tailor_rows, _merged_cell)
    yield from _run_time_sections(programs, rows)
    yield "## Build time"
    yield _grid(programs, rows, _time_cell, time_ratio)
    if others:
        yield ("Each ratio is to a repeat of the plain build, run step by step in turn with it; "
               "a * marks a ratio to the cached plain build instead.")
    yield "## Peak memory"
    yield _grid(programs, rows, _memory_cell, memory_ratio)
    if problems := list(_problems(programs)):
        yield "## Builds not counted"
        yield "\n".join(problems)
    if tailor_rows:
        yield "## Targets"
        if len(programs) < suite_size:
            yield f"Over only {len(programs)} of the suite's {suite_size} programs."
        yield markdown_table(["Target", "Limit", "Measured", "Verdict"],
                             [[t.name, t.limit, t.measured, t.verdict] for t in targets(programs)],
                             left=2)
