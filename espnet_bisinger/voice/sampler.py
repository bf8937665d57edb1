"""Run the diffusion backwards. The arithmetic suits numpy arrays and torch tensors alike.

A noisy sample is written `clean + sigma * noise`, which is DDPM's sample divided by the root of
its cumulative alpha. In that form a DDIM step is one line.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from espnet_bisinger.errors import InputError

Array = Any
Denoise = Callable[[Array, float], Array]
"""From a noisy sample and its sigma, an estimate of the clean one."""

SIGMAS = np.sqrt(1 / np.cumprod(1 - np.linspace(1e-4, 0.02, 1000)) - 1)
"""The noise at each of the paper's 1000 steps."""
METHODS = {"shallow": 3, "plms": 200, "aux": 0}
"""Each method, with the number of steps that it takes unless told otherwise."""
SHALLOW_SIGMAS = (0.6, 0.08)
ADAMS_BASHFORTH = (
    (3 / 2, -1 / 2),
    (23 / 12, -16 / 12, 5 / 12),
    (55 / 24, -59 / 24, 37 / 24, -9 / 24),
)


@dataclass(frozen=True)
class Sampler:
    """`shallow` refines the auxiliary decoder's output in a few steps, `plms` is the paper's
    walk from pure noise, and `aux` stops before diffusion. `temperature` scales shallow's noise.
    """

    method: str = "shallow"
    steps: int | None = None
    temperature: float = 0.7

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise InputError(f"the sampler is one of {', '.join(METHODS)}, not {self.method!r}")
        if self.steps is not None and not 1 <= self.steps <= len(SIGMAS):
            raise InputError(f"a sampler takes 1 to {len(SIGMAS)} steps, not {self.steps}")

    def sample(self, denoise: Denoise, aux: Array, noise: Array) -> Array:
        steps = self.steps or METHODS[self.method]
        if self.method == "plms":
            levels = np.linspace(0, len(SIGMAS), steps + 1).astype(int)[:0:-1] - 1
            sigmas = SIGMAS[levels].tolist()
            return _plms(denoise, noise * sigmas[0], sigmas)
        if self.method == "shallow":
            sigmas = np.geomspace(*SHALLOW_SIGMAS, steps).tolist()
            return _ddim(denoise, aux + noise * (self.temperature * sigmas[0]), sigmas)
        return aux


def _ddim(denoise: Denoise, noisy: Array, sigmas: list[float]) -> Array:
    for sigma, following in pairwise([*sigmas, 0.0]):
        clean = denoise(noisy, sigma)
        noisy = clean + (noisy - clean) * (following / sigma)
    return noisy


def _plms(denoise: Denoise, noisy: Array, sigmas: list[float]) -> Array:
    """Liu et al. 2022: each step extrapolates from the noise found in up to three before it."""

    def noise_in(sample: Array, sigma: float) -> Array:
        return (sample - denoise(sample, sigma)) / sigma

    found: list[Array] = []
    for sigma, following in pairwise([*sigmas, 0.0]):
        found = [noise_in(noisy, sigma), *found[:3]]
        noise = found[0]
        if len(found) > 1:
            weights = ADAMS_BASHFORTH[len(found) - 2]
            noise = sum(weight * each for weight, each in zip(weights, found, strict=True))
        elif following:
            noise = (noise + noise_in(noisy + (following - sigma) * noise, following)) / 2
        noisy = noisy + (following - sigma) * noise
    return noisy
