"""What `Voice` needs of a model, whether it is a network, a set of trees or a baseline."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.voice.beats import Beat
from espnet_bisinger.voice.sampler import Sampler


@dataclass(frozen=True)
class Singer:
    """`low` and `high` are the MIDI numbers between which nearly all training notes lay."""

    name: str
    low: int
    high: int
    style: str


@dataclass(frozen=True)
class Repertoire:
    """A singer's id is its index. `trained_phones` are those met in each language."""

    audio: AudioSettings
    trained_phones: dict[str, list[str]]
    singers: tuple[Singer, ...]


@dataclass(frozen=True)
class SungPhrase:
    """`edges` are the phones' frames from the score's time 0, which the first may precede.

    `hertz` has a value for each frame, and `samples` a hop.
    """

    edges: np.ndarray
    hertz: np.ndarray
    samples: np.ndarray


class Model(Protocol):
    @property
    def manifest(self) -> Repertoire: ...

    def render(
        self,
        beats: Sequence[Beat],
        singer: Singer,
        sampler: Sampler | None,
        rng: np.random.Generator,
    ) -> SungPhrase:
        """Sing touching beats that open and close with a rest. Threads call it at once."""
