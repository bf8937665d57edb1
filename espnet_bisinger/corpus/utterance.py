"""What a corpus is made of, before and after it has notes and phone times."""

from dataclasses import dataclass
from pathlib import Path

from espnet_bisinger.lyrics.phones import Syllable
from espnet_bisinger.voice.beats import Beat


@dataclass(frozen=True)
class Recording:
    """Speech and its words, not yet aligned."""

    name: str
    audio: Path
    singer: str
    text: str
    words: tuple[tuple[Syllable, ...], ...]


@dataclass(frozen=True)
class Utterance:
    """Audio with its score and labels, ready to train on.

    `edges` are the seconds at which each phone of `beats` starts, and at which the last ends.
    Utterances of one `song` share material, so they are never split between train and dev.
    `frames` holds the WORLD features that synthetic audio was made from.
    """

    name: str
    audio: Path
    singer: str
    style: str
    song: str
    beats: tuple[Beat, ...]
    edges: tuple[float, ...]
    frames: Path | None = None
