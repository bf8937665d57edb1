"""Pitch in hertz and in MIDI numbers."""

import numpy as np
from numpy.typing import ArrayLike


def to_hertz(midi: ArrayLike) -> np.ndarray:
    return 440 * np.exp2((np.asarray(midi) - 69) / 12)


def to_midi(hertz: ArrayLike) -> np.ndarray:
    return 69 + 12 * np.log2(np.asarray(hertz) / 440)


def note_name(midi: int) -> str:
    return f"{'C C# D D# E F F# G G# A A# B'.split()[midi % 12]}{midi // 12 - 1}"
