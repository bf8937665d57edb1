"""Mel features as the paper has them, and a way to sing them with no trained vocoder."""

from dataclasses import dataclass

import numpy as np

from espnet_bisinger.audio import world
from espnet_bisinger.audio.settings import AudioSettings

LOWEST_HERTZ = 30.0
HOPS_PER_WINDOW = 4
FLOOR = 1e-6
TYPICAL_APERIODICITY = (-14.0, -7.0, -3.0)


@dataclass(frozen=True)
class MelFilters:
    """Sizes in samples, and the hertz at which the first filter starts and the last ends."""

    fft: int
    window: int
    lowest: float
    highest: float

    @classmethod
    def of(cls, settings: AudioSettings) -> "MelFilters":
        window = settings.window or settings.fft or HOPS_PER_WINDOW * settings.hop
        lowest = LOWEST_HERTZ if settings.lowest is None else settings.lowest
        return cls(settings.fft or window, window, lowest, settings.highest or settings.rate / 2)


def log_mel(samples: np.ndarray, settings: AudioSettings) -> np.ndarray:
    """(frames, bands): log10 of magnitude through Slaney's filters, like ESPnet's LogMelFbank."""
    import librosa  # Only training needs it.

    filters = MelFilters.of(settings)
    mel = librosa.feature.melspectrogram(
        y=samples,
        sr=settings.rate,
        n_fft=filters.fft,
        win_length=filters.window,
        hop_length=settings.hop,
        n_mels=settings.bands,
        fmin=filters.lowest,
        fmax=filters.highest,
        pad_mode="reflect",
        power=1,
    )
    return np.log10(np.maximum(mel.T, FLOOR))


def to_world(
    mel: np.ndarray, hertz: np.ndarray, voiced: np.ndarray, settings: AudioSettings
) -> np.ndarray:
    """Recover an envelope as CheapTrick does: average the power over one harmonic spacing."""
    bins, bands = world.bin_hertz(settings), world.band_hertz(settings)
    magnitude = 10**mel @ world.interpolation(centres(settings), bins) * to_amplitude(settings)
    total = np.cumsum(magnitude**2, axis=1)
    envelope = np.empty((len(mel), settings.bands))
    for frame, spacing in enumerate(hertz):
        low = np.clip(bands - spacing / 2, spacing / 2, bins[-1] - spacing)
        below, above = np.interp([low, low + spacing], bins, total[frame])
        envelope[frame] = (above - below) * bins[1] / spacing
    aperiodicity = np.tile(TYPICAL_APERIODICITY, (len(mel), 1))
    features = np.column_stack([np.log(envelope + world.POWER_FLOOR), aperiodicity, voiced])
    return features.astype(np.float32)


def to_amplitude(settings: AudioSettings) -> float:
    """The factor that makes a mel value the amplitude of the filter that white noise would need."""
    filters = MelFilters.of(settings)
    return settings.rate / filters.fft / np.sqrt((np.hanning(filters.window) ** 2).sum())


def centres(settings: AudioSettings) -> np.ndarray:
    """Slaney's scale is linear up to 1 kHz, at 15 mels, and logarithmic above."""
    filters, step = MelFilters.of(settings), np.log(6.4) / 27
    bottom, top = (
        hertz * 15 / 1000 if hertz < 1000 else 15 + np.log(hertz / 1000) / step
        for hertz in (filters.lowest, filters.highest)
    )
    mels = np.linspace(bottom, top, settings.bands + 2)[1:-1]
    return np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp((mels - 15) * step))
