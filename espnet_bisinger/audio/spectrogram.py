"""A spectrogram to look at."""

import numpy as np

WINDOW, TOP_HERTZ = 1024, 8000
DECIBELS = (-90, -20)
"""The levels worth telling apart."""


def spectrogram(samples: np.ndarray, rate: int, seconds: np.ndarray) -> np.ndarray:
    """(bins, times) decibels. With a window for each pixel, a long sound costs no more."""
    centres = (seconds * rate).astype(int)
    frames = samples.take(centres[:, None] + np.arange(WINDOW) - WINDOW // 2, mode="clip")
    window = np.hanning(WINDOW)
    spectrum = np.abs(np.fft.rfft(frames * window / window.sum()))[:, : TOP_HERTZ * WINDOW // rate]
    return 20 * np.log10(spectrum.T + 1e-9, dtype=np.float32)
