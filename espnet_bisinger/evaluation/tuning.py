"""How near sung audio is to the written notes."""

from collections.abc import Sequence

import numpy as np

from espnet_bisinger.audio.analysis import track_pitch
from espnet_bisinger.audio.pitch import to_midi
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.score import Note

IN_TUNE_CENTS = 50
EDGE_SHARE = 0.2
"""The part at either end of a note that belongs to glides and consonants."""


def cents_off(samples: np.ndarray, rate: int, notes: Sequence[Note]) -> np.ndarray:
    """The distance of each note's median F0 from its pitch; infinite if it has no F0."""
    settings = AudioSettings(rate=rate, hop=rate // 200)
    hertz = track_pitch(samples, settings)
    cents = np.full(len(notes), np.inf)
    for index, note in enumerate(notes):
        edge = EDGE_SHARE * (note.end - note.start)
        middle = hertz[settings.frames(note.start + edge) : settings.frames(note.end - edge) + 1]
        if middle.any():
            cents[index] = 100 * abs(to_midi(np.median(middle[middle > 0])) - note.midi)
    return cents
