"""Dynamic marks and hairpins, as a curve of loudness."""

import math
import re

from espnet_bisinger.score.musicxml.document import Element

STEP = 3.0
"""Decibels from one mark to the next, and of a hairpin that leads to none. mf is 0."""
LEVELS = {
    name: STEP * steps for steps, name in enumerate("pppp ppp pp p mp mf f ff fff ffff".split(), -5)
}
ACCENTS = {
    **dict.fromkeys("sf sfz sffz fz rf rfz".split(), ""),
    **{"fp": "p", "sfp": "p", "sfzp": "p", "sfpp": "pp"},
}
"""Each with the level that it falls to, if that is not the one before."""
HAIRPINS = {"crescendo": STEP, "diminuendo": -STEP}
ACCENT_BEATS = 0.5
OPEN_HAIRPIN_BEATS = 16.0
"""The longest that "cresc." lasts, when no mark ends it."""
NEAR_BEATS = 1.0

_WORDS = {"crescendo": re.compile(r"\bcresc"), "diminuendo": re.compile(r"\b(dim\b|dimin|decr)")}
Mark = tuple[float, str]


def read_marks(element: Element) -> list[str]:
    """The names of the marks in a direction, or on a note."""
    if element.tag != "direction" and element.find("notations") is None:
        return []  # Most notes, and searching each would slow a long score.
    words = "".join(words.text or "" for words in element.iter("words")).lower()
    return [
        *(mark.tag for marks in element.iter("dynamics") for mark in marks if _rank(mark.tag)),
        *(kind for wedge in element.iter("wedge") if _rank(kind := wedge.get("type"))),
        *(name for name, pattern in _WORDS.items() if pattern.search(words)),
    ]


def loudness(marks: list[Mark]) -> list[tuple[float, float]]:
    """Beats and decibels, to be joined by straight lines."""
    marks = sorted(set(marks), key=lambda mark: (mark[0], _rank(mark[1]), mark[1]))
    curve, level = [], 0.0
    for at, (beat, name) in enumerate(marks):
        following = marks[at + 1 : at + 3]
        until = following[0][0] if following else math.inf
        curve.append((beat, level))
        if name in LEVELS:
            level = LEVELS[name]
            curve.append((beat, level))
        elif name in HAIRPINS:
            closed = following and following[0][1] == "stop"
            end = until if closed else min(until, beat + OPEN_HAIRPIN_BEATS)
            level = _goal(level, HAIRPINS[name], end, following)
            curve.append((end, level))
        elif name in ACCENTS:
            curve.append((beat, max(level + STEP, LEVELS["f"])))
            level = LEVELS.get(ACCENTS[name], level)
            curve.append((min(until, beat + ACCENT_BEATS), level))
    return curve


def _goal(level: float, step: float, end: float, following: list[Mark]) -> float:
    """The mark at a hairpin's end, unless that turns back (subito)."""
    for beat, name in following:
        if name in LEVELS and beat <= end + NEAR_BEATS and (LEVELS[name] - level) * step > 0:
            return LEVELS[name]
    return min(max(level + step, min(LEVELS.values())), max(LEVELS.values()))


def _rank(name: str) -> int:
    """The order of marks on one beat; 0 for any other mark."""
    kinds = ({"stop"}, LEVELS, ACCENTS, HAIRPINS)
    return next((rank for rank, names in enumerate(kinds, 1) if name in names), 0)
