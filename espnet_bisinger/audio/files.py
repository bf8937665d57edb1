"""Read and write sound files."""

import os
from pathlib import Path

import numpy as np
import soundfile
import soxr

from espnet_bisinger.files import whole_file


def read_audio(path: Path, rate: int) -> np.ndarray:
    """Mono float64 samples at `rate`."""
    channels, stored_rate = soundfile.read(path, always_2d=True)
    return soxr.resample(channels.mean(axis=1), stored_rate, rate)


def write_audio(path: Path, samples: np.ndarray, rate: int) -> None:
    """Write 16-bit PCM, in the format that the suffix names."""
    with whole_file(path) as draft:
        try:
            # As bytes, because soundfile cannot encode a name that is not UTF-8.
            soundfile.write(os.fsencode(draft), samples, rate, "PCM_16")
        except soundfile.LibsndfileError as error:
            raise OSError(f"the disk may be full ({error.error_string})") from error
