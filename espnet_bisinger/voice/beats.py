"""Notes and rests with their phones: what the model reads, in training and in singing."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from espnet_bisinger.lyrics.phones import VOICELESS, VOWELS, Syllable

SILENCE = "SP"
UNVOICED = VOICELESS | {SILENCE}

Span = tuple[float, float, int]
"""Start and end in seconds, and a MIDI number."""


@dataclass(frozen=True, slots=True)
class Beat:
    """A note or a rest. `phones[held]` fills the time that the other phones leave.

    A `slur` goes on with the held phone of the beat before it.
    """

    start: float
    end: float
    midi: int
    phones: tuple[str, ...]
    held: int
    language: str
    slur: bool = False

    @property
    def is_rest(self) -> bool:
        return self.phones == (SILENCE,)

    @property
    def lead(self) -> int:
        """How many phones come before the beat, so that the vowel starts on it."""
        return next((at for at, phone in enumerate(self.phones) if phone in VOWELS), self.held)


def rest(start: float, end: float, language: str) -> Beat:
    return Beat(start, end, 0, (SILENCE,), 0, language)


def syllable_beats(syllable: Syllable, notes: Sequence[Span]) -> Iterator[Beat]:
    """Open the syllable on its first note, hold the nucleus on all, close it on the last."""
    for index, (start, end, midi) in enumerate(notes):
        first = syllable.nucleus if index else 0
        stop = None if index == len(notes) - 1 else syllable.nucleus + 1
        phones, held = syllable.phones[first:stop], syllable.nucleus - first
        yield Beat(start, end, midi, phones, held, syllable.language, slur=index > 0)


def frames_of(wanted: Container[str], beats: Sequence[Beat], edges: np.ndarray) -> np.ndarray:
    """For each frame between the phones' `edges`, whether its phone is one of `wanted`."""
    return np.repeat([phone in wanted for beat in beats for phone in beat.phones], np.diff(edges))
