"""Written bars played through in order, with one tempo map for all parts."""

from collections import ChainMap
from dataclasses import replace
from functools import reduce
from itertools import accumulate, zip_longest
from operator import or_

from espnet_bisinger.errors import InputError
from espnet_bisinger.score import limits
from espnet_bisinger.score.fields import positive
from espnet_bisinger.score.musicxml.bars import Bar
from espnet_bisinger.score.musicxml.dynamics import loudness
from espnet_bisinger.score.musicxml.repeats import playing_order
from espnet_bisinger.score.musicxml.verses import lines_in_order
from espnet_bisinger.score.musicxml.voices import PlayedBar, sung_parts
from espnet_bisinger.score.sheet import DEFAULT_TEMPO, Sheet, summarise


def perform(parts: list[tuple[str, list[Bar]]], verse: int | None) -> Sheet:
    # Editors often write tempo marks and jumps in one part only, so all parts are pooled.
    columns = [list(filter(None, bars)) for bars in zip_longest(*(bars for _, bars in parts))]
    _check_verse(columns, verse)
    order, lost = playing_order([reduce(or_, (bar.signs for bar in bars)) for bars in columns])
    sizes = [sum(len(c.pitches) or 1 for bar in bars for c in bar.chords) for bars in columns]
    limits.NOTES.check(sum(sizes[index] for index, _ in order))
    # A pickup is as long as its notes; only a bar with nothing in it takes the time signature.
    lengths = [max(bar.filled for bar in bars) or bars[0].metre for bars in columns]
    starts = list(accumulate((lengths[index] for index, _ in order), initial=0.0))
    route = [(index, start, turn) for (index, turn), start in zip(order, starts, strict=False)]
    sung = []
    for name, bars in parts:
        played = [
            PlayedBar(bars[index], start, verse or turn)
            for index, start, turn in route
            if index < len(bars)
        ]
        limits.NOTES.check(sum(len(bar.dynamics) for bar, _, _ in played))
        curve = loudness(
            [(at + beat, mark) for bar, at, _ in played for beat, mark in bar.dynamics]
        )
        sung += [replace(part, dynamics=curve) for part in sung_parts(name, bars, played)]
    places = [columns[index][0].place for index in lost]
    notices = summarise("a jump has no segno or coda to go to, and is not taken", places)
    return Sheet(sung, _tempos(columns, route), starts[-1], notices)


def _check_verse(columns: list[list[Bar]], verse: int | None) -> None:
    lines = lines_in_order(chord.lyrics for bars in columns for bar in bars for chord in bar.chords)
    limits.VERSES.check(len(lines))
    if lines and verse not in (None, 1) and str(verse) not in lines:
        raise InputError(f"no verse {verse}; the lyric lines are {', '.join(lines)}")


def _tempos(columns: list[list[Bar]], route: list[tuple[int, float, int]]) -> dict[float, float]:
    on_entry, written = [], []
    tempo = DEFAULT_TEMPO
    for bars in columns:
        on_entry.append(tempo)
        changes = {}
        for beat, mark in sorted(ChainMap(*(bar.tempos for bar in bars)).items()):
            changes[beat] = tempo = positive(mark.after(tempo), "the tempo", bars[0].place)
        written.append(changes)
    limits.NOTES.check(sum(len(written[index]) for index, _, _ in route))
    tempos: dict[float, float] = {}
    previous = -1
    for index, start, _ in route:
        # A jump back returns to the tempo of that place, not the one it left at.
        if index <= previous and tempos:
            tempos[start] = on_entry[index]
        tempos |= {start + beat: tempo for beat, tempo in written[index].items()}
        previous = index
    return tempos
