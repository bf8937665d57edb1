"""One part's measures as written: notes, tempo and dynamic marks and repeat signs, bar by bar."""

import re
from dataclasses import dataclass, field

from espnet_bisinger.errors import InputError
from espnet_bisinger.score import limits
from espnet_bisinger.score.fields import SEMITONES, not_negative, number, positive
from espnet_bisinger.score.marks import join_syllables
from espnet_bisinger.score.musicxml.document import Element
from espnet_bisinger.score.musicxml.dynamics import Mark, read_marks
from espnet_bisinger.score.musicxml.repeats import Signs
from espnet_bisinger.score.musicxml.tempo_marks import TempoMark, read_tempo
from espnet_bisinger.score.musicxml.verses import Syllable, read_lyrics

# Many editors export a jump as printed words alone, without the <sound> that would play it.
_JUMP_WORDS = {
    "dacapo": re.compile(r"^(d\.? ?c\b|da capo)"),
    "dalsegno": re.compile(r"^(d\.? ?s\b|dal segno)"),
    "tocoda": re.compile(r"^(to|al|alla) coda\b"),
    "coda": re.compile(r"^\W*coda\W*$"),
    "fine": re.compile(r"^fine\W*$"),
}


@dataclass(slots=True)
class Chord:
    """Notes of one voice that start together, in beats from the bar line.

    A rest has no pitches, and a grace note no length.
    """

    start: float
    length: float
    voice: str
    staff: str
    cue: bool
    pitches: list[int] = field(default_factory=list)
    tied_onward: set[int] = field(default_factory=set)
    tied_back: set[int] = field(default_factory=set)
    lyrics: dict[str, Syllable] = field(default_factory=dict)


@dataclass(slots=True)
class Bar:
    place: str
    metre: float = 4.0
    filled: float = 0.0
    chords: list[Chord] = field(default_factory=list)
    tempos: dict[float, TempoMark] = field(default_factory=dict)
    dynamics: list[Mark] = field(default_factory=list)
    signs: Signs = field(default_factory=Signs)


def read_bars(measures: list[Element]) -> list[Bar]:
    limits.BARS.check(len(measures))
    reader = _PartReader()
    return [reader.bar(measure, count) for count, measure in enumerate(measures, 1)]


