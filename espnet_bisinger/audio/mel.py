"""Mel features as the paper has them, and a way to sing them with no trained vocoder."""

import numpy as np

from espnet_bisinger.audio import world
from espnet_bisinger.audio.settings import AudioSettings

LOWEST_HERTZ = 30.0
HOPS_PER_WINDOW = 4
FLOOR = 1e-6
TYPICAL_APERIODICITY = (-14.0, -7.0, -3.0)


def log_mel(samples: np.ndarray, settings: AudioSettings) -> np.ndarray:
    """(frames, bands): log10 of magnitude through Slaney's filters, like ESPnet's LogMelFbank."""
    import librosa  # Only training needs it.

    mel = librosa.feature.melspectrogram(
        y=samples,
        sr=settings.rate,
        n_fft=HOPS_PER_WINDOW * settings.hop,
        hop_length=settings.hop,
        n_mels=settings.bands,
        fmin=LOWEST_HERTZ,
        pad_mode="reflect",
        power=1,
    )
    return np.log10(np.maximum(mel.T, FLOOR))


def to_world(
    mel: np.ndarray, hertz: np.ndarray, voiced: np.ndarray, settings: AudioSettings
) -> np.ndarray:
    """Recover an envelope as CheapTrick does: average the power over one harmonic spacing."""
    window = HOPS_PER_WINDOW * settings.hop
    bins, bands = world.bin_hertz(settings), world.band_hertz(settings)
    magnitude = 10**mel @ world.interpolation(_centres(settings), bins) * settings.rate / window
    total = np.cumsum(magnitude**2 / (np.hanning(window) ** 2).sum(), axis=1)
    envelope = np.empty((len(mel), settings.bands))
    for frame, spacing in enumerate(hertz):
        low = np.clip(bands - spacing / 2, spacing / 2, bins[-1] - spacing)
        below, above = np.interp([low, low + spacing], bins, total[frame])
        envelope[frame] = (above - below) * bins[1] / spacing
    aperiodicity = np.tile(TYPICAL_APERIODICITY, (len(mel), 1))
    features = np.column_stack([np.log(envelope + world.POWER_FLOOR), aperiodicity, voiced])
    return features.astype(np.float32)


def _centres(settings: AudioSettings) -> np.ndarray:
    """Slaney's scale is linear up to 1 kHz, at 15 mels, and logarithmic above."""
    step = np.log(6.4) / 27
    top = 15 + np.log(settings.rate / 2 / 1000) / step
    mels = np.linspace(LOWEST_HERTZ * 15 / 1000, top, settings.bands + 2)[1:-1]
    return np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp((mels - 15) * step))
