"""Listen for a word's reading in audio. Teachers and every arm of the trial pass the same test."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from espnet_bisinger.pronunciation import mei
from espnet_bisinger.pronunciation.carriers import Carrier, Word
from espnet_bisinger.pronunciation.notation import moras
from espnet_bisinger.pronunciation.speech import AUDIO, spoken_moras

MOST_SECONDS_A_CHARACTER = 0.22


@dataclass(frozen=True)
class Prompt:
    """`wanted` is the word's moras and one on each side, so that an extra mora is a miss."""

    word: Word
    carrier: Carrier
    wanted: tuple[str, ...]

    @classmethod
    def of(cls, word: Word, carrier: Carrier) -> "Prompt":
        so_far = mei.phones(carrier.before + mei.noun(word.text, word.reading))
        end = len(spoken_moras(so_far))  # Its closing pause stands in for the particle.
        said = spoken_moras(mei.phones(carrier.script(word)))
        return cls(word, carrier, tuple(said[end - len(moras(word.kana)) - 2 : end]))

    @property
    def plain(self) -> str:
        return self.carrier.text(self.word.text)

    def drags(self, samples: np.ndarray) -> bool:
        """The guard against degenerate output (2.2). It counts the plain carrier's characters."""
        return len(samples) / AUDIO.rate > MOST_SECONDS_A_CHARACTER * len(self.plain)

    def find(self, phones: Sequence[str]) -> slice | None:
        """Which of the moras are the word and the first of its particle, if they are there."""
        heard, size = tuple(spoken_moras(phones)), len(self.wanted)
        places = (at for at in range(len(heard)) if heard[at : at + size] == self.wanted)
        return next((slice(at + 1, at + size) for at in places), None)
