"""The breath taken before a phrase, by rule: pseudo-singing has none to learn from."""

import numpy as np

SECONDS = (0.12, 0.3)
"""With less room than the first there is no breath."""
PAUSE_BEFORE_PHRASE = 0.04
LEVEL = 0.02
"""Relative to the phrase that follows."""
RESONANCES = ((800, 250, 0.5), (1600, 350, 1.0), (2800, 500, 0.7), (4300, 1200, 0.3))
"""Hertz, width and strength: an open mouth."""


def breath(room: float, phrase: np.ndarray, rate: int, rng: np.random.Generator) -> np.ndarray:
    """Samples that end where `phrase` starts to sound, within `room` seconds."""
    seconds = min(room - 2 * PAUSE_BEFORE_PHRASE, SECONDS[1])
    if seconds < SECONDS[0]:
        return np.zeros(0, np.float32)
    count = round(seconds * rate)
    hertz = np.fft.rfftfreq(count, 1 / rate)
    colour = sum(gain * np.exp(-(((hertz - at) / width) ** 2)) for at, width, gain in RESONANCES)
    noise = np.fft.irfft(np.fft.rfft(rng.standard_normal(count)) * colour, count)
    swell = np.sin(np.pi * np.linspace(0, 1, count) ** 1.5) ** 2
    level = LEVEL * phrase[: 2 * rate].std() / noise.std()
    return np.pad(noise * swell * level, (0, round(PAUSE_BEFORE_PHRASE * rate))).astype(np.float32)
