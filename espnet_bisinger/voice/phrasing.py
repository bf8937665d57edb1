"""The rise and fall of a phrase's level, by rule: pseudo-singing has none to learn from."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from espnet_bisinger.audio.pitch import to_midi
from espnet_bisinger.lyrics.phones import SUSTAINED
from espnet_bisinger.voice.beats import Beat
from espnet_bisinger.voice.contour import drift

DECIBELS_PER_SEMITONE, MOST_FOR_PITCH = 0.4, 3
"""A singer is louder on the higher notes of a phrase."""
SWELL_SECONDS, SWELL_DECIBELS = (0.4, 1.5), (0, 2.5)
"""How far the middle of a note of these lengths rises above its ends."""
RELEASE = (0.3, 6)
"""The seconds and decibels of the fade into a rest: slight, so that consonants are still heard."""
TAPER = (0.4, 18)
"""The same, where a phrase ends on a sustained sound. Real singers let that die away."""
RELEASE_SHARE = 0.4
"""The most of a note before a rest that its release may take."""
DRIFT_DECIBELS = 0.7


def phrasing(
    beats: Sequence[Beat], times: np.ndarray, hertz: np.ndarray, rng: np.random.Generator
) -> np.ndarray:
    """Decibels at each of `times`, where the pitch is `hertz`."""
    notes = [(beat.start, beat.end) for beat in beats if not beat.is_rest]
    starts, ends = np.array(notes).T
    note = np.maximum(np.searchsorted(starts, times, "right") - 1, 0)
    seconds = (ends - starts)[note]
    arch = np.sin(np.pi * ((times - starts[note]) / seconds).clip(0, 1)) ** 2
    swell = np.interp(seconds, SWELL_SECONDS, SWELL_DECIBELS) * arch
    midi = to_midi(hertz)
    height = (DECIBELS_PER_SEMITONE * (midi - midi.mean())).clip(-MOST_FOR_PITCH, MOST_FOR_PITCH)
    return swell + height + DRIFT_DECIBELS * drift(times, rng) - _releases(beats, times)


def _releases(beats: Sequence[Beat], times: np.ndarray) -> np.ndarray:
    """Fade into each rest, and be back at full strength for the next note."""
    knots = [(times[0], 0.0)]
    for last, rest in pairwise(beats):
        if rest.is_rest:
            tapers = rest is beats[-1] and last.phones[-1] in SUSTAINED
            longest, decibels = TAPER if tapers else RELEASE
            seconds, depth = min(longest, RELEASE_SHARE * (last.end - last.start)), decibels**0.5
            middle = (rest.start + rest.end) / 2
            knots += [(last.end - seconds, 0), (last.end, depth), (middle, depth), (rest.end, 0)]
    return np.interp(times, *np.transpose(knots)) ** 2
