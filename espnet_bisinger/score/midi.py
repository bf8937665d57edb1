"""Standard MIDI and karaoke files: tracks into notes, tempo changes and timed text."""

import io
import math
import statistics
from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise

import mido

from espnet_bisinger.errors import InputError
from espnet_bisinger.score import limits
from espnet_bisinger.score.fields import positive
from espnet_bisinger.score.karaoke import Words, is_karaoke, lay_words, melody_of, syllables
from espnet_bisinger.score.legacy_text import decode_lyrics
from espnet_bisinger.score.marks import tidy
from espnet_bisinger.score.score import Note
from espnet_bisinger.score.sheet import Part, Sheet, summarise

MOST_DECIBELS = 15
_DRUM_CHANNEL = 9

_Track = list[tuple[float, mido.Message]]


def read(data: bytes) -> Sheet:
    tracks = _tracks(data)
    bars = _Bars(tracks)
    voices = [
        (index, part) for index, track in enumerate(tracks) for part in _channels(track, bars)
    ]
    limits.PARTS.check(len(voices))
    limits.NOTES.check(sum(len(part.notes) for _, part in voices))
    parts = [part for _, part in voices]
    words, notices = _words(tracks, "lyrics")
    has_lyric_events = bool(words)
    if not has_lyric_events:
        words, notices = _words(tracks, "text")
    for track, events in words.items():
        own = [number for number, (index, _) in enumerate(voices) if index == track]
        free = {n: parts[n].notes for n in own or range(len(parts)) if not parts[n].texted}
        sung = syllables(events)
        if not free:
            notices.append(f"the text of track {track + 1} has no notes left to be sung on")
            continue
        number = melody_of(sung, free)
        if has_lyric_events or is_karaoke(events, free[number]):
            parts[number] = lay_words(sung, parts[number])
    tempos = {
        beat: 60e6 / positive(message.tempo, "the tempo", bars.place(beat))
        for track in tracks
        for beat, message in track
        if message.type == "set_tempo"
    }
    end = max((beat for track in tracks for beat, _ in track[-1:]), default=0.0)
    return Sheet(parts, tempos, end, notices if any(part.texted for part in parts) else [])


def _tracks(data: bytes) -> list[_Track]:
    limits.MIDI_BYTES.check(len(data))
    try:
        # Latin-1 maps bytes to characters one to one, so the lyrics' own encoding survives.
        file = mido.MidiFile(file=io.BytesIO(data), charset="latin1", clip=True)
    except (EOFError, OSError, ValueError, LookupError, mido.KeySignatureError) as error:
        raise InputError(f"not a readable MIDI file: {str(error) or 'it is cut short'}") from error
    if file.type == 2 and len(file.tracks) > 1:
        raise InputError("a type 2 MIDI file holds several songs; save one as type 0 or 1")
    if file.ticks_per_beat <= 0:
        raise InputError("the MIDI file is not timed in beats; export it without SMPTE timing")
    return [
        [
            (tick / file.ticks_per_beat, message)
            for tick, message in zip(accumulate(m.time for m in track), track, strict=True)
        ]
        for track in file.tracks
    ]


class _Bars:
    """Names the bar of a beat, from the file's time signatures."""

    def __init__(self, tracks: list[_Track]) -> None:
        self._lengths = {0.0: 4.0} | {
            beat: 4 * message.numerator / message.denominator
            for track in tracks
            for beat, message in track
            if message.type == "time_signature" and message.numerator
        }
        self._beats = sorted(self._lengths)
        self._numbers = [1]
        for start, end in zip(self._beats, self._beats[1:], strict=False):
            self._numbers.append(self._numbers[-1] - int((start - end) // self._lengths[start]))

    def place(self, beat: float) -> str:
        index = bisect_right(self._beats, beat) - 1
        start = self._beats[index]
        return f"bar {self._numbers[index] + int((beat - start) // self._lengths[start])}"


def _channels(track: _Track, bars: _Bars) -> list[Part]:
    """One part for each channel that the track plays on, drums aside."""
    notes = defaultdict(list)
    for channel, start, end, pitch in _keystrokes(track):
        notes[channel].append(Note(start, end, pitch, "", bars.place(start)))
    names = [message.name for _, message in track if message.type == "track_name"]
    name = tidy("".join(decode_lyrics([text.encode("latin1") for text in names[:1]])[0]))
    # Some editors give the tenth singer the drum channel; lyric events on the track tell.
    if len(notes) > 1 or not any(message.type == "lyrics" for _, message in track):
        notes.pop(_DRUM_CHANNEL, None)
    parts = []
    for channel, played in sorted(notes.items()):
        sounding = sorted((n for n in played if n.end > n.start), key=lambda note: note.start)
        empty = [note.place for note in played if note.end == note.start]
        notices = summarise("notes without length are left out", empty)
        part = Part(name, sounding, notices, _loudness(track, channel))
        if len(notes) > 1:
            part = replace(part, name=f"{name} channel {channel + 1}".strip())
        parts.append(part)
    return [part for part in parts if part.notes]


def _loudness(track: _Track, channel: int) -> list[tuple[float, float]]:
    """Each note's velocity in decibels from the part's usual one, if they differ at all."""
    struck = {
        beat: message.velocity
        for beat, message in track
        if message.type == "note_on" and message.velocity and message.channel == channel
    }
    usual = statistics.median(struck.values())
    levels = [20 * math.log10(velocity / usual) for velocity in struck.values()]
    levels = [min(max(level, -MOST_DECIBELS), MOST_DECIBELS) for level in levels]
    return [
        (beat, level)
        for beat, change in zip(struck, pairwise([levels[0], *levels]), strict=True)
        for level in change
        if change[0] != change[1]
    ]


def _keystrokes(track: _Track) -> Iterator[tuple[int, float, float, int]]:
    """Each note's channel, start, end and pitch. A release ends the oldest note of its key."""
    down: dict[tuple[int, int], deque[float]] = defaultdict(deque)
    for beat, message in track:
        if message.type == "note_on" and message.velocity:
            down[message.channel, message.note].append(beat)
        elif message.type in ("note_on", "note_off") and down[message.channel, message.note]:
            yield message.channel, down[message.channel, message.note].popleft(), beat, message.note
    for (channel, pitch), starts in down.items():
        for start in starts:
            yield channel, start, track[-1][0], pitch


def _words(tracks: list[_Track], kind: str) -> tuple[dict[int, Words], list[str]]:
    """The events of one kind by track, without the `@` lines of a karaoke header."""
    events = [
        (index, beat, message.text.encode("latin1"))
        for index, track in enumerate(tracks)
        for beat, message in track
        if message.type == kind and not message.text.startswith("@")
    ]
    limits.NOTES.check(len(events))
    texts, notices = decode_lyrics([text for _, _, text in events])
    words = defaultdict(list)
    for (index, beat, _), text in zip(events, texts, strict=True):
        words[index].append((beat, text))
    limits.PARTS.check(len(words))
    return {index: line for index, line in words.items() if syllables(line)}, notices
