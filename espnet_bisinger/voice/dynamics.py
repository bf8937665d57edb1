"""Follow a score's dynamics. A softer voice is darker, as well as quieter."""

from collections.abc import Sequence

import numpy as np

CHANGE_SECONDS = 0.06
"""A sudden change is made over this long, ending on the beat."""
BRIGHTNESS = 0.4
"""Decibels that the upper harmonics move by, beyond each one that the fundamental does."""
WARM_HERTZ = 1500


def with_dynamics(
    samples: np.ndarray, start: float, rate: int, dynamics: Sequence[tuple[float, float]]
) -> np.ndarray:
    """`samples` begin `start` seconds into the score."""
    if not dynamics:
        return samples
    steps = np.arange(0, len(samples) + rate, round(CHANGE_SECONDS * rate / 6))
    ahead = start + steps[:, None] / rate + np.linspace(0, CHANGE_SECONDS, 7)
    decibels = np.interp(ahead, *np.transpose(dynamics)).mean(axis=1)
    gain = np.interp(np.arange(len(samples)), steps, 10 ** (decibels / 20)).astype(np.float32)
    smoothing = np.hanning(rate // WARM_HERTZ | 1).astype(np.float32)
    warm = np.convolve(samples, smoothing / smoothing.sum(), "same")
    return gain * (warm + (samples - warm) * gain**BRIGHTNESS)
