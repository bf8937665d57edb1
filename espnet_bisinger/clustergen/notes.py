"""Sung beats as phones, each with its note and the notes on either side."""

from collections.abc import Sequence

import numpy as np

from espnet_bisinger.clustergen.model import STATES, Phones, whole_frames
from espnet_bisinger.clustergen.trajectories import smoothed
from espnet_bisinger.lyrics.phones import LANGUAGES, VOWELS
from espnet_bisinger.voice.beats import Beat

WIDTH = 14
STEP_SECONDS = 0.04
"""The written pitch takes twice this long to change, so that what the trees add has no jumps."""


def sung_phones(beats: Sequence[Beat], singer: int, style: int) -> Phones:
    rows = []
    for at, beat in enumerate(beats):
        before, after = beats[max(at - 1, 0)], beats[min(at + 1, len(beats) - 1)]
        steps = [
            beat.midi - each.midi if beat.midi and each.midi else 0 for each in (before, after)
        ]
        of_beat = [
            *(beat.midi, *steps, beat.slur, after.slur),
            *(each.end - each.start for each in (before, beat, after)),
            *(LANGUAGES.index(beat.language), singer, style),
        ]
        for place in range(len(beat.phones)):
            vowels_before = sum(phone in VOWELS for phone in beat.phones[:place])
            rows.append([place, len(beat.phones) - 1 - place, vowels_before, *of_beat])
    return Phones.of([phone for beat in beats for phone in beat.phones], np.array(rows))


def written_pitch(beats: Sequence[Beat], frames: np.ndarray, frame_rate: float) -> np.ndarray:
    """The score's MIDI number at each of `frames`. The trees learn how a singer departs from it."""
    notes = [beat for beat in beats if not beat.is_rest]
    changes = (np.array([n.end for n in notes[:-1]]) + np.array([n.start for n in notes[1:]])) / 2
    midi = np.array([note.midi for note in notes])[np.searchsorted(changes, frames / frame_rate)]
    return smoothed(midi, round(STEP_SECONDS * frame_rate))


def held_in_the_middle(natural: np.ndarray, totals: np.ndarray) -> np.ndarray:
    """Fit (phones, STATES) lengths to `totals`: all states shrink, but only the middle grows."""
    lengths = natural * np.minimum(totals / natural.sum(axis=1), 1)[:, None]
    lengths[:, STATES // 2] += (totals - lengths.sum(axis=1)).clip(min=0)
    return whole_frames(lengths)
