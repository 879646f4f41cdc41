"""What the speed benchmark finds for one workload, and the ratios that follow from it."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from math import comb
from statistics import median
from typing import Any

from .speed_suite import Group

STOCK = "stock"
TAILOR = "tailor"
NO_SPECIALIZE = "no-specialize"
CONTROL = "control"
MODEL = "model"
POLICIES = ("rule", MODEL, "all", "ali", "perianayagam")
TUNED = "tuned"

# The CPU seconds of each build.
Round = dict[str, float]


@dataclass(frozen=True)
class Counts:
    instructions: int
    branch_misses: int
    file: str


@dataclass(frozen=True)
class Tuning:
    plan: str
    budget_seconds: int
    seconds: float
    claim: dict[str, Any]  # The plan's "tuning".


@dataclass
class Result:
    name: str
    group: Group
    version: str = ""
    error: str = ""
    commands: dict[str, str] = field(default_factory=dict)
    profile: str = ""
    report: str = ""
    specializations: int | None = None
    code_bytes: dict[str, int] = field(default_factory=dict)
    build_seconds: dict[str, float] = field(default_factory=dict)
    counts: dict[str, Counts] = field(default_factory=dict)
    rounds: list[Round] = field(default_factory=list)
    training_rounds: list[Round] = field(default_factory=list)
    policy_rounds: list[Round] = field(default_factory=list)
    tuned_rounds: list[Round] = field(default_factory=list)
    same_as_tailor: list[str] = field(default_factory=list)
    tuning: Tuning | None = None

    def rounds_of(self, build: str) -> list[Round]:
        if build == TUNED:
            return self.tuned_rounds
        return self.policy_rounds if build in POLICIES else self.rounds

    def snapshot(self) -> "Result":
        """A copy that is safe to walk while other threads add to the original."""
        return Result(**{name: copy(value) for name, value in vars(self).items()})


def median_interval(values: Sequence[float]) -> tuple[float, float] | None:
    """Holds the true median with at least 95% confidence, whatever the distribution.

    The number of values below the median is binomial, so the bounds are the values whose ranks cut
    off at most 2.5% of that distribution at each end: the 6th and the 16th of 21. Fewer than six
    values give no interval.
    """
    count = len(values)
    rank = 0
    while 40 * sum(comb(count, below) for below in range(rank + 1)) <= 2 ** count:
        rank += 1
    ordered = sorted(values)
    return (ordered[rank - 1], ordered[-rank]) if rank else None


def _round_ratios(rounds: Sequence[Round], build: str, base: str) -> list[float]:
    return [seconds[build] / seconds[base] for seconds in rounds if build in seconds]


def _ratio(values: Mapping[str, float], build: str, base: str) -> float | None:
    return values[build] / values[base] if build in values and base in values else None


def time_ratio(result: Result, build: str = TAILOR, base: str = STOCK) -> float | None:
    ratios = _round_ratios(result.rounds_of(build), build, base)
    return median(ratios) if ratios else None


def time_interval(result: Result, build: str = TAILOR,
                  base: str = STOCK) -> tuple[float, float] | None:
    return median_interval(_round_ratios(result.rounds_of(build), build, base))


def claimed_ratio(result: Result) -> float | None:
    return 1 - result.tuning.claim["gain_percent"] / 100 if result.tuning else None


def training_ratio(result: Result) -> float | None:
    ratios = _round_ratios(result.training_rounds, TAILOR, STOCK)
    return median(ratios) if ratios else None


def instruction_ratio(result: Result, build: str = TAILOR, base: str = STOCK) -> float | None:
    return _ratio({name: each.instructions for name, each in result.counts.items()}, build, base)


def branch_miss_ratio(result: Result, build: str = TAILOR, base: str = STOCK) -> float | None:
    return _ratio({name: each.branch_misses for name, each in result.counts.items()}, build, base)


def size_ratio(result: Result, build: str = TAILOR, base: str = STOCK) -> float | None:
    return _ratio(result.code_bytes, build, base)


def build_ratio(result: Result) -> float | None:
    return _ratio(result.build_seconds, TAILOR, STOCK)
