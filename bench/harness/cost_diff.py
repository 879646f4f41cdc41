"""Asks `tailor cost diff` about each edit of a program."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .cache import digest, digest_files, remembered
from .cost_build import Builder
from .cost_edited import Edited, Editor
from .cost_edits import EDIT_KINDS
from .cost_estimators import TailorCost

NEUTRAL_LIMIT_PERCENT = 2


@dataclass(frozen=True)
class Comparison:
    kind: str
    is_regression: bool
    variant: str
    edited: Edited
    change_percent: float
    blamed: list[str]  # The functions under "regressions", in their order.

    @property
    def is_listed(self) -> bool:
        return self.edited.symbol in self.blamed

    @property
    def is_right(self) -> bool:
        if self.is_regression:
            return self.change_percent > 0 and self.blamed[:1] == [self.edited.symbol]
        return abs(self.change_percent) < NEUTRAL_LIMIT_PERCENT


def _ask(tailor: TailorCost, old: Path, new: Path) -> dict[str, Any]:
    def make() -> dict[str, Any]:
        answer, _ = tailor.ask("diff", old, new)
        return {"change_percent": answer["change_percent"],
                "blamed": [each["name"] for each in answer["regressions"]]}

    return remembered(new.with_name("diff.json"), digest(tailor.key, digest_files([old, new])),
                      make)


def compare_edits(builder: Builder, tailor: TailorCost) -> list[Comparison]:
    editor = Editor(builder)
    comparisons = [Comparison(kind.name, kind.is_regression, variant, edited,
                              **_ask(tailor, Path(old), Path(new)))
                   for kind in EDIT_KINDS for edited in editor.edits(kind)
                   for variant, (old, new) in edited.modules.items()]
    tailor.tailor.require_unchanged()
    return comparisons
