"""Whose voice it is, by Resemblyzer's pretrained speaker-verification model."""

import warnings
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np

from espnet_bisinger.errors import InputError
from espnet_bisinger.evaluation.sounds import read_at

with warnings.catch_warnings(action="ignore"):  # It uses deprecated parts of SciPy and setuptools.
    import resemblyzer


def speaker_embedding(audio: Iterable[Path]) -> np.ndarray:
    """One unit vector for the voice in these files."""
    return _encoder().embed_speaker([_voiced_samples(path) for path in audio])


def similarity(first: np.ndarray, second: np.ndarray) -> float:
    """The cosine between two embeddings: 1 for the same audio."""
    return float(first @ second / (np.linalg.norm(first) * np.linalg.norm(second)))


def _voiced_samples(path: Path) -> np.ndarray:
    samples = read_at(path, resemblyzer.sampling_rate).astype(np.float32)
    if not samples.any():
        raise InputError(f"{path}: the audio is silent")
    trimmed = resemblyzer.preprocess_wav(samples)
    # The voice detector was made for speech, and can take a whole held note for noise.
    return trimmed if len(trimmed) else samples


@cache
def _encoder() -> resemblyzer.VoiceEncoder:
    return resemblyzer.VoiceEncoder("cpu", verbose=False)