class _PartReader:
    """Holds what stays in force from one measure to the next."""

    def __init__(self) -> None:
        self.divisions = 1.0
        self.metre = 4.0
        self.transposition = 0
        self.ending: frozenset[int] = frozenset()

    def bar(self, measure: Element, count: int) -> Bar:
        bar = Bar(f"bar {measure.get('number') or count}")
        bar.signs.ending = self.ending
        beat = 0.0
        for element in measure:
            bar.dynamics += [(beat, name) for name in read_marks(element)]
            match element.tag:
                case "note":
                    beat += self._note(element, bar, beat)
                case "backup":
                    beat = max(0.0, beat - self._shift(element, bar))
                case "forward":
                    beat += self._shift(element, bar)
                case "attributes":
                    self._attributes(element, bar.place)
                case "direction" | "sound":
                    self._tempo(element, bar, beat)
                    _read_jumps(element, bar, beat)
                case "barline":
                    self._barline(element, bar)
                    _read_jumps(element, bar, beat)
            bar.filled = max(bar.filled, beat)
        bar.metre = self.metre
        bar.chords.sort(key=lambda chord: round(chord.start, 6))
        return bar

    def _shift(self, element: Element, bar: Bar) -> float:
        return not_negative(element.findtext("duration"), "a duration", bar.place) / self.divisions

    def _note(self, note: Element, bar: Bar, beat: float) -> float:
        """Add a note to the bar, and return the beats by which it moves the position on."""
        children = {child.tag: child for child in note}
        advance = 0.0
        if "chord" not in children or not bar.chords:
            if "rest" in children:
                advance = self._shift(note, bar)
            elif "grace" not in children:
                duration = positive(note.findtext("duration"), "a note's duration", bar.place)
                advance = duration / self.divisions
            voice, staff = note.findtext("voice", "1").strip(), note.findtext("staff", "1").strip()
            bar.chords.append(Chord(beat, advance, voice, staff, "cue" in children))
        chord = bar.chords[-1]
        if "rest" not in children:
            midi = _pitch(note, bar.place) + self.transposition
            chord.pitches.append(midi)
            ties = {tie.get("type") for tie in note.iter("tie", "tied")}
            if ties & {"start", "continue"}:
                chord.tied_onward.add(midi)
            if ties & {"stop", "continue"}:
                chord.tied_back.add(midi)
        for line, syllable in read_lyrics(note).items():
            if (other := chord.lyrics.get(line)) and other.text != syllable.text:
                syllable = syllable._replace(text=join_syllables([other.text, syllable.text]))
            chord.lyrics[line] = syllable
        return advance

    def _attributes(self, attributes: Element, place: str) -> None:
        if (divisions := attributes.findtext("divisions")) is not None:
            self.divisions = positive(divisions, "divisions", place)
        if (beats := attributes.findtext("time/beats")) is not None:
            count = sum(positive(term, "the time signature", place) for term in beats.split("+"))
            unit = positive(attributes.findtext("time/beat-type"), "the beat type", place)
            self.metre = 4 * count / unit
        if (transpose := attributes.find("transpose")) is not None:
            semitones = number(transpose.findtext("chromatic", "0"), "the transposition", place)
            octaves = number(transpose.findtext("octave-change", "0"), "the transposition", place)
            self.transposition = round(semitones + 12 * octaves)

    def _tempo(self, direction: Element, bar: Bar, beat: float) -> None:
        if (mark := read_tempo(direction, bar.place)) is None:
            return
        # A direction's offset moves only the print, unless it says otherwise.
        for offset in direction.xpath("offset[@sound='yes'] | descendant-or-self::sound/offset"):
            beat = max(0.0, beat + number(offset.text, "an offset", bar.place) / self.divisions)
        bar.tempos[beat] = mark

    def _barline(self, barline: Element, bar: Bar) -> None:
        for ending in barline.iterfind("ending"):
            if ending.get("type") == "start":
                passes = _passes(ending.get("number", "")) or _passes(ending.text or "")
                self.ending = bar.signs.ending = passes
            else:
                self.ending = frozenset()
        for repeat in barline.iterfind("repeat"):
            if repeat.get("direction") == "forward":
                at_end = barline.get("location") == "right"
                bar.signs.marks.add("forward-after" if at_end else "forward")
            else:
                times = not_negative(repeat.get("times", "2"), "the repeat count", bar.place)
                limits.PASSES.check(times, bar.place)
                bar.signs.times = round(times)
                self.ending = frozenset()


def _pitch(note: Element, place: str) -> int:
    if (unpitched := note.find("unpitched")) is not None:
        step = unpitched.findtext("display-step", "B")
        octave = unpitched.findtext("display-octave", "4")
    else:
        step, octave = note.findtext("pitch/step", ""), note.findtext("pitch/octave")
    if (semitone := SEMITONES.get(step.strip().upper())) is None:
        raise InputError(f"{place}: a note's step must be a letter from A to G, not {step!r}")
    alter = number(note.findtext("pitch/alter") or 0, "a note's alteration", place)
    return round(12 * (number(octave, "a note's octave", place) + 1) + semitone + alter)


def _passes(text: str) -> frozenset[int]:
    """The passes that take an ending marked `1`, `1, 2` or `1.-3.`."""
    spans = re.findall(r"(\d{1,3})(?:\.? ?[-–] ?(\d{1,3}))?", text)
    return frozenset(n for first, last in spans for n in range(int(first), int(last or first) + 1))


def _read_jumps(element: Element, bar: Bar, beat: float) -> None:
    played = {
        name: value
        for sound in element.iter("sound")
        for name in ("segno", "forward-repeat", *_JUMP_WORDS)
        if (value := sound.get(name, "no")) != "no"
    }
    words = "".join(words.text or "" for words in element.iter("words")).strip().lower()
    printed = {name for name, pattern in _JUMP_WORDS.items() if pattern.search(words)}
    # A sign printed beside "D.S." or "To Coda" is part of that instruction, not its target.
    marks = set(played) or printed or {sign.tag for sign in element.iter("segno", "coda")}
    if marks == {"coda"} and not played and beat > 0:
        marks = {"coda-after"}
    bar.signs.marks |= {mark.removesuffix("-repeat") for mark in marks}
    bar.signs.labels |= played
