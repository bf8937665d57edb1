"""SPTK's mel-cepstra, for all frames at once. Frame by frame, they take ten times as long."""

from functools import cache

import numpy as np

ALPHAS = {16_000: 0.42, 22_050: 0.45, 24_000: 0.46, 44_100: 0.53, 48_000: 0.55}
"""For each sample rate, the all-pass constant that ESPnet takes for the mel scale."""
MOST_STEPS, TOLERANCE = 30, 1e-3


def fit_cepstra(power: np.ndarray, order: int, alpha: float) -> np.ndarray:
    """`mcep` (Fukada et al., 1992) of (frames, bins) periodograms, by Newton's method."""
    lags, shares = np.arange(order + 1), _bin_shares(power.shape[1])
    cosines = warped_delays(2 * order, alpha, power.shape[1]).real.copy()
    cepstra = envelope_cepstra(power, order, alpha)
    # SPTK first tests for convergence at its second step, and then against the mean log amplitude.
    unsettled, before = np.arange(len(power)), np.log(power) @ shares / 2
    for step in range(MOST_STEPS):
        residual = power[unsettled] * np.exp(-2 * cepstra[unsettled] @ cosines[lags])
        correlation = (residual * shares) @ cosines.T
        energy = correlation[:, 0]
        going = (np.abs(energy - before) >= TOLERANCE * energy) | (step == 0)
        if not going.any():
            break
        unsettled, correlation = unsettled[going], correlation[going]
        before = energy[going] if step else before
        gradient = correlation[:, lags] - (-alpha) ** lags
        hessian = correlation[:, abs(lags[:, None] - lags)] + correlation[:, lags[:, None] + lags]
        cepstra[unsettled] += np.linalg.solve(hessian, gradient[..., None])[..., 0]
    return cepstra


def envelope_cepstra(power: np.ndarray, order: int, alpha: float) -> np.ndarray:
    """`sp2mc`: the cosine series of each log amplitude spectrum along the warped frequency."""
    bins = power.shape[1]
    slope = (1 - alpha**2) / (1 - 2 * alpha * np.cos(np.linspace(0, np.pi, bins)) + alpha**2)
    cepstra = np.log(power) @ (warped_delays(order, alpha, bins).real * slope * _bin_shares(bins)).T
    cepstra[:, 0] /= 2
    return cepstra


@cache
def warped_delays(order: int, alpha: float, bins: int) -> np.ndarray:
    """(order + 1, bins): the response of each number of all-pass filters in a row."""
    delay = np.exp(-1j * np.linspace(0, np.pi, bins))
    return ((delay - alpha) / (1 - alpha * delay)) ** np.arange(order + 1)[:, None]


def _bin_shares(bins: int) -> np.ndarray:
    """Each bin's part in a mean over the whole circle, on which all but the ends occur twice."""
    return np.pad(np.ones(bins - 2), 1, constant_values=0.5) / (bins - 1)
