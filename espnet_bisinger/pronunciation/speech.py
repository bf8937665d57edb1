"""What a backbone says: phones, each with a length, a pitch and voicing. It holds no text."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from espnet_bisinger.audio.settings import AudioSettings

AUDIO = AudioSettings()
PAUSE, LONG = "pau", ":"
MORA_ENDS = ("a", "i", "u", "e", "o", "N", "cl", LONG)
"""Each mora ends in one of these. `LONG` holds the sound before it for one more mora."""
PHONES = (
    PAUSE,
    *MORA_ENDS,
    *"b by ch d dy f fy g gw gy h hy j k kw ky m my n ny p py r ry s sh t ts ty v w y z".split(),
)
BLANK = len(PHONES)
LENGTH, PITCH, VOICING = 0, slice(1, 3), 3
PROSODY_WIDTH = 4
WIDTH = len(PHONES) + PROSODY_WIDTH
PITCH_PLACES = np.array([0.25, 0.75])
"""Where in a phone its pitch is read."""
USUAL_FRAMES, USUAL_HERTZ, PITCH_UNIT = 6, 340.0, 4.0
"""Prosody is scaled to vary by about 1: log length, and pitch in units of 4 semitones."""
LONGEST_PHONE = 60
PHONE_WEIGHT = 6
"""The height of a phone's one-hot code. At 1, a regression loss all but ignores the phones."""


@dataclass(frozen=True)
class Speech:
    """`phones` index `PHONES`, and `prosody` is (phones, PROSODY_WIDTH)."""

    phones: np.ndarray
    prosody: np.ndarray

    @classmethod
    def from_rows(cls, rows: np.ndarray) -> "Speech":
        return cls(rows[:, : len(PHONES)].argmax(axis=1), rows[:, len(PHONES) :])

    def rows(self) -> np.ndarray:
        """(phones, WIDTH), which any of ESPnet's TTS models can learn in place of mel frames."""
        codes = PHONE_WEIGHT * np.eye(len(PHONES))[self.phones]
        return np.hstack([codes, self.prosody], dtype=np.float32)

    @property
    def names(self) -> list[str]:
        return [PHONES[phone] for phone in self.phones]

    @property
    def lengths(self) -> np.ndarray:
        frames = np.rint(USUAL_FRAMES * np.exp(self.prosody[:, LENGTH]))
        return frames.clip(1, LONGEST_PHONE).astype(int)

    @property
    def hertz(self) -> np.ndarray:
        """A value for each frame."""
        times = pitch_times(self.lengths).ravel()
        pitch = np.interp(np.arange(self.lengths.sum()), times, self.prosody[:, PITCH].ravel())
        return (USUAL_HERTZ * np.exp2(pitch * PITCH_UNIT / 12)).astype(np.float32)


def to_pitch(hertz: np.ndarray) -> np.ndarray:
    return 12 * np.log2(hertz / USUAL_HERTZ) / PITCH_UNIT


def pitch_times(lengths: np.ndarray) -> np.ndarray:
    """(phones, places), in frames."""
    return (np.cumsum(lengths) - lengths - 0.5)[:, None] + lengths[:, None] * PITCH_PLACES


def sounds(phones: Sequence[str]) -> list[str]:
    """The phones with each `LONG` spelt out, as the ear cannot tell オー from オオ."""
    spelt: list[str] = []
    for phone in phones:
        spelt.append(spelt[-1] if phone == LONG and spelt else phone)
    return spelt


def spoken_moras(phones: Sequence[str]) -> list[str]:
    """Such as ["to", "o", "kyo", "o"]. A pause counts as one."""
    ends = (PAUSE, *MORA_ENDS)
    return "".join(sound + " " * (sound in ends) for sound in sounds(phones)).split()


def collapse(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """CTC's best path through (steps, phones and a blank): its phones, and where each starts."""
    best = scores.argmax(axis=1)
    starts = np.flatnonzero((best != BLANK) & (np.diff(best, prepend=BLANK) != 0))
    if not len(starts):
        return np.array([PHONES.index(PAUSE)]), np.array([0])
    return best[starts], starts
