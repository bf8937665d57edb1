"""The rows of a registry, as an editor or a spreadsheet saves them."""

import csv
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from espnet_bisinger.errors import InputError
from espnet_bisinger.files import read_text
from espnet_bisinger.lyrics.tokens import normalised

MOST_BYTES = 50_000_000
COLUMNS = ("surface", "language", "reading")
_OPENING_ROWS = 10


def read_rows(path: Path) -> Iterator[tuple[int, str, str, str]]:
    """Each entry's line number and `COLUMNS`.

    A header is optional. With one, the columns may be in any order, and among others.
    """
    rows = _cells(path)
    opening = list(islice(rows, _OPENING_ROWS))
    names, first_entry = _header(opening)
    surface, language, reading = map(names.index, COLUMNS)
    width = len(names)
    for line, cells in chain(opening[first_entry:], rows):
        if len(cells) != width:
            if "".join(cells[width:]).strip():
                raise InputError(
                    f"{path}, line {line}: more than {width} columns; to add others, name them "
                    "in a header with surface, language and reading"
                )
            cells += [""] * width
        yield line, cells[surface].strip(), cells[language].strip().lower(), cells[reading].strip()


def _header(opening: Sequence[tuple[int, list[str]]]) -> tuple[Sequence[str], int]:
    """The columns' names, and how many rows they and any title above them take."""
    for at, (_, cells) in enumerate(opening):
        names = [cell.strip().lower() for cell in cells]
        if set(COLUMNS).issubset(names):
            return names, at + 1
        if sum(map(bool, names)) >= len(COLUMNS):  # an entry, not a title
            break
    return COLUMNS, 0


def _cells(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Less blank rows and comments. The first rows decide between tabs, commas and semicolons."""
    lines = normalised(read_text(path, MOST_BYTES)).split("\n")
    numbers = [at for at, line in enumerate(lines, 1) if line.lstrip(' \t,;"')[:1] not in "#"]
    kept = [lines[number - 1] for number in numbers]
    first = "".join(kept[:_OPENING_ROWS])
    separator = "\t" if "\t" in first else max("\t,;", key=first.count)
    reader = csv.reader(kept, delimiter=separator, skipinitialspace=True)
    for count, number in enumerate(numbers, 1):
        try:
            cells = next(reader)
        except csv.Error as error:
            raise InputError(
                f"{path}, line {number}: a cell is too long, or a quote is open"
            ) from error
        if reader.line_num > count:
            raise InputError(f"{path}, line {number}: a quotation mark is not closed")
        yield number, cells
