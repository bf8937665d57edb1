"""Find where a registry's entries apply to a text, and why they do not elsewhere."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from espnet_bisinger.lyrics.languages import READERS
from espnet_bisinger.lyrics.registry import Entry, Registry, folded
from espnet_bisinger.lyrics.tokens import HAN

_QUOTES = ("", "'")


@dataclass(frozen=True, slots=True)
class Unit:
    """A word or morpheme, which would be read in `language`, and the spaces and marks `after` it.

    `as_suffix` is its reading if it attaches to the unit before.
    """

    text: str
    after: str
    where: str
    language: str
    is_tagged: bool = False
    follows_pause: bool = False
    as_suffix: str = ""


@dataclass(frozen=True, slots=True)
class Outcome:
    """What became of an entry at one place. If it fired, `units` are to be read as `reading`."""

    entry: Entry
    where: str
    fired: bool
    reason: str
    units: range = range(0)
    reading: str = ""

    @property
    def verdict(self) -> str:
        entry = f"registry line {self.entry.line}, {self.entry.surface!r}"
        return f"{entry}, {'fired' if self.fired else 'did not fire'}: {self.reason}"

    def __str__(self) -> str:
        return f"{self.where}: {self.verdict}"


def route(units: Sequence[Unit], registry: Registry, languages: Collection[str]) -> list[Outcome]:
    """In the order of the text. `languages` are those that the voice can say.

    An entry that does not fire is recorded once for each reason.
    """
    text = _Text(units)
    taken: dict[int, Entry] = {}
    outcomes = []
    for start, end, key in sorted(text.find(registry), key=lambda at: (at[0] - at[1], at[0])):
        covered, before, after = text.cover(start, end)
        if not covered:
            continue
        own = units[covered[0]]
        for entry in sorted(registry.entries(key), key=lambda each: each.language != own.language):
            reading = _reading(entry, key, after) if before in _QUOTES else None
            if reading is None and taken.get(covered[0]) == entry:
                continue  # the second half of anak-anak
            if reading is None:
                reason = f"it is only part of {text.whole(covered)!r}"
            else:
                reason = _obstacle(entry, covered, units, taken, languages)
            if reason or reading is None:
                outcomes.append((start, Outcome(entry, own.where, False, reason)))
            else:
                taken |= dict.fromkeys(covered, entry)
                reason = _matched(text.whole(covered), after.strip("'"))
                outcomes.append((start, Outcome(entry, own.where, True, reason, covered, reading)))
    outcomes.sort(key=lambda pair: pair[0])
    distinct: dict[object, Outcome] = {}
    for start, outcome in outcomes:
        if outcome.fired:
            distinct[start] = _with_suffixes(outcome, units, taken)
        else:
            distinct.setdefault((outcome.entry, outcome.reason.partition("'")[0]), outcome)
    return list(distinct.values())


class _Text:
    """The units as one `folded` string."""

    def __init__(self, units: Sequence[Unit]) -> None:
        self._units = units
        self._own = [folded(unit.text) for unit in units]
        joined = []
        for own, unit, following in zip(self._own, units, [*self._own[1:], ""], strict=False):
            both = folded(own + unit.after.replace("\n", " ") + following)
            joined.append(own + both[len(own) : len(both) - len(following)])
        self._text = "".join(joined)
        self._starts = list(accumulate(map(len, joined), initial=0))[:-1]
        self._ends = [start + len(own) for start, own in zip(self._starts, self._own, strict=True)]

    def find(self, registry: Registry) -> Iterator[tuple[int, int, str]]:
        """Start, end and key of every occurrence of a surface, inside words too."""
        text, simplified = self._text, self._simplified()
        for length in registry.lengths:
            for start in range(len(text) - length + 1):
                end = start + length
                if (key := text[start:end]) in registry.keys or (
                    simplified and (key := simplified[start:end]) in registry.keys
                ):
                    yield start, end, key

    def cover(self, start: int, end: int) -> tuple[range, str, str]:
        """The units that a stretch touches, and what they have before and after it."""
        covered = range(bisect_right(self._ends, start), bisect_left(self._starts, end))
        if not covered:
            return covered, "", ""
        first, last = self._starts[covered[0]], self._ends[covered[-1]]
        return covered, self._text[first:start], self._text[end:last]

    def whole(self, covered: range) -> str:
        return self._text[self._starts[covered[0]] : self._ends[covered[-1]]]

    def _simplified(self) -> str:
        """Traditional characters also match an entry in simplified ones."""
        if not any(unit.language == "zh" and re.match(HAN, unit.text) for unit in self._units):
            return ""
        from espnet_bisinger.lyrics.polyphones import simplified  # slow to import

        return simplified(self._text)


def _reading(entry: Entry, stem: str, suffix: str) -> str | None:
    if suffix in _QUOTES:
        return entry.reading
    language = READERS.get(entry.language)
    return language.with_suffix(entry.reading, stem, suffix) if language else None


def _obstacle(
    entry: Entry,
    covered: range,
    units: Sequence[Unit],
    taken: dict[int, Entry],
    languages: Collection[str],
) -> str:
    if any(units[at].is_tagged for at in covered):
        return "an inline tag overrides it"
    if rival := next((taken[at] for at in covered if at in taken), None):
        return f"line {rival.line}, {rival.surface!r}, takes precedence"
    if entry.language not in languages:
        return f"its language is {entry.language}, and only {', '.join(languages)} can be read here"
    if any(units[at].follows_pause for at in covered[1:]):
        return "a pause divides it"
    return ""


def _matched(text: str, suffix: str) -> str:
    return f"it matches {text!r}" + (f", with the suffix {suffix!r}" if suffix else "")


def _with_suffixes(outcome: Outcome, units: Sequence[Unit], taken: Collection[int]) -> Outcome:
    """Absorb the suffixes that the front end gives as units of their own."""
    first, end = outcome.units.start, outcome.units.stop
    while end < len(units) and units[end].as_suffix and end not in taken:
        end += 1
    suffixes = units[outcome.units.stop : end]
    if not suffixes:
        return outcome
    return replace(
        outcome,
        reason=_matched(
            *("".join(unit.text for unit in run) for run in (units[first:end], suffixes))
        ),
        units=range(first, end),
        reading=outcome.reading + "".join(unit.as_suffix for unit in suffixes),
    )
