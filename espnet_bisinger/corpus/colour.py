"""The tone of a singing voice, given to stretched speech."""

import numpy as np

from espnet_bisinger.audio import world
from espnet_bisinger.corpus.speech import SPEECH_SETTINGS

RING = {350: -0.35, 1000: 0.85, 3800: 1.1, 6000: -0.35, 9000: -1.55}
"""Log power added at these hertz: women who sing are 3 to 7 dB brighter than our speech."""
CLEANER_DECIBELS = 5
"""Sung vowels have about this much less noise than spoken ones."""
JAW_OPENS_FROM_HERTZ = 230
JAW_POWER = 0.3
"""Singers raise their first formant with a high note, or no harmonic would sound it."""
JAW_SHARE = {600: 1, 2500: 0.25}
"""How much of that rise reaches each frequency."""


def sung_colour(features: np.ndarray, hertz: np.ndarray) -> np.ndarray:
    """WORLD features with their voiced frames brighter, cleaner, and more open on high notes."""
    bands, voiced = world.band_hertz(SPEECH_SETTINGS), features[:, world.VOICING, None]
    rise = np.maximum(hertz[:, None] / JAW_OPENS_FROM_HERTZ, 1) ** JAW_POWER - 1
    read_at = bands / (1 + voiced * rise * _curve(JAW_SHARE, bands))
    opened = map(np.interp, read_at, [bands] * len(hertz), features[:, world.ENVELOPE])
    sung = features.copy()
    sung[:, world.ENVELOPE] = np.array(list(opened)) + voiced * _curve(RING, bands)
    sung[:, world.APERIODICITY] -= CLEANER_DECIBELS
    return sung


def _curve(points: dict[int, float], hertz: np.ndarray) -> np.ndarray:
    return np.interp(hertz, list(points), list(points.values()))
