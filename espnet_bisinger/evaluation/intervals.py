"""Means with 95% percentile-bootstrap intervals, the same on every run."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

RESAMPLES = 2000
PERCENTILES = (2.5, 97.5)


@dataclass(frozen=True)
class Interval:
    """One value says nothing about spread, so its `low` and `high` are NaN."""

    mean: float
    low: float
    high: float

    @property
    def excludes_zero(self) -> bool:
        return self.low > 0 or self.high < 0

    def __format__(self, spec: str) -> str:
        spread = "" if np.isnan(self.low) else f" ({self.low:{spec}} to {self.high:{spec}})"
        return f"{self.mean:{spec}}{spread}"


def bootstrap(values: ArrayLike, weights: ArrayLike | None = None) -> Interval:
    """`values` come from independent units, such as lines. `weights` pool their ratios."""
    values = np.asarray(values, float)
    weights = np.ones(len(values)) if weights is None else np.asarray(weights, float)
    mean = float(np.average(values, weights=weights))
    if len(values) == 1:
        return Interval(mean, np.nan, np.nan)
    drawn = np.random.default_rng(0).integers(len(values), size=(RESAMPLES, len(values)))
    means = np.average(values[drawn], axis=1, weights=weights[drawn])
    return Interval(mean, *np.percentile(means, PERCENTILES).tolist())


def paired_difference(
    first: ArrayLike, second: ArrayLike, weights: ArrayLike | None = None
) -> Interval:
    """`first` minus `second`, measured on the same units, whose own difficulty cancels."""
    return bootstrap(np.subtract(first, second, dtype=float), weights)
