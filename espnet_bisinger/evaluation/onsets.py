"""How near each vowel starts to its note, from the audio and the score alone."""

from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.ndimage import gaussian_filter1d

from espnet_bisinger.lyrics import SungNote
from espnet_bisinger.lyrics.phones import VOWELS

STEP, WINDOW, SMOOTHING = 0.005, 0.025, 0.015
VOWEL_BAND = (500, 3000)
"""Hertz: above a nasal's murmur, and below most of a fricative's noise."""
REACH = 0.15
"""Seconds on either side of a note's start in which its vowel is looked for."""
QUIETEST_RISE = 0.02
"""Of the line's steepest. With nothing steeper in reach, no vowel starts there."""
VOWEL_LIKE = VOWELS | {"L", "R", "W", "Y"}
"""A vowel grows out of these with no edge to find."""
SHORTEST_REST = 0.1


def marked_onsets(notes: Sequence[SungNote]) -> np.ndarray:
    """For each note that starts a syllable: its start, and whether its vowel has a clear edge."""
    onsets, last_phone, last_end = [], "", -np.inf
    for sung in notes:
        if sung.syllables:
            first_vowel = next((at for at, p in enumerate(sung.phones) if p in VOWELS), None)
            before = "" if sung.note.start - last_end >= SHORTEST_REST else last_phone
            clear = (
                first_vowel is not None and (before, *sung.phones)[first_vowel] not in VOWEL_LIKE
            )
            onsets.append((sung.note.start, clear))
        last_phone, last_end = sung.phones[-1], sung.note.end
    return np.array(onsets, [("start", float), ("clear", bool)])


def onset_delays(samples: np.ndarray, rate: int, onsets: np.ndarray) -> np.ndarray:
    """Seconds from each clear onset to the steepest rise in loudness; `REACH` if there is none."""
    rise = _loudness_rise(samples, rate)
    # A neighbour's vowel must not be taken for this one.
    room = np.minimum(np.diff(onsets["start"], prepend=-np.inf, append=np.inf) / 2, REACH)
    delays = []
    for index in np.flatnonzero(onsets["clear"]):
        start = onsets["start"][index]
        first = max(round((start - room[index]) / STEP), 0)
        near = rise[first : round((start + room[index + 1]) / STEP) + 1]
        found = near.max(initial=0) > QUIETEST_RISE * rise.max()
        delays.append((first + near.argmax()) * STEP - start if found else REACH)
    return np.array(delays)


def _loudness_rise(samples: np.ndarray, rate: int) -> np.ndarray:
    """`rate` is a multiple of 200 Hz."""
    width = round(WINDOW * rate)
    frames = sliding_window_view(np.pad(samples, width // 2), width)[:: round(STEP * rate)]
    low, high = (round(hertz * WINDOW) for hertz in VOWEL_BAND)
    power = np.square(np.abs(np.fft.rfft(frames * np.hanning(width))[:, low:high])).sum(axis=1)
    # In decibels, a stop's burst out of silence would be a steeper rise than the vowel after it.
    return gaussian_filter1d(power**0.25, SMOOTHING / STEP, order=1, mode="constant")
