"""Shows as Markdown how well each estimator ranks builds and finds hot functions."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import fmean

from .correlation import CORRELATIONS, kendall
from .cost_estimators import DEFAULT, MCA_FIGURES, PAPERS_BEST, PRICES, Method
from .cost_ranking import Ranking
from .cost_results import Results, held_out
from .cost_summary import best_mca, mean_over, mean_score
from .cost_variants import KINDS, PAPER, REAL
from .tables import markdown_table

TITLES = {PAPER: "the paper's builds", REAL: "real builds"}


def shown(value: float | None, template: str = "{:.2f}") -> str:
    return "-" if value is None else template.format(value)


def _groups(results: Results) -> dict[str, Results]:
    apart = held_out(results)
    return {"": results, **({"held-out ": apart} if 0 < len(apart) < len(results) else {})}


def _estimators(results: Results, labels: Sequence[str], kind: str) -> str:
    columns = {f"{prefix}{name}": partial(mean_score, group, kind=kind, name=name)
               for prefix, group in _groups(results).items() for name in CORRELATIONS}
    ordered = sorted(labels, key=lambda label: -(mean_score(results, label, kind) or 0))
    return markdown_table(["", *columns, "time"], [
        [label, *(shown(column(label)) for column in columns.values()),
         shown(mean_over(results, partial(Ranking.seconds, label=label, kind=kind)), "{:.3f} s")]
        for label in ordered])


def _programs(results: Results, labels: Sequence[str], kinds: Sequence[str]) -> str:
    columns: list[tuple[str, Callable[[Ranking], float | None], str]] = []
    for kind in kinds:
        columns.append((f"{kind} builds", partial(_build_count, kind=kind), "{:.0f}"))
        columns += [(label, partial(Ranking.score, label=label, kind=kind), "{:.2f}")
                    for label in dict.fromkeys([labels[0], PAPERS_BEST, best_mca(results, kind)])
                    if label in labels]
    columns.append(("top tenth", partial(Ranking.top_tenth_share, label=labels[0]), "{:.1%}"))
    columns.append(("own code", _own_share, "{:.0%}"))
    rows = [[result.name, "C++" if result.is_cxx else "C", result.group,
             *(shown(mean_over([result], value), template) for _, value, template in columns)]
            for result in results]
    rows.append([f"**mean of {len(results)}**", "", "",
                 *(shown(mean_over(results, value), template) for _, value, template in columns)])
    return markdown_table(["", "language", "set", *(title for title, _, _ in columns)], rows, 3)


def _build_count(ranking: Ranking, kind: str) -> float:
    return len(ranking.of_kind(kind))


def _own_share(ranking: Ranking) -> float | None:
    shares = [build.own_instructions / build.instructions for build in ranking.of_kind(REAL)]
    return fmean(shares) if shares else None


def _prices(results: Results, methods: Sequence[Method], kinds: Sequence[str]) -> str:
    names = dict.fromkeys(method.name for method in methods if method.price)
    columns = [(kind, price) for kind in kinds for price in PRICES]
    return markdown_table(["", *(f"{kind}: {price}" for kind, price in columns)], [
        [name, *(shown(mean_score(results, Method(name, price).label, kind))
                 for kind, price in columns)] for name in names])


def _interaction(results: Results, triples: Sequence[list[str]], kind: str) -> Iterator[str]:
    def tau(triple: Sequence[str]) -> float | None:
        return mean_score(results, "+".join(triple), kind)

    pairs = dict.fromkeys((branches, local) for branches, local, _ in triples)
    wholes = list(dict.fromkeys(whole for _, _, whole in triples))
    yield markdown_table(["BP", "LF", *wholes], [
        [*pair, *(shown(tau([*pair, whole])) for whole in wholes)] for pair in pairs], left=2)

    rows = []
    for place, stage in enumerate(("BP", "LF", "GF")):
        for choice in dict.fromkeys(triple[place] for triple in triples):
            taus = [value for triple in triples
                    if triple[place] == choice and (value := tau(triple)) is not None]
            if taus:
                rows.append([stage, choice, str(len(taus)),
                             *map(shown, (min(taus), fmean(taus), max(taus)))])
    yield markdown_table(["stage", "choice", "methods", "worst", "mean", "best"], rows, left=2)


def _top_tenths(results: Results, labels: Sequence[str]) -> str:
    columns = {f"{prefix}{title}": (group, with_libraries)
               for prefix, group in _groups(results).items()
               for title, with_libraries in (("own code", False), ("whole process", True))}
    return markdown_table(["", *columns], [
        [label, *(shown(mean_over(group, partial(Ranking.top_tenth_share, label=label,
                                                 with_libraries=with_libraries)), "{:.1%}")
                  for group, with_libraries in columns.values())] for label in labels])


def _builds(ranking: Ranking, labels: Sequence[str], kind: str) -> str:
    builds = sorted(ranking.of_kind(kind), key=lambda build: build.truth)
    cheapest = builds[0]
    rows = [[build.name, f"{build.truth / cheapest.truth:.3f}",
             *(f"{build.totals[label] / (cheapest.totals[label] or 1):.4g}" for label in labels),
             f"{build.top_tenth_instructions.get(labels[0], 0) / build.own_instructions:.1%}"]
            for build in builds]
    rows.append(["**Kendall**", "", *(shown(ranking.score(label, kind, kendall))
                                      for label in labels), ""])
    return markdown_table(["", "truth", *labels, "top tenth"], rows)


def sections(results: Results, methods: Sequence[Method], with_mca: bool,
             with_builds: bool) -> Iterator[str]:
    rankings = {result.name: result.ranking for result in results if result.ranking}
    kinds = [kind for kind in KINDS if any(each.of_kind(kind) for each in rankings.values())]
    # Other prices have a table of their own, unless nothing else was asked for.
    tailors = ([method.label for method in methods if not method.price]
               or [method.label for method in methods])
    tailors.sort(key=lambda label: label != DEFAULT)
    labels = [*tailors, *(MCA_FIGURES if with_mca else ())]
    triples = [label.split("+") for label in tailors if label.count("+") == 2]

    if with_builds:
        for name, ranking in rankings.items():
            for kind in kinds:
                yield f"## {name}, {TITLES[kind]}, relative to the cheapest"
                yield _builds(ranking, labels, kind)
    yield "## Programs"
    yield (f"Kendall's tau among each program's builds. The top tenth is that of `{labels[0]}`; "
           "own code is the share of executed instructions that are not in libraries.")
    yield _programs(results, labels, kinds)
    if excluded := [[name, build, reason] for name, ranking in rankings.items()
                    for build, reason in ranking.excluded.items()]:
        yield markdown_table(["program", "excluded build", "reason"], excluded, left=3)
    for kind in kinds:
        yield f"## Estimators on {TITLES[kind]}"
        yield f"Means over {len(results)} programs, and the mean CPU time for one build."
        yield _estimators(results, labels, kind)
        if len(triples) > 2:
            yield f"### How BP, LF and GF interact on {TITLES[kind]}"
            yield "Mean Kendall's tau of each method, then of the methods that share a choice."
            yield from _interaction(results, triples, kind)
    if any(method.price for method in methods):
        yield "## Instruction costs"
        yield "Mean Kendall's tau with each of the target's cost models."
        yield _prices(results, methods, kinds)
    if REAL in kinds:
        yield "## Hot functions"
        yield "The mean share of executed instructions in the dearest tenth, on real builds."
        yield _top_tenths(results, tailors)
