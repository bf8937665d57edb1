"""Sum up lines' figures by language and by singer, as rows of text."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from espnet_bisinger.evaluation.intervals import Interval, bootstrap, paired_difference
from espnet_bisinger.evaluation.lines import MIXED
from espnet_bisinger.evaluation.results import MEASURES, LineResult
from espnet_bisinger.markup import NO_VALUE, markdown_table, markdown_text

LANGUAGE_NAMES = {"en": "English", "zh": "Mandarin", "id": "Indonesian", MIXED: "Mixed"}
FEWEST_TO_JUDGE = 6
"""Fewer lines all lean one way by chance over 5% of the time, and a bootstrap cannot tell."""

Lines = Sequence[LineResult]
Grouping = Callable[[Lines], dict[str, Lines]]


@dataclass(frozen=True)
class Table:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]

    def markdown(self) -> str:
        return f"## {markdown_text(self.title)}\n\n{markdown_table(self.header, self.rows)}"


def by_language(lines: Lines) -> dict[str, Lines]:
    groups = _grouped(lines, lambda line: LANGUAGE_NAMES.get(line.language, line.language))
    return groups | {"All": lines}


def by_singer(lines: Lines) -> dict[str, Lines]:
    return _grouped(lines, lambda line: line.singer)


GROUPINGS: dict[str, Grouping] = {"Language": by_language, "Singer": by_singer}


def _grouped(lines: Lines, name_of: Callable[[LineResult], str]) -> dict[str, Lines]:
    names = sorted(set(map(name_of, lines)) - {""})
    return {name: [line for line in lines if name_of(line) == name] for name in names}


def measured(lines: Lines) -> list[str]:
    return [key for key in MEASURES if any(key in line.figures for line in lines)]


def titles(keys: Iterable[str]) -> list[str]:
    return [MEASURES[key].title for key in keys]


def mean(lines: Lines, key: str) -> Interval | None:
    figures = [line.figures[key] for line in lines if key in line.figures]
    return bootstrap(*np.transpose(figures)) if figures else None


def mean_cells(lines: Lines, keys: Iterable[str]) -> list[str]:
    means = {key: mean(lines, key) for key in keys}
    return [format(each, MEASURES[key].style) if each else NO_VALUE for key, each in means.items()]


def difference_cell(lines: Lines, others: Mapping[tuple, LineResult], key: str) -> str:
    """These lines minus those of `others` with the same task, judged if the interval allows."""
    pairs = [
        (line.figures[key].value, *others[line.task].figures[key])
        for line in lines
        if key in line.figures and line.task in others and key in others[line.task].figures
    ]
    if not pairs:
        return NO_VALUE
    difference, measure = paired_difference(*np.transpose(pairs)), MEASURES[key]
    cell = format(difference, f"+{measure.style}")
    if len(pairs) < FEWEST_TO_JUDGE or not difference.excludes_zero:
        return cell
    return f"{cell} {'better' if (difference.mean < 0) == measure.lower_is_better else 'worse'}"
