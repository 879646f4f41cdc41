"""Three measures of how well estimates follow the truth. A constant series scores 0."""

import statistics
from collections.abc import Callable, Sequence
from itertools import combinations
from math import sqrt

Series = Sequence[float]
Correlation = Callable[[Series, Series], float]


def _orders(values: Series) -> list[int]:
    return [(a > b) - (a < b) for a, b in combinations(values, 2)]


def kendall(xs: Series, ys: Series) -> float:
    """Tau-b: a pair that ties in one series is left out of that series' count of pairs."""
    x_orders, y_orders = _orders(xs), _orders(ys)
    pairs = sqrt(sum(x * x for x in x_orders) * sum(y * y for y in y_orders))
    return sum(x * y for x, y in zip(x_orders, y_orders, strict=True)) / pairs if pairs else 0


def pearson(xs: Series, ys: Series) -> float:
    if len(set(xs)) < 2 or len(set(ys)) < 2:
        return 0
    # Multiplied frequencies can be too large to square.
    scale = max(abs(x) for x in xs)
    return statistics.correlation([x / scale for x in xs], ys)


def _ranks(values: Series) -> list[float]:
    """Equal values share the mean of their ranks."""
    return [sum(other < value for other in values) + (values.count(value) + 1) / 2
            for value in values]


def spearman(xs: Series, ys: Series) -> float:
    return pearson(_ranks(xs), _ranks(ys))


CORRELATIONS: dict[str, Correlation] = {"Kendall": kendall, "Spearman": spearman,
                                        "Pearson": pearson}
