"""Read sound files that nobody has checked."""

import os
from pathlib import Path

import numpy as np
import soundfile
import soxr

from espnet_bisinger.errors import InputError

SHORTEST_SECONDS, LONGEST_SECONDS = 0.1, 600
SILENT_PEAK = 1e-3


def read_sound(path: Path) -> tuple[np.ndarray, int]:
    """Mono samples, at the file's own rate."""
    if not path.exists():
        raise InputError(f"{path}: missing")
    try:
        with soundfile.SoundFile(os.fsencode(path)) as file:
            if file.frames > LONGEST_SECONDS * file.samplerate:
                raise InputError(f"{path}: over the limit of {LONGEST_SECONDS} s")
            samples, rate = file.read(always_2d=True).mean(axis=1), file.samplerate
    except soundfile.LibsndfileError as error:
        raise InputError(f"{path}: not readable as audio: {error.error_string}") from error
    if not np.isfinite(samples).all():
        raise InputError(f"{path}: some samples are not numbers")
    return samples, rate


def read_audible(path: Path) -> tuple[np.ndarray, int]:
    samples, rate = read_sound(path)
    if len(samples) < SHORTEST_SECONDS * rate:
        raise InputError(f"{path}: shorter than {SHORTEST_SECONDS} s")
    if np.ptp(samples) < 2 * SILENT_PEAK:
        raise InputError(f"{path}: silent")
    return samples, rate


def read_at(path: Path, rate: int) -> np.ndarray:
    return soxr.resample(*read_sound(path), rate)
