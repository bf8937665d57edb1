"""From audio, or from the singing recipe's WORLD features, to frames."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from espnet_bisinger.audio import world
from espnet_bisinger.audio.analysis import bridge, pyworld, track_pitch
from espnet_bisinger.audio.cepstra import ALPHAS, envelope_cepstra, fit_cepstra
from espnet_bisinger.audio.pitch import to_midi
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.clustergen.frames import NO_NOISE
from espnet_bisinger.errors import InputError

SPOKEN_HERTZ = (60.0, 500.0)
SPOKEN_RANGE = 10
"""Semitones from a recording's median beyond which F0 is creak or a slip of the tracker."""
WINDOW_SECONDS = 0.025
POWER_FLOOR = 1e-10
NOISE_STRIDE = 4
"""Aperiodicity changes slowly, and measuring it in every frame would take most of the time."""


def analyse(
    samples: np.ndarray, audio: AudioSettings, order: int, pitch_adaptive: bool
) -> np.ndarray:
    hertz = track_pitch(samples, audio, SPOKEN_HERTZ)
    if not (voiced := hertz > 0).any():
        raise InputError("the audio has no voiced sound")
    midi, alpha = to_midi(bridge(hertz, voiced)), ALPHAS[audio.rate]
    usual = np.abs(midi - np.percentile(midi[voiced], 50, method="nearest")) < SPOKEN_RANGE
    if pitch_adaptive:
        times = np.arange(len(hertz)) / audio.frame_rate
        power = pyworld.cheaptrick(samples, hertz, times, audio.rate)
        cepstra = envelope_cepstra(power + POWER_FLOOR, order, alpha)
        noise = _noise(samples, hertz, audio)
    else:
        power = _periodograms(samples, audio)[: len(hertz)]
        cepstra = fit_cepstra(power + POWER_FLOOR, order, alpha)
        noise = np.full((len(hertz), len(world.APERIODICITY_HERTZ)), NO_NOISE)
    return _frames(bridge(midi, voiced & usual), voiced, noise, cepstra)


def from_world(
    features: np.ndarray, hertz: np.ndarray, audio: AudioSettings, order: int
) -> np.ndarray:
    spread = world.interpolation(world.band_hertz(audio), world.bin_hertz(audio))
    to_cepstra = envelope_cepstra(np.exp(spread, dtype=float), order, ALPHAS[audio.rate])
    noise, cepstra = features[:, world.APERIODICITY] / 20, features[:, world.ENVELOPE] @ to_cepstra
    return _frames(to_midi(hertz), features[:, world.VOICING], noise, cepstra)


def _frames(*columns: np.ndarray) -> np.ndarray:
    return np.column_stack(columns).astype(np.float32)


def _periodograms(samples: np.ndarray, audio: AudioSettings) -> np.ndarray:
    window = np.blackman(round(WINDOW_SECONDS * audio.rate))
    pieces = sliding_window_view(np.pad(samples, len(window) // 2), len(window))[:: audio.hop]
    spectra = np.fft.rfft(pieces * (window / np.linalg.norm(window)), 2 ** len(window).bit_length())
    return np.abs(spectra) ** 2


def _noise(samples: np.ndarray, hertz: np.ndarray, audio: AudioSettings) -> np.ndarray:
    measured = np.flatnonzero(hertz)[::NOISE_STRIDE]
    source = (samples, hertz[measured], measured / audio.frame_rate, audio.rate)
    # With no threshold D4C leaves the voicing decision to Praat.
    shares = np.log10(pyworld.d4c(*source, threshold=0.0, fft_size=world.FFT_SIZE))
    bands = shares @ world.interpolation(world.bin_hertz(audio), world.APERIODICITY_HERTZ)
    return np.column_stack([np.interp(np.arange(len(hertz)), measured, band) for band in bands.T])
