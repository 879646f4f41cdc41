"""What the cost benchmark finds for one program. A part that did not run is None."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from .cost_diff import Comparison
from .cost_ranking import Ranking
from .cost_suite import HELD_OUT
from .cost_timing import Timing


@dataclass
class Result:
    name: str
    group: str
    is_cxx: bool
    version: str = ""
    ranking: Ranking | None = None
    comparisons: list[Comparison] | None = None
    timing: Timing | None = None
    errors: dict[str, str] = field(default_factory=dict)  # By step.


Results = Sequence[Result]


def held_out(results: Results) -> Results:
    return [result for result in results if result.group == HELD_OUT]
