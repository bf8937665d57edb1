"""A user's list of words and their readings (self-distillation paper, section 3)."""

import csv
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from espnet_bisinger.errors import InputError
from espnet_bisinger.files import read_text
from espnet_bisinger.lyrics import kana
from espnet_bisinger.lyrics.languages import READERS
from espnet_bisinger.lyrics.tokens import normalised

MOST_BYTES = 50_000_000
LONGEST_SURFACE, LONGEST_READING = 100, 400
COLUMNS = ("surface", "language", "reading")

_FAULTS: dict[str, Callable[[str, str], str | None]] = {
    **{code: language.fault for code, language in READERS.items()},
    "ja": kana.fault,
}
# A space counts only where it parts two words, or two numbers.
_SPACED = "a-z\u00df-\u052f\u1e00-\u1fff"
_IDLE_SPACE = re.compile(f" (?!(?<=[{_SPACED}] )[{_SPACED}]|(?<=[0-9] )[0-9])")
_NO_ENTRY = re.compile('[ \t,;"]*(#|$)')


class Entry(NamedTuple):
    line: int
    surface: str
    language: str
    reading: str


@dataclass(frozen=True, eq=False)
class Registry:
    """`entries` are listed under their `folded` surface, one for each language."""

    path: Path
    entries: dict[str, list[Entry]]
    lengths: list[int]

    def __reduce__(self) -> tuple[Any, ...]:
        # Every task of a corpus names the registry, and a worker should read it only once.
        return _read_in_worker, (self.path.absolute(),)


def read_registry(path: str | Path) -> Registry:
    """Lines of surface, language and reading. The first bad entry is refused."""
    path = Path(path)
    listed = _entries(path)
    keys = folded("\n".join(entry.surface for entry in listed)).split("\n")
    entries: dict[str, list[Entry]] = {}
    for key, entry in zip(keys, listed, strict=False):
        namesakes = entries.setdefault(key, [])
        if cause := _fault(entry, key, namesakes):
            raise InputError(f"{path}, line {entry.line}: {entry.surface[:40]!r}: {cause}")
        if not namesakes or all(other.language != entry.language for other in namesakes):
            namesakes.append(entry)
    return Registry(path, entries, sorted(set(map(len, entries))))


@cache
def _read_in_worker(path: Path) -> Registry:
    return read_registry(path)


def folded(text: str) -> str:
    """The form in which surfaces and texts are compared: letter case and hyphens do not count."""
    plain = normalised(text).casefold().replace("-", "")
    return _IDLE_SPACE.sub("", re.sub(r"[ \t]{2,}|\t", " ", plain))


def _fault(entry: Entry, key: str, namesakes: Sequence[Entry]) -> str | None:
    _, surface, language, reading = entry
    if not (key and reading):
        return "an entry is a surface, a language and a reading, with tabs between them"
    if language not in _FAULTS:
        return f"unknown language {language[:20]!r}: choose from {', '.join(_FAULTS)}"
    if len(surface) > LONGEST_SURFACE or len(reading) > LONGEST_READING:
        return f"a surface may have {LONGEST_SURFACE} characters, and a reading {LONGEST_READING}"
    for other in namesakes:
        if other.language == language and other.reading != reading:
            return f"line {other.line} already reads it as {other.reading!r}"
    cause = _FAULTS[language](key, reading)
    return cause and f"cannot be read as {reading[:40]!r}: {cause}"


def _entries(path: Path) -> list[Entry]:
    """A header is optional. With one, the columns may be in any order, and among others."""
    rows = _rows(path)
    names = [cell.strip().lower() for _, cells in rows[:1] for cell in cells]
    has_header = set(COLUMNS).issubset(names)
    surface, language, reading = map((names if has_header else COLUMNS).index, COLUMNS)
    width = len(names if has_header else COLUMNS)
    for line, cells in rows:
        if len(cells) != width:
            if "".join(cells[width:]).strip():
                raise InputError(
                    f"{path}, line {line}: more than {width} columns; to add others, name them "
                    "in a header with surface, language and reading"
                )
            cells += [""] * width
    return [
        Entry(line, cells[surface].strip(), cells[language].strip().lower(), cells[reading].strip())
        for line, cells in rows[has_header:]
    ]


def _rows(path: Path) -> list[tuple[int, list[str]]]:
    """Each row's line number and cells, less blank rows and comments."""
    lines = enumerate(normalised(read_text(path, MOST_BYTES)).split("\n"), 1)
    kept = [(number, line) for number, line in lines if not _NO_ENTRY.match(line)]
    first = kept[0][1] if kept else ""
    reader = csv.reader(
        (line for _, line in kept),
        delimiter="\t" if "\t" in first else max("\t,;", key=first.count),
        skipinitialspace=True,
    )
    rows: list[tuple[int, list[str]]] = []
    try:
        for (number, _), cells in zip(kept, reader, strict=True):
            if reader.line_num > len(rows) + 1:
                raise csv.Error("a quotation mark is not closed on this line")
            rows.append((number, cells))
    except csv.Error as error:
        raise InputError(f"{path}, line {kept[len(rows)][0]}: {error}") from error
    return rows
