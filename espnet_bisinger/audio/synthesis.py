"""Turn WORLD features into sound: pulses and noise through a minimum-phase filter.

This is WORLD's model, filtered once a frame rather than once a pulse. That makes it vectorised
and lets a phrase of any length be made in blocks that join exactly.
"""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from espnet_bisinger.audio import world
from espnet_bisinger.audio.settings import AudioSettings

BLOCK_FRAMES = 128
LEAD = 64
"""Samples of room before a frame, for the ringing of the zero-phase mix of pulses and noise."""
APERIODICITY_AT_ENDS = (-60.0, 0.0)
"""In dB at 0 Hz and at half the rate, as WORLD has it."""
LEVEL_CORRECTION = (0.5, 3.0)
CEILING = 0.97

Filter = Callable[[slice, np.ndarray, np.ndarray], np.ndarray]
"""From some frames and their spectra of pulses and of noise, `FFT_SIZE` samples for each."""


def synthesize(
    features: np.ndarray, hertz: np.ndarray, settings: AudioSettings, rng: np.random.Generator
) -> np.ndarray:
    """One hop of float32 samples for each frame. Frame i is centred on sample i * hop."""
    return filtered_source(
        hertz,
        lambda at, pulses, noise: _filter(features[at], pulses, noise, settings),
        settings,
        rng,
    )


def filtered_source(
    hertz: np.ndarray, respond: Filter, settings: AudioSettings, rng: np.random.Generator
) -> np.ndarray:
    hop, count = settings.hop, len(hertz)
    spill = -(-world.FFT_SIZE // hop)
    hops = np.zeros((count + spill, hop), np.float32)
    source = Pulses(hertz, settings)
    noise = rng.standard_normal((1, hop), np.float32)
    for start in range(0, count, BLOCK_FRAMES):
        stop = min(start + BLOCK_FRAMES, count)
        pulses = source.samples(start - 1, stop).reshape(-1, hop)
        noise = np.concatenate([noise[-1:], rng.standard_normal((stop - start, hop), np.float32)])
        frames = respond(slice(start, stop), _spectra(pulses), _spectra(noise))
        for shift in range(spill):
            piece = frames[:, shift * hop : (shift + 1) * hop]
            hops[start + shift : stop + shift, : piece.shape[1]] += piece
    return hops.ravel()[hop + LEAD :][: count * hop]


class Pulses:
    """All harmonics below half the rate, at unit power, by Dirichlet's kernel."""

    def __init__(self, hertz: np.ndarray, settings: AudioSettings) -> None:
        self._hop = settings.hop
        self._speeds = np.pad(hertz, 1, "edge") * (2 * np.pi / settings.rate)
        turns = np.concatenate([[0], self._speeds[:-1] + self._speeds[1:]]) * (settings.hop / 2)
        self._phases = np.cumsum(turns, dtype=float)

    def samples(self, start: int, stop: int) -> np.ndarray:
        """From the centre of frame `start`, which may be -1, to that of frame `stop`."""
        time, speeds = np.arange(self._hop), self._speeds[start + 1 : stop + 2]
        first, slope = speeds[:-1, None], np.diff(speeds)[:, None] / self._hop
        phase = self._phases[start + 1 : stop + 1, None] + first * time + slope * (time**2 / 2)
        half = (phase / 2 - np.pi * np.rint(phase / (2 * np.pi))).astype(np.float32).ravel()
        half[half == 0] = 1e-9  # The kernel's peak is 0 / 0.
        speed = (first + slope * time).astype(np.float32).ravel()
        kernel = np.sin((2 * np.floor(np.pi / speed) + 1) * half) / np.sin(half)
        return (kernel - 1) * np.sqrt(speed / (2 * np.pi))


def filter_bases(band_hertz: np.ndarray, settings: AudioSettings) -> tuple[np.ndarray, np.ndarray]:
    """(bands, bins) matrices from log amplitudes at `band_hertz` to a minimum-phase filter's log
    amplitude and phase.
    """
    log_amplitude = world.interpolation(band_hertz, world.bin_hertz(settings))
    causal = 2 * np.fft.irfft(log_amplitude)[:, : world.FFT_SIZE // 2]
    return log_amplitude, np.fft.rfft(causal, world.FFT_SIZE).imag


def _spectra(hops: np.ndarray) -> np.ndarray:
    hop = hops.shape[1]
    window = np.hanning(2 * hop + 1)[:-1].astype(np.float32)
    frames = np.zeros((len(hops) - 1, world.FFT_SIZE), np.float32)
    frames[:, LEAD : LEAD + 2 * hop] = sliding_window_view(hops.ravel(), 2 * hop)[::hop] * window
    return np.fft.rfft(frames)


def _filter(
    features: np.ndarray, pulses: np.ndarray, noise: np.ndarray, settings: AudioSettings
) -> np.ndarray:
    to_log_amplitude, to_phase, to_log_noise, log_noise_at_ends = _bases(settings)
    envelope = features[:, world.ENVELOPE]
    amplitude, phase = np.exp(envelope @ to_log_amplitude), envelope @ to_phase
    noise_share = np.exp(features[:, world.APERIODICITY] @ to_log_noise + log_noise_at_ends)
    pulse_share = features[:, world.VOICING, None] * np.maximum(1 - noise_share, 0)
    pulse_gain = np.sqrt(pulse_share) * level_correction(amplitude**2, np.abs(pulses) ** 2)
    source = pulses * (pulse_gain * amplitude) + noise * (np.sqrt(1 - pulse_share) * amplitude)
    return np.fft.irfft(source * (np.cos(phase) + 1j * np.sin(phase)))


def level_correction(envelope: np.ndarray, pulses: np.ndarray) -> np.ndarray:
    """Keep a note's level when its few harmonics happen to miss the formants, or to hit them."""
    wanted = envelope.mean(axis=1) * pulses.mean(axis=1)
    reached = (envelope * pulses).mean(axis=1) + 1e-30  # No harmonic fits below half the rate.
    return np.sqrt(wanted / reached).clip(*LEVEL_CORRECTION)[:, None]


def peak_gain(samples: np.ndarray) -> float:
    """1, or less if that is needed to keep the samples from clipping."""
    return CEILING / max(samples.max(), -samples.min(), CEILING)


@cache
def _bases(settings: AudioSettings) -> tuple[np.ndarray, ...]:
    """Log amplitude, minimum phase and the log of the noise's share are all linear in features."""
    bins = world.bin_hertz(settings)
    log_amplitude, phase = filter_bases(world.band_hertz(settings), settings)
    measured_at = np.concatenate([[0], world.APERIODICITY_HERTZ, bins[-1:]])
    log_noise = world.interpolation(measured_at, bins) * np.log(10) / 10
    bases = log_amplitude / 2, phase / 2, log_noise[1:-1], APERIODICITY_AT_ENDS @ log_noise[[0, -1]]
    return tuple(np.ascontiguousarray(basis, np.float32) for basis in bases)
