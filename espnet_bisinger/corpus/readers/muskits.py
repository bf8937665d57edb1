"""An ESPnet singing data directory: `wav.scp` and `label`, and any of the optional tables."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import accumulate
from pathlib import Path

from espnet_bisinger.corpus.datadir import read_score_rows
from espnet_bisinger.corpus.item import Item, Script
from espnet_bisinger.corpus.labels import Label, labelled_script, main_language
from espnet_bisinger.corpus.readers.fields import same_length, songs_of
from espnet_bisinger.corpus.tables import read_table
from espnet_bisinger.errors import InputError
from espnet_bisinger.score.fields import not_negative

OPTIONAL = ("segments", "utt2spk", "utt2style", "languages", "score.scp")


def read(path: Path) -> Iterator[Item]:
    audio, labels = read_table(path / "wav.scp"), read_table(path / "label")
    tables = {name: read_table(path / name) for name in OPTIONAL if (path / name).exists()}
    names = tables.get("segments", audio)
    language = main_language(phone for label in labels.values() for phone in label.split()[2::3])
    songs = songs_of(names)
    for name in names:
        row = {table: rows[name] for table, rows in tables.items() if name in rows}
        recording, span, singer = name, None, row.get("utt2spk", "")
        song = songs[name]
        if "segments" in row:
            recording, span = _segment(row["segments"], f"{path / 'segments'}, {name}")
            song = recording.casefold()
        song = re.sub(rf"^{re.escape(singer.casefold())}[_#-]", "", song)
        script = partial(_script, path, labels.get(name, ""), row, language, span)
        sung = row.get("utt2style") != "speech"
        source = _located(audio.get(recording, recording), path)
        yield Item(name, source, singer, song, sung, script, span)


def _segment(row: str, place: str) -> tuple[str, tuple[float, float]]:
    recording, *times = row.split()
    seconds = [not_negative(time, "a time", place) for time in times]
    if len(seconds) != 2 or seconds[0] >= seconds[1]:
        raise InputError(f"{place}: expected a recording, a start and a later end")
    return recording, (seconds[0], seconds[1])


def _located(written: str, path: Path) -> Path:
    """ESPnet's paths are relative to the recipe, which is some way above its data directory."""
    return next(
        filter(Path.exists, (root / written for root in (path, *path.parents))), path / written
    )


def _script(
    path: Path, label: str, row: Mapping[str, str], language: str, span: tuple[float, float] | None
) -> Script:
    fields = label.split()
    starts, ends = ([not_negative(t, "a time", "label") for t in fields[at::3]] for at in (0, 1))
    phones = fields[2::3]
    same_length(starts=starts, ends=ends, phones=phones)
    if "languages" in row:
        same_length(phones=phones, languages=(languages := row["languages"].split()))
        phones = [f"{own}/{phone}" for own, phone in zip(languages, phones, strict=True)]
    # Recipes count a segment's times either from its own start or from its recording's.
    zero = span[0] if span and starts and starts[0] >= span[0] - 0.01 else 0.0
    labels = [
        Label(max(start - zero, 0), end - zero, phone)
        for start, end, phone in zip(starts, ends, phones, strict=True)
    ]
    notes = read_score_rows(_located(row["score.scp"], path)) if "score.scp" in row else []
    *firsts, count = accumulate((len(note.phones) for note in notes), initial=0)
    syllable_starts = []
    if count == len(labels):
        for first, note in zip(firsts, notes, strict=True):
            if note.slur:
                labels[first] = replace(labels[first], slur=True)
            else:
                syllable_starts.append(labels[first].start)
    zero = zero if notes and notes[0].start >= zero - 0.01 else 0.0
    spans = [(max(note.start - zero, 0), note.end - zero, note.midi) for note in notes]
    return labelled_script(labels, language, spans, syllable_starts)
