"""MCD, log-F0 RMSE, voicing error and semitone accuracy, as ESPnet's `svs.sh` defines them."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from espnet_bisinger.audio.analysis import pyworld
from espnet_bisinger.audio.cepstra import ALPHAS, envelope_cepstra, fit_cepstra
from espnet_bisinger.audio.pitch import to_midi
from espnet_bisinger.evaluation.warping import align

ORDERS = {16_000: 23, 22_050: 34, 24_000: 34, 44_100: 39, 48_000: 39}
RATES = tuple(ORDERS)
FFT_SIZE, HOP = 1024, 256
POWER_FLOOR = 1e-6
HARVEST_RANGE = (40.0, 800.0)


class Analysis(NamedTuple):
    """MCD takes the waveform's `cepstra`; `hertz` is aligned by those of WORLD's `envelopes`."""

    cepstra: np.ndarray
    envelopes: np.ndarray
    hertz: np.ndarray


class Distortion(NamedTuple):
    """`log_f0_rmse` is NaN if no frame is voiced in both."""

    mcd: float
    log_f0_rmse: float
    voicing_error: float
    semitone_accuracy: float


def analyse(samples: np.ndarray, rate: int) -> Analysis:
    """`samples` lie within -1 to 1, and `rate` is one of `RATES`."""
    steps = _int16_steps(samples)
    hertz, times = pyworld.harvest(steps, rate, *HARVEST_RANGE, HOP / rate * 1000)
    power = pyworld.cheaptrick(steps, hertz, times, rate, fft_size=FFT_SIZE)
    envelopes = envelope_cepstra(power, ORDERS[rate], ALPHAS[rate])
    return Analysis(mel_cepstra(samples, rate), envelopes, hertz)


def mel_cepstra(samples: np.ndarray, rate: int) -> np.ndarray:
    window = np.hamming(FFT_SIZE)
    padded = np.pad(_int16_steps(samples), (0, max(FFT_SIZE - len(samples), 0)))
    frames = sliding_window_view(padded, FFT_SIZE)[::HOP] * (window / np.linalg.norm(window))
    return fit_cepstra(np.abs(np.fft.rfft(frames)) ** 2 + POWER_FLOOR, ORDERS[rate], ALPHAS[rate])


def _int16_steps(samples: np.ndarray) -> np.ndarray:
    """ESPnet reads 16 bits, and the level of near-silence counts in MCD."""
    return np.rint(samples.astype(np.float64) * 2**15)


def mcd(generated: np.ndarray, reference: np.ndarray) -> float:
    """Decibels between two runs of mel-cepstra. Their gain, c0, counts."""
    ours, theirs = align(generated, reference)
    distances = np.linalg.norm(generated[ours] - reference[theirs], axis=1)
    return float(10 / np.log(10) * np.sqrt(2) * distances.mean())


def distortion(generated: Analysis, reference: Analysis) -> Distortion:
    ours, theirs = align(generated.envelopes, reference.envelopes)
    hertz = np.stack([generated.hertz[ours], reference.hertz[theirs]])
    voiced = hertz > 0
    both = hertz[:, voiced.all(axis=0)]
    same_note = np.count_nonzero(np.equal(*np.rint(to_midi(both))))
    return Distortion(
        mcd(generated.cepstra, reference.cepstra),
        float(np.sqrt(np.mean(np.log(both[0] / both[1]) ** 2))) if both.size else np.nan,
        float(np.mean(voiced[0] != voiced[1])),
        float((same_note + np.count_nonzero(~voiced.any(axis=0))) / len(ours)),
    )
