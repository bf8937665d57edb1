"""Kaldi-style tables: one `key value` line for each key, sorted."""

import io
from collections.abc import Mapping
from pathlib import Path

from espnet_bisinger.errors import InputError
from espnet_bisinger.files import read_text

MOST_BYTES = 200_000_000


def read_corpus_text(path: Path) -> str:
    """Any text file of a corpus, with its line ends made plain."""
    return io.StringIO(read_text(path, MOST_BYTES), newline=None).read()


def write_table(path: Path, rows: Mapping[str, object]) -> None:
    path.write_text("".join(f"{key} {rows[key]}\n" for key in sorted(rows)), encoding="utf-8")


def read_table(path: Path) -> dict[str, str]:
    rows = {}
    for number, line in enumerate(read_corpus_text(path).splitlines(), 1):
        fields = line.strip().split(maxsplit=1)
        if len(fields) == 1 or (fields and fields[0] in rows):
            raise InputError(f"{path}, line {number}: {fields[0]} is repeated or has no value")
        if fields:
            rows[fields[0]] = fields[1]
    return rows
