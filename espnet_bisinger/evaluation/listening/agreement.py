"""How well raters agree. Ratings are (raters, trials), with NaN where there is no answer."""

import numpy as np


def krippendorff_alpha(ratings: np.ndarray, nominal: bool) -> float:
    """With the nominal or the interval distance. NaN if no two answers could disagree."""
    values, counts = _tally(ratings)
    counts = counts[counts.sum(axis=1) > 1]
    totals = counts.sum(axis=0)
    gaps = np.subtract.outer(values, values)
    distance = gaps != 0 if nominal else gaps**2
    observed = (((counts @ distance) * counts).sum(axis=1) / (counts.sum(axis=1) - 1)).sum()
    expected = totals @ distance @ totals
    return float(1 - (totals.sum() - 1) * observed / expected) if expected else np.nan


def fleiss_kappa(ratings: np.ndarray) -> float:
    """Over the trials that every rater answered. NaN if no two answers could disagree."""
    raters = len(ratings)
    values, counts = _tally(ratings[:, ~np.isnan(ratings).any(axis=0)])
    if raters < 2 or len(values) < 2:
        return np.nan
    observed = (counts * (counts - 1)).sum(axis=1).mean() / (raters * (raters - 1))
    chance = ((counts.sum(axis=0) / counts.sum()) ** 2).sum()
    return float((observed - chance) / (1 - chance))


def _tally(ratings: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The values given, and how often each trial got each: (values,) and (trials, values)."""
    values = np.unique(ratings[~np.isnan(ratings)])
    return values, (ratings[..., None] == values).sum(axis=0)
