"""Time and vocode another recipe's phones, of which nothing says which are vowels or voiced."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from espnet_bisinger.audio import mel
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.audio.synthesis import synthesize
from espnet_bisinger.errors import InputError
from espnet_bisinger.voice.beats import Beat, frames_of, rest

HELD, OTHER = "AA", "T"
VOICED_BELOW_HERTZ = 1000
"""A consonant is taken for voiced if its strongest band lies below this."""


def stand_in_beats(
    counts: np.ndarray,
    midi: np.ndarray,
    frames: np.ndarray,
    wanted: np.ndarray,
    audio: AudioSettings,
) -> list[Beat]:
    """An empty rest, then ESPnet's notes. Each holds the phone that would like to be longest.

    `counts` are the notes' numbers of phones; the other arrays have a row for each phone.
    """
    if not midi.any():
        raise InputError("the score has only rests")
    beats = [rest(0, 0, "")]
    for first, count in zip(np.cumsum(counts) - counts, counts, strict=True):
        start, seconds = beats[-1].end, frames[first] / audio.frame_rate
        if midi[first]:
            held = int(wanted[first : first + count].argmax())
            phones = tuple(HELD if at == held else OTHER for at in range(count))
            beats.append(Beat(start, start + seconds, int(midi[first]), phones, held, ""))
        else:
            edges = np.linspace(start, start + seconds, count + 1)
            beats += [rest(edges[at], edges[at + 1], "") for at in range(count)]
    return beats


def vocode(
    features: np.ndarray,
    hertz: np.ndarray,
    beats: Sequence[Beat],
    lengths: np.ndarray,
    audio: AudioSettings,
    rng: np.random.Generator,
) -> np.ndarray:
    """Mel features through the built-in vocoder, at its own hop, as a long one does not fit it."""
    edges = np.cumsum([0, *lengths])
    low = mel.centres(audio)[features.argmax(axis=1)] < VOICED_BELOW_HERTZ
    voiced = frames_of({HELD}, beats, edges) | (frames_of({OTHER}, beats, edges) & low)
    frames = np.column_stack([mel.to_world(features, hertz, voiced, audio), hertz])
    own, count = replace(audio, hop=AudioSettings().hop), len(hertz) * audio.hop
    times, known = np.arange(0, count + own.hop, own.hop), np.arange(0, count, audio.hop)
    frames = np.array([np.interp(times, known, each) for each in frames.T], np.float32).T
    return synthesize(frames[:, :-1], frames[:, -1], own, rng)[:count]
