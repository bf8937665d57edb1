"""DiffSinger datasets: `transcriptions.csv` beside `wavs/`. Several may share a parent folder."""

import csv
import io
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from espnet_bisinger.corpus.item import Item, Script
from espnet_bisinger.corpus.labels import Label, labelled_script, main_language
from espnet_bisinger.corpus.readers.fields import (
    end_to_end,
    note_number,
    same_length,
    songs_of,
    visible,
)
from espnet_bisinger.corpus.tables import read_corpus_text
from espnet_bisinger.errors import InputError

COLUMNS = ("name", "ph_seq", "ph_dur")


def read(path: Path) -> Iterator[Item]:
    tables = {table: _rows(table) for table in visible(path.rglob("transcriptions.csv"), path)}
    songs = songs_of([row["name"] for rows in tables.values() for row in rows])
    for table, rows in tables.items():
        language = main_language(phone for row in rows for phone in row["ph_seq"].split())
        dataset = table.parent.relative_to(path)
        for row in rows:
            name = row["name"]
            choices = [table.parent / "wavs" / f"{name}{suffix}" for suffix in (".wav", ".flac")]
            audio = next(filter(Path.exists, choices), choices[0])
            script = partial(_script, row, language)
            yield Item(
                str(dataset / name), audio, "-".join(dataset.parts), songs[name], True, script
            )


def _rows(table: Path) -> list[dict[str, str]]:
    text = read_corpus_text(table)
    delimiter = max(",;\t", key=text.count)  # Spreadsheets save with any of them.
    lines = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows = [[cell.strip() for cell in row] for row in lines if "".join(row).strip()]
    header = [name.lower() for name in rows.pop(0)] if rows else []
    if not set(COLUMNS) <= set(header):
        raise InputError(f"{table}: the first line must name the columns {', '.join(COLUMNS)}")
    return [dict.fromkeys(COLUMNS, "") | dict(zip(header, row, strict=False)) for row in rows]


def _script(row: Mapping[str, str], language: str) -> Script:
    phones, spans = row["ph_seq"].split(), end_to_end(row["ph_dur"].split(), "ph_dur")
    same_length(ph_seq=phones, ph_dur=spans)
    labels = [Label(*span, phone) for span, phone in zip(spans, phones, strict=True)]
    names = row.get("note_seq", "").split()
    times = end_to_end(row.get("note_dur", "").split() if names else (), "note_dur")
    same_length(note_seq=names, note_dur=times)
    notes = [(*at, note_number(name, "note_seq")) for at, name in zip(times, names, strict=True)]
    return labelled_script(labels, language, notes)
