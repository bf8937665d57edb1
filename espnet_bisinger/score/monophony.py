"""One note at a time: the top note of a chord, and no overlaps."""

from dataclasses import replace

from espnet_bisinger.score.marks import join_syllables
from espnet_bisinger.score.score import Note
from espnet_bisinger.score.sheet import SAME_TIME, summarise

CHORD_SPREAD = 1 / 16
"""Beats by which the notes of a chord played by hand may start apart."""


def single_line(notes: list[Note]) -> tuple[list[Note], list[str]]:
    """The notes that one singer sings, and notices of what was changed. No lyric is lost."""
    line: list[Note] = []
    chords, overlaps = [], []
    for chord in _chords(notes):
        top = max(chord, key=lambda note: note.midi)
        lyric = join_syllables(dict.fromkeys(note.lyric for note in chord))
        note = replace(top, start=chord[0].start, lyric=lyric)
        hidden = bool(line) and _moves_under(note, line[-1])
        if len(chord) > 1 or hidden:
            chords.append(note.place)
        if hidden:
            continue
        if line and line[-1].end > note.start - SAME_TIME:
            if line[-1].end > note.start + SAME_TIME:
                overlaps.append(note.place)
            line[-1] = replace(line[-1], end=note.start)
        line.append(note)
    return line, [
        *summarise("several notes sound at once; the top note is sung", chords),
        *summarise("notes overlap; the earlier one is cut short", overlaps),
    ]


def _chords(notes: list[Note]) -> list[list[Note]]:
    chords: list[list[Note]] = []
    for note in sorted(notes, key=lambda note: note.start):
        if chords and _struck_together(chords[-1][0], note):
            chords[-1].append(note)
        else:
            chords.append([note])
    return chords


def _struck_together(first: Note, second: Note) -> bool:
    delay = second.start - first.start
    return delay < min(CHORD_SPREAD, first.end - second.start)


def _moves_under(note: Note, held: Note) -> bool:
    return not note.lyric and note.midi < held.midi and note.end < held.end + SAME_TIME
