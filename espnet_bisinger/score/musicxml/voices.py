"""From a part's voices to the lines that singers sing, with ties merged and graces timed."""

import math
from collections import defaultdict
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from espnet_bisinger.score import limits
from espnet_bisinger.score.musicxml.bars import Bar, Chord
from espnet_bisinger.score.musicxml.verses import Syllable, choose_syllables, lines_in_order
from espnet_bisinger.score.score import Note
from espnet_bisinger.score.sheet import SAME_TIME, Part, summarise

GRACE_BEATS = 0.25


class PlayedBar(NamedTuple):
    bar: Bar
    start: float
    verse: int


class _Event(NamedTuple):
    """A chord where it is played, with the syllable of that pass."""

    chord: Chord
    start: float
    end: float
    place: str
    syllable: Syllable | None


def sung_parts(name: str, written: list[Bar], played: list[PlayedBar]) -> list[Part]:
    """One part for each voice that has words of its own, or for the first voice if none has."""
    singers = _singers(written)
    texted = {voice for voices in singers for voice in voices}
    wordless = [event for event in _events(played, _voices(written) - texted) if _sounds(event)]
    return [
        _part(f"{name} voice {voices[0]}".strip() if count else name, voices, played, wordless)
        for count, voices in enumerate(singers)
    ]


def _voices(bars: list[Bar]) -> set[str]:
    return {chord.voice for bar in bars for chord in bar.chords if chord.pitches}


def _singers(bars: list[Bar]) -> list[list[str]]:
    """Group the texted voices. Voices that never have words at once are one singer's."""
    voices = sorted(_voices(bars), key=lambda voice: voice.zfill(4))
    limits.PARTS.check(len(voices))
    moments: dict[str, set[tuple[int, float, str]]] = defaultdict(set)
    for index, bar in enumerate(bars):
        for chord in bar.chords:
            moments[chord.voice] |= {(index, round(chord.start, 6), line) for line in chord.lyrics}
    texted = [voice for voice in voices if moments[voice]] or voices[:1] or ["1"]
    # An ossia or a short divisi may be the first voice, but must not displace the tune.
    most = max(len(moments[voice]) for voice in texted)
    texted.sort(key=lambda voice: 2 * len(moments[voice]) < most)
    singers, taken = [texted[:1]], moments[texted[0]]
    for voice in texted[1:]:
        if taken.isdisjoint(moments[voice]):
            singers[0].append(voice)
            taken |= moments[voice]
        else:
            singers.append([voice])
    return singers


def _events(played: list[PlayedBar], voices: set[str]) -> list[_Event]:
    events = []
    for verse, bars in groupby(played, lambda bar: bar.verse):
        chords = [(c, bar, at) for bar, at, _ in bars for c in bar.chords if c.voice in voices]
        syllables = choose_syllables([chord.lyrics for chord, _, _ in chords], verse)
        events += [
            _Event(chord, at + chord.start, at + chord.start + chord.length, bar.place, syllable)
            for (chord, bar, at), syllable in zip(chords, syllables, strict=True)
        ]
    return events


def _sounds(event: _Event) -> bool:
    return bool(event.chord.pitches and event.chord.length and not event.chord.cue)


def _part(name: str, voices: list[str], played: list[PlayedBar], wordless: list[_Event]) -> Part:
    events = _events(played, set(voices))
    pitched = [event for event in events if event.chord.pitches]
    audible = [event for event in pitched if event.syllable or _sounds(event)]
    line, passed_over = _follow_words(audible, voices[0])
    spans = {_span(event) for event in line}
    divisi = {_span(event): event.chord.pitches for event in wordless if _span(event) in spans}
    passed_over += [event for event in wordless if _span(event) not in spans]

    sung_lines = {event.syllable.line for event in line if event.syllable}
    unsung = [x for x in lines_in_order(e.chord.lyrics for e in events) if x not in sung_lines]
    notices = [
        *summarise(
            "grace and cue notes without a lyric are left out",
            [event.place for event in pitched if not (event.syllable or _sounds(event))],
        ),
        *summarise(
            "a lyric under a rest is not sung",
            [event.place for event in events if event.syllable and not event.chord.pitches],
        ),
        *summarise(
            "notes of another voice, without lyrics, are left out",
            [event.place for event in passed_over],
        ),
    ]
    if unsung:
        notices.append(f"lyric lines not sung: {', '.join(unsung)} (--verse chooses a verse)")
    return Part(name, _notes(_time_graces(line), divisi), notices)


def _span(event: _Event) -> tuple[str, float, float]:
    return event.chord.staff, round(event.start, 6), round(event.end, 6)


def _follow_words(events: list[_Event], main: str) -> tuple[list[_Event], list[_Event]]:
    """Split events into those sung and not: the singer goes with the words from voice to voice."""
    sung: list[_Event] = []
    passed_over = []
    worded = {round(event.start, 6) for event in events if event.syllable}
    voice, busy_until = main, 0.0
    for event in events:
        is_free = event.start > busy_until - SAME_TIME
        carries_on = event.chord.voice == voice or (event.chord.voice == main and is_free)
        # The note that a texted grace leads into starts with it, in the same voice.
        after_grace = bool(sung) and not sung[-1].chord.length and event.chord.voice == voice
        if event.syllable or after_grace or (carries_on and round(event.start, 6) not in worded):
            sung.append(event)
            voice, busy_until = event.chord.voice, event.end
        else:
            passed_over.append(event)
    return sung, passed_over


def _time_graces(events: list[_Event]) -> list[_Event]:
    """Texted grace notes start on the beat, and take at most half of the note that follows."""
    timed = list(events)
    for start, group in groupby(range(len(events)), lambda index: round(events[index].start, 6)):
        graces = [index for index in group if not events[index].chord.length]
        if not graces:
            continue
        after = graces[-1] + 1
        main = events[after] if after < len(events) else None
        room = (main.end - start) / 2 if main else math.inf
        step = min(GRACE_BEATS, room / len(graces))
        for count, index in enumerate(graces):
            begin = events[index].start + count * step
            timed[index] = events[index]._replace(start=begin, end=begin + step)
        if main:
            timed[after] = main._replace(start=max(main.start, timed[graces[-1]].end))
    return timed


def _notes(events: list[_Event], divisi: dict[tuple[str, float, float], list[int]]) -> list[Note]:
    notes: list[Note] = []
    latest: dict[int, tuple[int, bool]] = {}
    for event in events:
        chord = event.chord
        lyric = event.syllable.text if event.syllable else ""
        for midi in dict.fromkeys(chord.pitches + divisi.get(_span(event), [])):
            index, tied_onward = latest.get(midi, (-1, False))
            touches = index >= 0 and abs(notes[index].end - event.start) < SAME_TIME
            # A tie under a new syllable belongs to another verse.
            if touches and not lyric and (tied_onward or midi in chord.tied_back):
                notes[index] = replace(notes[index], end=event.end)
            else:
                index = len(notes)
                notes.append(Note(event.start, event.end, midi, lyric, event.place))
            latest[midi] = index, midi in chord.tied_onward
    return notes
