"""Opencpop (Wang et al., 2022): `segments/transcriptions.txt` beside `segments/wavs/`."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from espnet_bisinger.corpus.item import Item, Script
from espnet_bisinger.corpus.readers.fields import note_number, script_by_phone
from espnet_bisinger.corpus.tables import read_corpus_text
from espnet_bisinger.errors import InputError

FIELDS = 7
SONG_DIGITS = 4


def read(path: Path) -> Iterator[Item]:
    folder = path / "segments" if (path / "segments").is_dir() else path
    for line in filter(str.strip, read_corpus_text(folder / "transcriptions.txt").splitlines()):
        fields = line.split("|")
        name = fields[0].strip()
        audio = folder / "wavs" / f"{name}.wav"
        yield Item(name, audio, "", name[:SONG_DIGITS], True, partial(_script, fields))


def _script(fields: Sequence[str]) -> Script:
    if len(fields) != FIELDS:
        raise InputError(f"its line has {len(fields)} fields, not {FIELDS}")
    phones, notes, _, lengths, slurs = (field.split() for field in fields[2:])
    numbers = [note_number(name, "the notes") for name in notes]
    return script_by_phone(phones, lengths, numbers, slurs)
