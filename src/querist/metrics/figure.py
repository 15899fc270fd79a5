"""A measured score that carries its settings and its uncertainty."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

_RESAMPLES = 1000


@dataclass(frozen=True, slots=True)
class Figure:
    """`low` and `high` bound a 95% bootstrap interval."""

    name: str
    value: float
    low: float
    high: float
    settings: str

    @property
    def with_interval(self) -> str:
        digits = 3 if self.high <= 1.1 else 2
        value, low, high = (f"{x:.{digits}f}" for x in (self.value, self.low, self.high))
        return f"{value} ({low} to {high})"

    def __str__(self) -> str:
        return f"{self.name}: {self.with_interval}  [{self.settings}]"


def measure(
    name: str,
    items: ArrayLike,
    settings: str,
    score: Callable[[NDArray[np.float64]], float] | None = None,
) -> Figure:
    """The mean of `items`, or `score` of their column sums, with an interval over items."""
    rows = np.asarray(items, dtype=np.float64)
    rng = np.random.default_rng(0)

    def of(sample: NDArray[np.float64]) -> float:
        return float(score(sample.sum(axis=0)) if score else sample.mean())

    resampled = [of(rows[rng.integers(len(rows), size=len(rows))]) for _ in range(_RESAMPLES)]
    low, high = np.percentile(resampled, [2.5, 97.5])
    return Figure(name, of(rows), float(low), float(high), f"{settings}; n={len(rows)}")
