"""From a file to a `Score`: pick the reader, choose the part, and time its notes."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from pathlib import Path

from espnet_bisinger.errors import InputError
from espnet_bisinger.score import limits, typed
from espnet_bisinger.score.fields import positive
from espnet_bisinger.score.marks import normalise
from espnet_bisinger.score.monophony import single_line
from espnet_bisinger.score.parts import choose_part
from espnet_bisinger.score.score import Note, Score
from espnet_bisinger.score.sheet import DEFAULT_TEMPO, Part, Sheet
from espnet_bisinger.score.tempo import TempoMap, opening_tempo

logger = logging.getLogger(__name__)

# Modules are named, not imported, so that a run pays only for the format that it reads.
_READERS = {
    ".musicxml": "musicxml",
    ".xml": "musicxml",
    ".mxl": "musicxml",
    ".mid": "midi",
    ".midi": "midi",
    ".kar": "midi",
    ".ust": "ust",
    ".ustx": "ustx",
    ".ds": "diffsinger",
    ".json": "espnet_json",
}
SUFFIXES = tuple(_READERS)


def read_score(
    path: str | os.PathLike[str],
    *,
    part: str | int | None = None,
    verse: int | None = None,
    tempo: float | None = None,
    transpose: int = 0,
) -> Score:
    """Read one part with its lyrics: by name, by number from 1, or the first that has any.

    `verse` is sung on every pass; by default each pass of a repeat takes the next verse.
    `tempo` replaces the opening tempo and scales later ones. `transpose` is in semitones.
    """
    source = str(path)
    with _naming(source) as notices:
        sheet = _load(Path(path), verse)
        _texted_parts(sheet)
        chosen, choice = choose_part(sheet.parts, part)
        if not chosen.texted:
            raise InputError(f"part {part!r} has no lyrics")
        notices += choice
        return _perform(sheet, [chosen], source, tempo, transpose, notices)[0]


def read_parts(
    path: str | os.PathLike[str],
    *,
    verse: int | None = None,
    tempo: float | None = None,
    transpose: int = 0,
) -> list[Score]:
    """Read every part that has lyrics. The scores are equally long."""
    source = str(path)
    with _naming(source) as notices:
        sheet = _load(Path(path), verse)
        return _perform(sheet, _texted_parts(sheet), source, tempo, transpose, notices)


def read_melody(
    path: str | os.PathLike[str],
    *,
    part: str | int | None = None,
    tempo: float | None = None,
    transpose: int = 0,
) -> Score:
    """Read one part's notes, for lyrics that come from elsewhere. Every lyric is empty."""
    source = str(path)
    with _naming(source) as notices:
        sheet = _load(Path(path), None)
        chosen, choice = choose_part(sheet.parts, part)
        if not chosen.notes:
            raise InputError(f"part {part!r} has no notes")
        notices += choice
        return _untexted(_perform(sheet, [chosen], source, tempo, transpose, notices)[0])


def parse_notes(text: str, *, transpose: int = 0, tempo: float | None = None) -> Score:
    """Read typed notes such as `C4:0.5 rest:0.5 Bb3:1`, whose seconds count as 120 bpm."""
    source = "--notes"
    with _naming(source) as notices:
        sheet = _within_limits(typed.read(text))
        return _untexted(_perform(sheet, sheet.parts, source, tempo, transpose, notices)[0])


@contextmanager
def _naming(source: str) -> Iterator[list[str]]:
    """Put the source before an error or, if there is none, before each notice collected."""
    notices: list[str] = []
    try:
        yield notices
    except InputError as error:
        raise InputError(_one_line(f"{source}: {error}")) from error
    for notice in dict.fromkeys(notices):
        logger.warning(_one_line(f"{source}: {notice}"))


def _one_line(message: str) -> str:
    return " ".join(message.splitlines())


def _load(path: Path, verse: int | None) -> Sheet:
    data = _contents(path)
    name = _READERS.get(path.suffix.lower())
    if name is None:
        raise InputError(f"not a known score format; use one of {' '.join(SUFFIXES)}")
    reader = import_module(f"{__package__}.{name}")
    if name == "musicxml":
        return _within_limits(reader.read(data, verse))
    if verse not in (None, 1):
        raise InputError(f"no verse {verse}; this format holds one verse")
    return _within_limits(reader.read(data))


def _contents(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES.most + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from error
    limits.FILE_BYTES.check(len(data))
    if not data:
        raise InputError("the file is empty")
    return data


def _within_limits(sheet: Sheet) -> Sheet:
    limits.PARTS.check(len(sheet.parts))
    limits.NOTES.check(count := sum(len(part.notes) for part in sheet.parts))
    if not count:
        raise InputError("the score has no notes")
    return sheet


def _texted_parts(sheet: Sheet) -> list[Part]:
    if parts := [part for part in sheet.parts if part.texted]:
        return parts
    raise InputError("the score has no lyrics")


def _perform(
    sheet: Sheet,
    parts: list[Part],
    source: str,
    tempo: float | None,
    transpose: int,
    notices: list[str],
) -> list[Score]:
    if tempo is not None:
        positive(tempo, "the tempo", "--tempo")
    elif opening_tempo(sheet) is None:
        notices.append(f"no opening tempo mark; using {DEFAULT_TEMPO:g} bpm (--tempo sets another)")
    notices += sheet.notices
    clock = TempoMap(sheet, tempo)
    last_beat = max(note.end for part in sheet.parts for note in part.notes)
    seconds = clock.seconds(max(sheet.beats, last_beat))
    scores = []
    for part in parts:
        line, changes = single_line(part.notes)
        label = f"{part.name}: " if len(parts) > 1 and part.name else ""
        notices += [label + notice for notice in part.notices + changes]
        lyrics = normalise(note.lyric for note in line)
        notes = tuple(
            _timed(note, lyric, clock, transpose) for note, lyric in zip(line, lyrics, strict=True)
        )
        dynamics = tuple((clock.seconds(beat), level) for beat, level in part.dynamics)
        scores.append(Score(notes, seconds, source, part.name, dynamics))
    limits.SECONDS.check(seconds)
    return scores


def _timed(note: Note, lyric: str, clock: TempoMap, transpose: int) -> Note:
    start, end, midi = clock.seconds(note.start), clock.seconds(note.end), note.midi + transpose
    limits.SECONDS.check(end, note.place)
    if end <= start:
        raise InputError(f"{note.place}: the note has no length")
    if not 0 <= midi <= 127:
        cause = f" after transposing by {transpose}" if transpose else ""
        raise InputError(f"{note.place}: pitch {midi} is outside MIDI 0-127{cause}")
    return Note(start, end, midi, lyric, note.place)


def _untexted(score: Score) -> Score:
    return replace(score, notes=tuple(replace(note, lyric="") for note in score.notes))
