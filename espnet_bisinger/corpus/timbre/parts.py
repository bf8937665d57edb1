"""Voice parts, and the transposition between them."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from espnet_bisinger.corpus.utterance import Utterance
from espnet_bisinger.errors import InputError

CENTRES = {"bass": 50, "baritone": 54, "tenor": 58, "alto": 63, "soprano": 68}
"""The MIDI number around which each part sings."""
PARTS = tuple(CENTRES)
SHIFTS = (
    (0, 4, 8, 12, 12),
    (-4, 0, 4, 8, 8),
    (-8, -4, 0, 4, 8),
    (-12, -8, -4, 0, 4),
    (-12, -8, -8, -4, 0),
)
"""The paper's Table 3: semitones from the row's part to the column's."""


def semitones_between(source: str, target: str) -> int:
    return SHIFTS[PARTS.index(source)][PARTS.index(target)]


def voice_part(singer: str, utterances: Sequence[Utterance], given: Mapping[str, str]) -> str:
    """The part that is given, or else the one in a name such as Alto-1, or else the notes'."""
    if singer in given:
        if given[singer].lower() not in PARTS:
            raise InputError(
                f"the voice part of {singer} is {given[singer]!r}, not one of {', '.join(PARTS)}"
            )
        return given[singer].lower()
    named = set(re.findall("[a-z]+", singer.lower())) & set(PARTS)
    return named.pop() if len(named) == 1 else _nearest_part(singer, utterances)


def _nearest_part(singer: str, utterances: Sequence[Utterance]) -> str:
    notes = [beat for each in utterances for beat in each.beats if not beat.is_rest]
    if not notes:
        raise InputError(f"{singer} has no notes to tell a voice part from; give the part")
    pitches, seconds = [note.midi for note in notes], [note.end - note.start for note in notes]
    median = np.quantile(pitches, 0.5, weights=seconds, method="inverted_cdf")
    return min(PARTS, key=lambda part: abs(CENTRES[part] - median))
