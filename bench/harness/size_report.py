"""Shows the size benchmark's results as Markdown."""

from collections.abc import Callable, Iterator, Sequence

from .size_rows import PLAIN, STOCK, TAILOR, TAILOR_ROWS, ProgramResults, Result
from .size_summary import (Programs, Ratio, cxx_only, mean, memory_ratio, size_ratio, targets,
                           time_ratio)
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


def _change_cell(program: ProgramResults, row: str) -> str:
    return _shown(size_ratio(program, row), percent_change)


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
        yield _grid(programs, others, _change_cell, size_ratio, percent_change)
    if STOCK in rows:
        yield "## Stock options against plain"
        yield _stock_table(programs)
        yield "The best is in bold; a blank was not tried."
    if tailor_rows:
        yield "## Functions merged"
        yield _grid(programs, tailor_rows, _merged_cell)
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
    if TAILOR in rows:
        yield "## Targets"
        if len(programs) < suite_size:
            yield f"Over only {len(programs)} of the suite's {suite_size} programs."
        yield markdown_table(["Target", "Limit", "Measured", "Verdict"],
                             [[t.name, t.limit, t.measured, t.verdict] for t in targets(programs)],
                             left=2)
