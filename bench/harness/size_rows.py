"""The rows of the size benchmark, and what is measured for each."""

from dataclasses import dataclass, field

from .process import Usage

PLAIN = "plain"
STOCK = "stock"
TAILOR = "tailor"
LOW_EFFORT = "effort-1"
HIGH_EFFORT = "effort-3"
PAIRS = "group-2"
ANY_GROUP = "group-any"
CONTROL = "control"  # A copy of plain, timed like a row.

EFFORT_ROWS = {TAILOR: (), LOW_EFFORT: ("-ftailor-effort=1",), HIGH_EFFORT: ("-ftailor-effort=3",)}

_BEYOND_WHOLE_FUNCTIONS = ("regions", "branches", "inlining", "backend", "frame-pointers")
LEVER_ROWS = {f"no-{lever}": (f"-ftailor-no-{lever}",)
              for lever in ("merge", *_BEYOND_WHOLE_FUNCTIONS)}

# Another lever would win back part of what a small group misses, and so blur the comparison.
_WHOLE_FUNCTIONS = tuple(f"-ftailor-no-{lever}" for lever in _BEYOND_WHOLE_FUNCTIONS)
GROUP_ROWS = {
    ANY_GROUP: _WHOLE_FUNCTIONS,
    **{f"group-{size}": (*_WHOLE_FUNCTIONS, f"-ftailor-max-group={size}") for size in (2, 3, 4)},
    **{f"exact-{size}": (*_WHOLE_FUNCTIONS, "-ftailor-aligner=exact", f"-ftailor-max-group={size}")
       for size in (3, 4)},
}

TAILOR_ROWS: dict[str, tuple[str, ...]] = {**EFFORT_ROWS, **LEVER_ROWS, **GROUP_ROWS}
ROWS = (PLAIN, STOCK, *TAILOR_ROWS)
RUN_ROWS = (PLAIN, STOCK, *EFFORT_ROWS)  # Those whose run time is measured.
# Names that stand for several rows on the command line.
ROW_SETS = {"efforts": (*EFFORT_ROWS,), "levers": (TAILOR, *LEVER_ROWS), "groups": (*GROUP_ROWS,)}


@dataclass
class Result:
    """One build of one program. With an error, it has no figures."""

    error: str = ""
    binary: str = ""
    code_bytes: int | None = None
    sections: dict[str, int] = field(default_factory=dict)
    usage: Usage | None = None
    plain_usage: Usage | None = None  # What `usage` is compared with.
    alternated: bool = False  # Whether the steps of those two ran in turn.
    link_seconds: float | None = None
    plain_link_seconds: float | None = None  # Of the plain link that ran in turn, if one did.
    instructions: int | None = None  # Executed by the run of size_runs.py.
    functions: int | None = None
    functions_merged: int | None = None


@dataclass
class ProgramResults:
    name: str
    is_cxx: bool
    version: str = ""
    rows: dict[str, Result] = field(default_factory=dict)
    stock_variants: dict[str, Result] = field(default_factory=dict)
    best_stock: str = ""
    run_command: str = ""
    rounds: list[dict[str, float]] = field(default_factory=list)  # The run's CPU seconds, by row.
