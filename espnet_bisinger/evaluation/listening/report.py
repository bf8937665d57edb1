"""Write up a test's answers as Markdown."""

from collections.abc import Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from itertools import combinations

import numpy as np

from espnet_bisinger.errors import InputError
from espnet_bisinger.evaluation.listening.agreement import fleiss_kappa, krippendorff_alpha
from espnet_bisinger.evaluation.listening.answers import Sheet
from espnet_bisinger.evaluation.listening.forms import FORMS
from espnet_bisinger.evaluation.listening.key import Key, Trial
from espnet_bisinger.evaluation.listening.scores import (
    by_system,
    crossed_mean,
    ratings,
    screening_score,
)
from espnet_bisinger.markup import NO_VALUE, markdown_table, markdown_text


def report(key: Key, sheets: Sequence[Sheet], notes: Sequence[str], groups: Sequence[str]) -> str:
    """`groups` are patterns of line names, each of which gets a section after that of all lines."""
    admitted = [sheet for sheet in sheets if screening_score(key, sheet) >= key.pass_mark]
    parts = [
        f"# {FORMS[key.form].title}",
        f"Question: {markdown_text(key.question)}",
        f"Test {key.test}, played at {key.loudness:.1f} LUFS. In brackets are 95% intervals over "
        "both raters and lines; they need two of each.",
    ]
    for pattern in ("*", *groups):
        trials = {
            name: trial
            for name, trial in key.trials.items()
            if not trial.screening and fnmatchcase(trial.line, pattern)
        }
        if not trials:
            raise InputError(f"--group {pattern}: no line of the test has such a name")
        parts.append("## All lines" if pattern == "*" else f"## Lines {markdown_text(pattern)}")
        parts += _figures(key, ratings(key, admitted, trials), trials)
    parts += ["## Raters", *_raters(key, sheets)]
    if every_note := [*key.notes, *notes]:
        parts += ["## Notes", "\n".join(f"- Note: {markdown_text(note)}" for note in every_note)]
    return "\n\n".join(parts) + "\n"


def _figures(key: Key, table: np.ndarray, trials: Mapping[str, Trial]) -> Iterator[str]:
    table = table[np.isfinite(table).any(axis=1)]
    if not len(table):
        yield "No admitted rater has answered these."
        return
    is_scale = FORMS[key.form].is_scale
    least, most, spec = (1, 5, ".2f") if is_scale else (0, 1, ".1%")
    scores = by_system(key, table, trials)
    header = ["System", FORMS[key.form].measure, "Answers", "Raters", "Lines"]
    rows = [
        [name, _mean(each, least, most, spec), *_counts(each)]
        for name, each in zip([*key.systems, "(no preference)"], scores, strict=False)
    ]
    if key.form == "pronunciation":
        header += ["Right by majority", "Ties"]
        rows = [[*row, *_majority(each)] for row, each in zip(rows, scores, strict=True)]
    yield markdown_table(header, rows)
    if pairs := list(combinations(zip(key.systems, scores, strict=False), 2)):
        yield markdown_table(
            ["System", "Minus", "Difference, for the same rater and line"],
            [
                [first, second, _mean(ours - theirs, least - most, most - least, f"+{spec}")]
                for (first, ours), (second, theirs) in pairs
            ],
        )
    yield _agreement(table, is_scale)


def _mean(scores: np.ndarray, least: float, most: float, spec: str) -> str:
    return NO_VALUE if np.isnan(scores).all() else format(crossed_mean(scores, least, most), spec)


def _counts(scores: np.ndarray) -> list[object]:
    answered = np.isfinite(scores)
    return [answered.sum(), answered.any(axis=1).sum(), answered.any(axis=0).sum()]


def _majority(scores: np.ndarray) -> list[object]:
    """The pronunciation paper leaves out a clip on which the raters tie."""
    lead = np.nansum(2 * scores[:, np.isfinite(scores).any(axis=0)] - 1, axis=0)
    right, decided = (lead > 0).sum(), np.count_nonzero(lead)
    share = f"{right / decided:.1%} ({right} of {decided})" if decided else NO_VALUE
    return [share, len(lead) - decided]


def _agreement(table: np.ndarray, is_scale: bool) -> str:
    alpha = krippendorff_alpha(table, nominal=not is_scale)
    if np.isnan(alpha):
        return "Agreement is undefined: no trial has two answers, or all answers are the same."
    text = f"Agreement: Krippendorff's α {alpha:.2f} ({'interval' if is_scale else 'nominal'})"
    if not is_scale and not np.isnan(kappa := fleiss_kappa(table)):
        complete = np.isfinite(table).all(axis=0).sum()
        text += f"; Fleiss' κ {kappa:.2f}, on the {complete} trials that every rater answered"
    return f"{text}."


def _raters(key: Key, sheets: Sequence[Sheet]) -> Iterator[str]:
    header = ["Rater", "File", "Answered"]
    rows = [[x.rater, x.path.name, f"{len(x.answers)} of {len(key.trials)}"] for x in sheets]
    if screening := sum(trial.screening for trial in key.trials.values()):
        yield f"A rater is admitted on {key.pass_mark} of {screening} screening trials."
        header += ["Screening", "Admitted"]
        for row, sheet in zip(rows, sheets, strict=True):
            score = screening_score(key, sheet)
            row += [f"{score} of {screening}", "yes" if score >= key.pass_mark else "no"]
    elif key.form == "pronunciation":
        yield "The raters were not screened."
    yield markdown_table(header, rows)
