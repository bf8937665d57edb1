"""A direction's tempo: the one set for playback, or else the printed metronome mark."""

import re
from itertools import takewhile
from typing import NamedTuple

from espnet_bisinger.score.fields import positive
from espnet_bisinger.score.musicxml.document import Element

_BEAT_UNITS = {
    name: 16 / 2**index
    for index, name in enumerate("long breve whole half quarter eighth 16th 32nd 64th".split())
}


class TempoMark(NamedTuple):
    """Quarter notes a minute or, for a mark such as quarter = half, a factor on the last tempo."""

    value: float
    relative: bool = False

    def after(self, tempo: float) -> float:
        return self.value * tempo if self.relative else self.value


def read_tempo(direction: Element, place: str) -> TempoMark | None:
    for sound in direction.iter("sound"):
        if tempo := sound.get("tempo"):
            return TempoMark(positive(tempo, "the tempo", place))
    for mark in direction.iter("metronome"):
        units = [_beats(unit) for unit in mark.iterfind("beat-unit")]
        # The rate is free text, such as "c. 60" or "60-66".
        rate = re.search(r"-?\d+(\.\d+)?", mark.findtext("per-minute", ""))
        if len(units) == 1 and all(units) and rate:
            return TempoMark(units[0] * positive(rate[0], "the tempo", place))
        if len(units) == 2 and all(units):
            return TempoMark(units[1] / units[0], relative=True)
    return None


def _beats(unit: Element) -> float:
    dots = takewhile(lambda sibling: sibling.tag == "beat-unit-dot", unit.itersiblings())
    return _BEAT_UNITS.get((unit.text or "").strip(), 0) * (2 - 0.5 ** len(list(dots)))
