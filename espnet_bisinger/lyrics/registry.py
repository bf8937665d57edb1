"""A user's list of words and their readings (self-distillation paper, section 3)."""

import logging
import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from espnet_bisinger.errors import InputError
from espnet_bisinger.lyrics import kana
from espnet_bisinger.lyrics.languages import READERS
from espnet_bisinger.lyrics.registry_file import read_rows
from espnet_bisinger.lyrics.tokens import normalised

logger = logging.getLogger(__name__)

LONGEST_SURFACE, LONGEST_READING = 100, 400

_FAULTS: dict[str, Callable[[str, str], str | None]] = {
    **{code: language.fault for code, language in READERS.items()},
    "ja": kana.fault,
}
# A space counts only where it parts two words, or two numbers.
_SPACED = "a-z\u00df-\u052f\u1e00-\u1fff"
_IDLE_SPACE = re.compile(f" (?!(?<=[{_SPACED}] )[{_SPACED}]|(?<=[0-9] )[0-9])")

_Row = tuple[int, str, str, str]
"""An `Entry` as a plain tuple, which is much quicker to make and which Python's GC passes over."""


class Entry(NamedTuple):
    line: int
    surface: str
    language: str
    reading: str


class Registry:
    """Entries are found by their key, which is their `folded` surface."""

    def __init__(self, path: Path, by_language: dict[str, dict[str, _Row]]) -> None:
        self.path = path
        self._by_language = by_language
        self.keys: frozenset[str] = frozenset().union(*by_language.values())
        self.lengths = sorted(set(map(len, self.keys)))

    def entries(self, key: str) -> list[Entry]:
        """At most one in each language, in the order of the file."""
        return sorted(Entry(*rows[key]) for rows in self._by_language.values() if key in rows)

    def __iter__(self) -> Iterator[Entry]:
        rows = (row for own in self._by_language.values() for row in own.values())
        return map(Entry._make, sorted(rows))

    @property
    def size(self) -> int:
        return sum(map(len, self._by_language.values()))

    def __reduce__(self) -> tuple[Any, ...]:
        # Every task of a corpus names the registry, and a worker should read it only once.
        return _read_in_worker, (self.path.absolute(),)


def read_registry(path: str | Path) -> Registry:
    """Lines of surface, language and reading. The first bad entry is refused."""
    rows = list(read_rows(Path(path)))
    if not rows:
        logger.warning("%s: the registry has no entries", path)
    keys = folded("\n".join([row[1] for row in rows]) + "\n.").split("\n")
    by_language: dict[str, dict[str, _Row]] = {language: {} for language in _FAULTS}
    for key, row in zip(keys, rows, strict=False):
        if cause := _add(by_language, key, row):
            raise InputError(f"{path}, line {row[0]}: {row[1][:40]!r}: {cause}")
    return Registry(Path(path), by_language)


def folded(text: str) -> str:
    """The form in which surfaces and texts are compared: letter case and hyphens do not count."""
    plain = normalised(text).casefold().replace("-", "").replace("\t", " ")
    return _IDLE_SPACE.sub("", re.sub("  +", " ", plain))


def _add(by_language: dict[str, dict[str, _Row]], key: str, row: _Row) -> str | None:
    """Return what is wrong with the row, if anything."""
    _, surface, language, reading = row
    if not (key and reading):
        return "an entry is a surface, a language and a reading, with tabs between them"
    if language not in _FAULTS:
        return f"unknown language {language[:20]!r}: choose from {', '.join(_FAULTS)}"
    if len(surface) > LONGEST_SURFACE or len(reading) > LONGEST_READING:
        return f"a surface may have {LONGEST_SURFACE} characters, and a reading {LONGEST_READING}"
    if cause := _FAULTS[language](key, reading):
        return f"cannot be read as {reading[:40]!r}: {cause}"
    line, _, _, earlier = by_language[language].setdefault(key, row)
    return None if earlier == reading else f"line {line} already reads it as {earlier!r}"


@cache
def _read_in_worker(path: Path) -> Registry:
    return read_registry(path)
