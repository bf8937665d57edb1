"""From samples to F0 and features. Needs the `recipe` extra."""

import warnings
from dataclasses import dataclass

import numpy as np
import parselmouth

from espnet_bisinger.audio import mel, world
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.errors import InputError

with warnings.catch_warnings(action="ignore"):  # pyworld imports the deprecated pkg_resources.
    import pyworld

PITCH_RANGE = (60.0, 1200.0)


@dataclass(frozen=True)
class Frames:
    """`features` is (frames, width). `hertz` is carried on through unvoiced frames."""

    features: np.ndarray
    hertz: np.ndarray


def track_pitch(
    samples: np.ndarray, settings: AudioSettings, limits: tuple[float, float] = PITCH_RANGE
) -> np.ndarray:
    """Praat's F0 at every whole hop, 0 where unvoiced."""
    step = 1 / settings.frame_rate
    pitch = parselmouth.Sound(samples, settings.rate).to_pitch(step, *limits)
    nearest = np.arange(len(samples) // settings.hop) - round(pitch.x1 / step)
    return np.pad(pitch.selected_array["frequency"], 1).take(nearest + 1, mode="clip")


def analyse(samples: np.ndarray, settings: AudioSettings) -> Frames:
    hertz = track_pitch(samples, settings)
    voiced = hertz > 0
    if not voiced.any():
        raise InputError("the audio has no voiced sound")
    if settings.features == "mel":
        features = mel.log_mel(samples, settings)[: len(hertz)]
    else:
        features = _world_features(samples, hertz, settings)
    return Frames(features.astype(np.float32), bridge(hertz, voiced).astype(np.float32))


def _world_features(samples: np.ndarray, hertz: np.ndarray, settings: AudioSettings) -> np.ndarray:
    source = (samples, hertz, np.arange(len(hertz)) / settings.frame_rate, settings.rate)
    bins, voiced = world.bin_hertz(settings), hertz > 0
    power = pyworld.cheaptrick(*source, fft_size=world.FFT_SIZE) + world.POWER_FLOOR
    envelope = np.log(power) @ _band_means(settings)
    # With no threshold D4C leaves the voicing decision to Praat.
    noise = pyworld.d4c(*source, threshold=0.0, fft_size=world.FFT_SIZE)
    decibels = 20 * np.log10(noise) @ world.interpolation(bins, world.APERIODICITY_HERTZ)
    return np.column_stack([envelope, *(bridge(band, voiced) for band in decibels.T), voiced])


def _band_means(settings: AudioSettings) -> np.ndarray:
    """The least-squares inverse of the interpolation that synthesis applies to the bands."""
    spread = world.interpolation(world.band_hertz(settings), world.bin_hertz(settings))
    return np.linalg.solve(spread @ spread.T, spread).T


def bridge(values: np.ndarray, known: np.ndarray) -> np.ndarray:
    return np.interp(np.arange(len(values)), np.flatnonzero(known), values[known])
