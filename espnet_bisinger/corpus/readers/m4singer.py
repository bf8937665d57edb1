"""M4Singer (Zhang et al., 2022): `meta.json`, and a folder `SINGER#SONG` of phrases per take."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from espnet_bisinger.corpus.item import Item, Script
from espnet_bisinger.corpus.readers.fields import script_by_phone
from espnet_bisinger.corpus.tables import read_corpus_text
from espnet_bisinger.errors import InputError
from espnet_bisinger.score.fields import load_json, number, of_kind


def read(path: Path) -> Iterator[Item]:
    meta = path / "meta.json"
    data = read_corpus_text(meta).encode()
    try:
        entries = of_kind(list, load_json(data), "the content", "the top level")
    except InputError as error:
        raise InputError(f"{meta}: {error}") from error
    folders = {_unescaped(folder.name): folder for folder in path.iterdir()}
    for count, entry in enumerate(entries, 1):
        place = f"{meta}, entry {count}"
        fields = of_kind(dict, entry, "an entry", place)
        name = of_kind(str, fields.get("item_name"), "item_name", place)
        take, _, phrase = name.rpartition("#")
        singer, _, song = take.partition("#")
        audio = folders.get(take, path / take) / f"{phrase}.wav"
        yield Item(name, audio, singer, song, True, partial(_script, fields))


def _unescaped(name: str) -> str:
    """Some unzip programs write 燕 as #U71d5."""
    return re.sub("#U([0-9a-f]{4})", lambda match: chr(int(match[1], 16)), name)


def _script(fields: dict) -> Script:
    phones, lengths, notes, slurs = (
        of_kind(list, fields.get(key), key, "meta.json")
        for key in ("phs", "ph_dur", "notes", "is_slur")
    )
    numbers = [round(number(note, "a note", "meta.json")) for note in notes]
    return script_by_phone(list(map(str, phones)), lengths, numbers, slurs)
