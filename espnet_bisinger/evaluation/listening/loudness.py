"""Bring clips to one loudness (ITU-R BS.1770) without clipping any."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyloudnorm
import soxr

from espnet_bisinger.evaluation.sounds import SILENT_PEAK, read_at

TARGET_LUFS = -23.0
HIGHEST_PEAK_DB = -1.0
BLOCK_SECONDS = 0.4
"""BS.1770 measures nothing shorter."""
_STEP = 2.0**-15


@dataclass(frozen=True)
class Level:
    lufs: float
    peak_db: float


def padded(path: Path, rate: int, seconds: float) -> np.ndarray:
    """Mono, and as long as `seconds` whatever the file's own length and rate."""
    length = math.ceil(max(seconds, BLOCK_SECONDS) * rate)
    return np.pad(read_at(path, rate), (0, length))[:length]


def level(samples: np.ndarray, rate: int) -> Level | None:
    """None for silence, which no gain would turn into anything but noise."""
    # A player's reconstruction can overshoot the samples, so it is searched too.
    peak = max(np.abs(soxr.resample(samples, rate, 4 * rate)).max(), np.abs(samples).max())
    if peak < SILENT_PEAK:
        return None
    peak_db = 20 * np.log10(peak)
    # De Man's filters equal the standard's at 48 kHz. At full scale, the gate spares a faint clip.
    lufs = pyloudnorm.Meter(rate, "DeMan").integrated_loudness(samples / peak) + peak_db
    return Level(float(lufs), float(peak_db))


def common_loudness(levels: Iterable[Level | None]) -> float:
    """The target, or less for all if it would clip one."""
    return min([TARGET_LUFS, *(HIGHEST_PEAK_DB - x.peak_db + x.lufs for x in levels if x)])


def matched(samples: np.ndarray, found: Level | None, lufs: float) -> np.ndarray:
    gain = 10 ** ((lufs - found.lufs) / 20) if found else 1
    # With dither no two files are equal, and none ends in zeros that mark its padding.
    return gain * samples + np.random.default_rng().triangular(-_STEP, 0, _STEP, len(samples))
