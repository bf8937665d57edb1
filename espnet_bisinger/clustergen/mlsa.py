"""The vocoder: pulses and noise through the mel log spectrum approximation (MLSA) filter.

The filter is exp(sum of c[m] * z**-m) for a frequency-warped delay 1/z. SPTK approximates that
sample by sample. Here it is applied exactly, a frame at a time, which needs no compiled code.
"""

from functools import cache

import numpy as np

from espnet_bisinger.audio import world
from espnet_bisinger.audio.cepstra import ALPHAS, warped_delays
from espnet_bisinger.audio.pitch import to_hertz
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.audio.synthesis import filtered_source, level_correction
from espnet_bisinger.clustergen.frames import CEPSTRA, NO_NOISE, NOISE, PITCH, VOICING

LOG_AMPLITUDES = (-20, 5)
"""No recording goes beyond these, and within them no voice file can make the sums overflow."""


def vocode(frames: np.ndarray, audio: AudioSettings, rng: np.random.Generator) -> np.ndarray:
    """One hop of float32 samples for each frame."""
    frames = frames.astype(np.float32)
    to_log_amplitude, to_phase, to_log_noise = _bases(audio, frames[:, CEPSTRA].shape[1] - 1)

    def respond(at: slice, pulses: np.ndarray, noise: np.ndarray) -> np.ndarray:
        cepstra, voiced = frames[at, CEPSTRA], frames[at, VOICING, None] > 0.5
        amplitude = np.exp((cepstra @ to_log_amplitude).clip(*LOG_AMPLITUDES))
        bands = np.insert(frames[at, NOISE].clip(max=0), 0, NO_NOISE, axis=1)
        pulse_share = voiced * (1 - np.exp(bands @ to_log_noise)).clip(min=0)
        pulses *= np.sqrt(pulse_share) * level_correction(amplitude**2, np.abs(pulses) ** 2)
        source, phase = pulses + noise * np.sqrt(1 - pulse_share), cepstra @ to_phase
        return np.fft.irfft(source * amplitude * (np.cos(phase) + 1j * np.sin(phase)))

    return filtered_source(to_hertz(frames[:, PITCH].clip(0, 127)), respond, audio, rng)


@cache
def _bases(audio: AudioSettings, order: int) -> list[np.ndarray]:
    bins = world.bin_hertz(audio)
    delays = warped_delays(order, ALPHAS[audio.rate], len(bins))
    to_log_noise = world.interpolation(np.append(0, world.APERIODICITY_HERTZ), bins) * np.log(100)
    return [basis.astype(np.float32) for basis in (delays.real, delays.imag, to_log_noise)]
