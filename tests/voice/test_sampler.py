import numpy as np
import pytest

from espnet_bisinger import InputError, Sampler
from espnet_bisinger.voice.sampler import SIGMAS

NOISE = np.random.default_rng(0).standard_normal(50)


def gaussian_denoiser(calls):
    """The exact denoiser for data of mean 2 and deviation 0.5, whose flow has a closed form."""

    def denoise(noisy, sigma):
        calls.append(sigma)
        return 2 + (noisy - 2) * 0.25 / (0.25 + sigma**2)

    return denoise


def test_the_schedule_is_ddpms():
    assert 1 / (1 + SIGMAS[[0, -1]] ** 2) == pytest.approx([0.9999, 4.0358e-5], rel=1e-4)


def test_plms_solves_the_flow_in_the_papers_201_calls():
    calls = []
    sample = Sampler("plms").sample(gaussian_denoiser(calls), None, NOISE)
    exact = 2 + (NOISE * SIGMAS[-1] - 2) * 0.5 / np.hypot(0.5, SIGMAS[-1])
    assert len(calls) == 201
    assert sample == pytest.approx(exact, abs=0.01)


def test_shallow_takes_few_steps_and_aux_none():
    calls, aux = [], np.full(50, 2.0)
    assert Sampler("aux").sample(gaussian_denoiser(calls), aux, NOISE) is aux
    sample = Sampler("shallow", 3).sample(gaussian_denoiser(calls), aux, NOISE)
    assert len(calls) == 3
    assert 0.05 < (sample - 2).std() < 0.5


@pytest.mark.parametrize("arguments", [("euler",), ("plms", 0), ("plms", 1001)])
def test_bad_settings_are_refused(arguments):
    with pytest.raises(InputError):
        Sampler(*arguments)
