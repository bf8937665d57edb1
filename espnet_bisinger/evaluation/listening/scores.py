"""Turn answers into tables of (raters, lines), with NaN for no answer, and take their means."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.special import ndtri, stdtrit  # Quantiles, without the second that scipy.stats takes.

from espnet_bisinger.evaluation.intervals import PERCENTILES, Interval, bootstrap
from espnet_bisinger.evaluation.listening.answers import Sheet
from espnet_bisinger.evaluation.listening.forms import FORMS, RIGHT
from espnet_bisinger.evaluation.listening.key import Key, Trial


def screening_score(key: Key, sheet: Sheet) -> int:
    """An unanswered screening trial counts as wrong."""
    return sum(
        trial.screening and sheet.answers.get(name) == trial.source
        for name, trial in key.trials.items()
    )


def ratings(key: Key, sheets: Sequence[Sheet], trials: Mapping[str, Trial]) -> np.ndarray:
    """(raters, trials): the score, 1 for right and 0 for wrong, or the preferred system's index.

    No preference comes after the last system.
    """
    table = np.full((len(sheets), len(trials)), np.nan)
    for row, sheet in enumerate(sheets):
        for column, (name, trial) in enumerate(trials.items()):
            if name in sheet.answers:
                table[row, column] = _number(key, trial, sheet.answers[name])
    return table


def _number(key: Key, trial: Trial, answer: str) -> float:
    if key.form == "preference":
        return key.systems.index(trial.clips[answer]) if answer in trial.clips else len(key.systems)
    return float(answer) if FORMS[key.form].is_scale else answer == RIGHT


def by_system(key: Key, table: np.ndarray, trials: Mapping[str, Trial]) -> list[np.ndarray]:
    """Each system's (raters, lines). In a preference test, no preference follows them."""
    if key.form == "preference":
        options = range(len(key.systems) + 1)
        return [np.where(np.isnan(table), np.nan, table == option) for option in options]
    columns = {(trial.source, trial.line): place for place, trial in enumerate(trials.values())}
    lines = sorted({line for _, line in columns})
    return [table[:, [columns[system, line] for line in lines]] for system in key.systems]


def crossed_mean(scores: np.ndarray, least: float, most: float) -> Interval:
    """The mean, with an interval that allows for other raters and other lines alike.

    One rater's answers are not independent, nor are those on one line. So each is resampled
    whole, and the two margins are added as variances. The scale runs from `least` to `most`.
    """
    mean = float(np.nanmean(scores))
    below, above = np.hypot(_margins(scores), _margins(scores.T))
    return Interval(mean, *np.clip([mean - below, mean + above], least, most).tolist())


def _margins(scores: np.ndarray) -> np.ndarray:
    """How far the interval over the rows reaches below and above the mean."""
    counts = np.isfinite(scores).sum(axis=1)
    found = bootstrap(np.nanmean(scores[counts > 0], axis=1), counts[counts > 0])
    rows, tail = np.count_nonzero(counts), PERCENTILES[1] / 100
    if rows == 1:
        return np.full(2, np.nan)
    # The bootstrap is too narrow on a handful of raters: widen it to Student's interval.
    widening = np.sqrt(rows / (rows - 1)) * stdtrit(rows - 1, tail) / ndtri(tail)
    return widening * np.array([found.mean - found.low, found.high - found.mean])
