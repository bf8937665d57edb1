"""SPTK's mel-cepstra, for all frames at once. Frame by frame, they take ten times as long."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

FFT_SIZE, HOP = 1024, 256
SETTINGS = {
    16_000: (23, 0.42),
    22_050: (34, 0.45),
    24_000: (34, 0.46),
    44_100: (39, 0.53),
    48_000: (39, 0.55),
}
"""ESPnet's order and all-pass constant for each sample rate."""
POWER_FLOOR = 1e-6
MOST_STEPS, TOLERANCE = 30, 1e-3


def int16_steps(samples: np.ndarray) -> np.ndarray:
    """ESPnet reads 16 bits, and the level of near-silence counts in MCD."""
    return np.rint(samples.astype(np.float64) * 2**15)


def mel_cepstra(samples: np.ndarray, rate: int) -> np.ndarray:
    """`mcep` (Fukada et al., 1992) of each Hamming-windowed frame."""
    window = np.hamming(FFT_SIZE)
    padded = np.pad(int16_steps(samples), (0, max(FFT_SIZE - len(samples), 0)))
    frames = sliding_window_view(padded, FFT_SIZE)[::HOP] * (window / np.linalg.norm(window))
    power = np.abs(np.fft.rfft(frames)) ** 2 + POWER_FLOOR
    order, alpha = SETTINGS[rate]
    lags, cosines = np.arange(order + 1), _warped_cosines(2 * order, alpha)
    cepstra = from_envelopes(power, rate)
    # SPTK first tests for convergence at its second step, and then against the mean log amplitude.
    unsettled, before = np.arange(len(power)), np.log(power) @ _bin_shares() / 2
    for step in range(MOST_STEPS):
        residual = power[unsettled] * np.exp(-2 * cepstra[unsettled] @ cosines[lags])
        correlation = (residual * _bin_shares()) @ cosines.T
        energy = correlation[:, 0]
        going = (np.abs(energy - before) >= TOLERANCE * energy) | (step == 0)
        unsettled, correlation = unsettled[going], correlation[going]
        if not going.any():
            break
        before = energy[going] if step else before
        gradient = correlation[:, lags] - (-alpha) ** lags
        hessian = correlation[:, abs(lags[:, None] - lags)] + correlation[:, lags[:, None] + lags]
        cepstra[unsettled] += np.linalg.solve(hessian, gradient[..., None])[..., 0]
    return cepstra


def from_envelopes(power: np.ndarray, rate: int) -> np.ndarray:
    """`sp2mc`: the cosine series of each log amplitude spectrum along the warped frequency."""
    order, alpha = SETTINGS[rate]
    angles = np.linspace(0, np.pi, FFT_SIZE // 2 + 1)
    slope = (1 - alpha**2) / (1 - 2 * alpha * np.cos(angles) + alpha**2)
    cepstra = np.log(power) @ (_warped_cosines(order, alpha) * slope * _bin_shares()).T
    cepstra[:, 0] /= 2
    return cepstra


@cache
def _warped_cosines(order: int, alpha: float) -> np.ndarray:
    delay = np.exp(-1j * np.linspace(0, np.pi, FFT_SIZE // 2 + 1))
    return np.real(((delay - alpha) / (1 - alpha * delay)) ** np.arange(order + 1)[:, None])


def _bin_shares() -> np.ndarray:
    """Each bin's part in a mean over the whole circle, on which all but the ends occur twice."""
    return np.pad(np.full(FFT_SIZE // 2 - 1, 2.0), 1, constant_values=1) / FFT_SIZE
