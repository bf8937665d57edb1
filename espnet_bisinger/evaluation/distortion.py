"""MCD, log-F0 RMSE, voicing error and semitone accuracy, as ESPnet's `svs.sh` defines them."""

from typing import NamedTuple

import numpy as np

from espnet_bisinger.audio.analysis import pyworld
from espnet_bisinger.audio.pitch import to_midi
from espnet_bisinger.evaluation import cepstra
from espnet_bisinger.evaluation.cepstra import mel_cepstra
from espnet_bisinger.evaluation.warping import align

RATES = tuple(cepstra.SETTINGS)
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
    scaled = cepstra.int16_steps(samples)
    hertz, times = pyworld.harvest(scaled, rate, *HARVEST_RANGE, cepstra.HOP / rate * 1000)
    envelopes = pyworld.cheaptrick(scaled, hertz, times, rate, fft_size=cepstra.FFT_SIZE)
    return Analysis(mel_cepstra(samples, rate), cepstra.from_envelopes(envelopes, rate), hertz)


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
