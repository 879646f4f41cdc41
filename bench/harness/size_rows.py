"""The rows of the size benchmark, and what is measured for each."""

from dataclasses import dataclass, field

from .process import Usage

PLAIN = "plain"
STOCK = "stock"
TAILOR = "tailor"
PAIRS = "group-2"

TAILOR_ROWS = {
    TAILOR: (),
    PAIRS: ("-ftailor-max-group=2",),
    "group-3": ("-ftailor-max-group=3",),
    "group-4": ("-ftailor-max-group=4",),
    "exact-3": ("-ftailor-aligner=exact", "-ftailor-max-group=3"),
    "exact-4": ("-ftailor-aligner=exact", "-ftailor-max-group=4"),
    "no-merge": ("-ftailor-no-merge",),
}
ROWS = (PLAIN, STOCK, *TAILOR_ROWS)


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
