"""WORLD features: for each frame, log power on mel-spaced bands, aperiodicity and voicing."""

import numpy as np

from espnet_bisinger.audio.settings import AudioSettings

FFT_SIZE = 1024
POWER_FLOOR = 1e-9
"""Silence is -90 dB: lower values are inaudible and would dominate the loss."""
APERIODICITY_HERTZ = np.array([3000.0, 6000.0, 9000.0])
"""Where D4C measures. Aperiodicity is stored in dB, and carried on through unvoiced frames."""

ENVELOPE = slice(0, -1 - len(APERIODICITY_HERTZ))
APERIODICITY = slice(ENVELOPE.stop, -1)
VOICING = -1


def band_hertz(settings: AudioSettings) -> np.ndarray:
    return 700 * np.expm1(np.linspace(0, np.log1p(settings.rate / 2 / 700), settings.bands))


def bin_hertz(settings: AudioSettings) -> np.ndarray:
    return np.fft.rfftfreq(FFT_SIZE, 1 / settings.rate)


def interpolation(source: np.ndarray, target: np.ndarray) -> np.ndarray:
    """The (source, target) matrix that interpolates values given at `source`."""
    return np.array([np.interp(target, source, row) for row in np.eye(len(source))], np.float32)


def log_power(features: np.ndarray, settings: AudioSettings) -> np.ndarray:
    """The natural log of each frame's mean square."""
    widths = np.gradient(band_hertz(settings))
    return np.log(np.exp(features[:, ENVELOPE]) @ (widths / widths.sum()))


def between(rows: np.ndarray, places: np.ndarray) -> np.ndarray:
    """Rows at fractional places."""
    places = places.clip(0, len(rows) - 1)
    before, share = places.astype(int), (places % 1).astype(np.float32)[..., None]
    return (1 - share) * rows[before] + share * rows[np.minimum(before + 1, len(rows) - 1)]
