"""Follow a score's dynamics. A softer voice is darker, as well as quieter."""

from collections.abc import Sequence

import numpy as np

CHANGE_SECONDS = 0.06
"""A sudden change is made over this long, ending on the beat."""
BRIGHTNESS = 0.4
"""Decibels that the upper harmonics move by, beyond each one that the fundamental does."""
WARM_HERTZ = 1500
BLOCK_SAMPLES = 2**16


def with_dynamics(
    samples: np.ndarray, start: float, rate: int, dynamics: Sequence[tuple[float, float]]
) -> np.ndarray:
    """`samples` begin `start` seconds into the score."""
    if not dynamics:
        return samples
    step = round(CHANGE_SECONDS * rate / 6)
    times = start + np.arange(0, len(samples) + rate, step) / rate
    ahead = times[:, None] + np.linspace(0, CHANGE_SECONDS, 7)
    return at_levels(samples, np.interp(ahead, *np.transpose(dynamics)).mean(axis=1), step, rate)


def at_levels(samples: np.ndarray, decibels: np.ndarray, step: int, rate: int) -> np.ndarray:
    """`decibels` has a value for every `step` samples."""
    places, gains = step * np.arange(len(decibels), dtype=float), 10 ** (decibels / 20)
    smoothing = np.hanning(rate // WARM_HERTZ | 1).astype(np.float32)
    shaped = np.convolve(samples, smoothing / smoothing.sum(), "same")
    for start in range(0, len(samples), BLOCK_SAMPLES):  # A phrase may last an hour.
        block = slice(start, start + BLOCK_SAMPLES)
        warm = shaped[block]
        gain = np.interp(start + np.arange(len(warm)), places, gains).astype(np.float32)
        shaped[block] = gain * (warm + (samples[block] - warm) * gain**BRIGHTNESS)
    return shaped
