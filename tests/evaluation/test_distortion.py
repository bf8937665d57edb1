"""ESPnet's metrics, against the libraries that its scripts call and against known changes."""

import numpy as np
import pysptk
import pytest
from fastdtw import fastdtw
from scipy.signal import lfilter
from scipy.spatial.distance import euclidean

from espnet_bisinger.audio.cepstra import envelope_cepstra
from espnet_bisinger.evaluation.distortion import analyse, distortion, mcd, mel_cepstra
from espnet_bisinger.evaluation.warping import align


def vowel(hertz, rate=16_000, seconds=0.5):
    time = np.arange(round(seconds * rate)) / rate
    buzz = sum(np.sin(2 * np.pi * hertz * n * time) / n for n in range(1, 25))
    noise = np.random.default_rng(0).normal(0, 0.02, len(time))
    return 0.04 * lfilter([1], [1, -1.2, 0.6], buzz + noise)


@pytest.mark.parametrize(("rate", "order", "alpha"), [(16_000, 23, 0.42), (24_000, 34, 0.46)])
def test_mel_cepstra_are_sptks(rate, order, alpha):
    steps = np.rint(np.pad(vowel(220, rate, 0.3), (1500, 0)) * 2**15)
    frames = [
        steps[at : at + 1024] * pysptk.hamming(1024) for at in range(0, len(steps) - 1023, 256)
    ]
    wanted = [pysptk.mcep(frame, order, alpha, eps=1e-6, etype=1) for frame in frames]
    assert mel_cepstra(steps / 2**15, rate) == pytest.approx(np.array(wanted), abs=1e-6)
    power = np.abs(np.fft.rfft(frames[-3:])) ** 2
    assert envelope_cepstra(power, order, alpha) == pytest.approx(pysptk.sp2mc(power, order, alpha))


@pytest.mark.parametrize("seed", range(30))
def test_the_path_is_fastdtws(seed):
    rng = np.random.default_rng(seed)
    first, second = (rng.normal(size=(n, 3)).cumsum(axis=0) for n in rng.integers(1, 70, 2))
    if seed % 2:  # Digital silence makes ties.
        first[: len(first) // 3] = second[: len(second) // 2] = 0
    _, wanted = fastdtw(first, second, dist=euclidean)
    assert align(first, second).T.tolist() == list(map(list, wanted))


def test_half_the_amplitude_is_4_3_decibels():
    samples = vowel(220)
    found = mcd(mel_cepstra(samples / 2, 16_000), mel_cepstra(samples, 16_000))
    assert found == pytest.approx(10 * np.log10(2) * np.sqrt(2), abs=0.05)


def test_pitch_measures():
    reference = analyse(vowel(220), 16_000)
    assert distortion(reference, reference) == (0, 0, 0, 1)
    sharp = distortion(analyse(vowel(220 * 2 ** (1 / 12)), 16_000), reference)
    assert sharp.log_f0_rmse == pytest.approx(np.log(2) / 12, rel=0.1)
    assert sharp.semitone_accuracy < 0.1 and sharp.voicing_error < 0.1
    silent = distortion(analyse(np.zeros(8000), 16_000), reference)
    assert np.isnan(silent.log_f0_rmse) and silent.voicing_error > 0.9
