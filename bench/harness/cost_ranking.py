"""The paper's experiment: do estimates order the builds of a program as their real costs do?"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from statistics import fmean

from .correlation import Correlation, kendall
from .cost_build import Builder, Built
from .cost_estimators import Method, TailorCost, mca_estimates
from .cost_truth import count_cycles, count_instructions
from .cost_variants import PAPER, REAL, REFERENCE, VARIANTS
from .process import BenchError


@dataclass(frozen=True)
class RankingSettings:
    tailor: TailorCost
    methods: Sequence[Method]
    kinds: Sequence[str]
    with_mca: bool
    with_cycles: bool
    retime: bool


@dataclass
class Measured:
    """One build. The dictionaries are by estimator."""
    kind: str
    name: str
    truth: float
    instructions: int
    own_instructions: int
    totals: dict[str, float] = field(default_factory=dict)
    cpu_seconds: dict[str, float] = field(default_factory=dict)
    top_tenth_instructions: dict[str, int] = field(default_factory=dict)


@dataclass
class Ranking:
    """One program."""
    builds: list[Measured] = field(default_factory=list)
    excluded: dict[str, str] = field(default_factory=dict)  # With the reason.

    def of_kind(self, kind: str) -> list[Measured]:
        return [build for build in self.builds if build.kind == kind]

    def score(self, label: str, kind: str, correlation: Correlation = kendall) -> float | None:
        builds = self.of_kind(kind)
        if not builds or label not in builds[0].totals:
            return None
        return correlation([build.totals[label] for build in builds],
                           [build.truth for build in builds])

    def seconds(self, label: str, kind: str) -> float | None:
        return _mean_of([build.cpu_seconds.get(label) for build in self.of_kind(kind)])

    def top_tenth_share(self, label: str, kind: str = REAL,
                        with_libraries: bool = False) -> float | None:
        def share(build: Measured) -> float | None:
            held = build.top_tenth_instructions.get(label)
            whole = build.instructions if with_libraries else build.own_instructions
            return None if held is None else held / whole

        return _mean_of([share(build) for build in self.of_kind(kind)])


def _mean_of(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known and len(known) == len(values) else None


def mean(rankings: Sequence[Ranking | None],
         value: Callable[[Ranking], float | None]) -> float | None:
    """None if any is missing: leaving out a program would flatter or wrong the rest."""
    return _mean_of([value(ranking) if ranking else None for ranking in rankings])


def _measure(builder: Builder, built: Built, settings: RankingSettings) -> Measured:
    executed = count_instructions(built, builder.workload)
    truth = (count_cycles(built, builder.workload, settings.retime) if settings.with_cycles
             else executed.instructions)
    measured = Measured(built.variant.kind, built.variant.name, truth, executed.instructions,
                        sum(executed.functions.values()))
    estimates = {method.label: settings.tailor.estimate(built, method, settings.retime)
                 for method in settings.methods}
    if settings.with_mca:
        estimates |= mca_estimates(builder.tool("llvm-mca"), built, again=False)
    for label, estimate in estimates.items():
        measured.totals[label] = estimate.total
        measured.cpu_seconds[label] = estimate.cpu_seconds
        if estimate.top_tenth:
            measured.top_tenth_instructions[label] = sum(executed.functions.get(name, 0)
                                                         for name in estimate.top_tenth)
    return measured


def rank_builds(builder: Builder, settings: RankingSettings) -> Ranking:
    """Only a random sequence of passes may fail without failing the program."""
    ranking = Ranking()
    reference = builder.build(REFERENCE)
    if reference.error:
        raise BenchError(f"{REFERENCE.label}: {reference.error}")
    for variant in VARIANTS:
        if variant.kind not in settings.kinds:
            continue
        built = builder.build(variant)
        problem = built.error or ("wrong output" if built.output != reference.output else "")
        if not problem:
            ranking.builds.append(_measure(builder, built, settings))
        elif variant.kind == PAPER and variant.name.startswith("random"):
            ranking.excluded[variant.name] = problem
        else:
            raise BenchError(f"{variant.label}: {problem}")
    settings.tailor.tailor.require_unchanged()
    return ranking
