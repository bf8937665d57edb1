"""What a timbre converter is given, and what it must do."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Protocol

from espnet_bisinger.corpus.utterance import Utterance


@dataclass(frozen=True)
class Singer:
    """`material` is a few minutes of the singer to learn from, and `digest` stands for it."""

    name: str
    part: str
    material: tuple[Utterance, ...]
    digest: str


@dataclass(frozen=True)
class Conversion:
    """Turn `source`, sung by `singer`, into the files of `result`, sung by `target`."""

    source: Utterance
    singer: Singer
    target: Singer
    semitones: int
    result: Utterance


class Converter(Protocol):
    writes_frames: ClassVar[bool]

    def fingerprint(self, singer: Singer, target: Singer) -> str:
        """Text that changes whenever the same audio and shift would convert differently."""

    def convert(self, conversions: Sequence[Conversion], workspace: Path, jobs: int) -> None:
        """Write each result's files whole, keeping the source's timing."""
