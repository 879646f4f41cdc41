"""Markdown tables that also line up in a terminal."""

from collections.abc import Sequence
from dataclasses import dataclass

MET, MISSED, NOT_MEASURED = "met", "MISSED", "not measured"


@dataclass(frozen=True)
class Target:
    name: str
    limit: str
    measured: str
    verdict: str


def markdown_table(header: Sequence[str], rows: Sequence[Sequence[str]], left: int = 1) -> str:
    """The first `left` columns hold text; the others hold numbers and are right-aligned."""
    widths = [max(3, *map(len, column)) for column in zip(header, *rows, strict=True)]

    def line(cells: Sequence[str]) -> str:
        padded = (cell.ljust(width) if i < left else cell.rjust(width)
                  for i, (cell, width) in enumerate(zip(cells, widths)))
        return "| " + " | ".join(padded) + " |"

    rule = ["-" * (width - 1) + ("-" if i < left else ":") for i, width in enumerate(widths)]
    return "\n".join(map(line, [header, rule, *rows]))


def percent_change(ratio: float) -> str:
    return f"{(ratio - 1) * 100:+.2f}%"


def times(ratio: float) -> str:
    return f"{ratio:.2f}x"
