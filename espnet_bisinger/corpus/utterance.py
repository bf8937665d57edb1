"""What a corpus is made of, before and after it has notes and phone times."""

from dataclasses import dataclass
from pathlib import Path

from espnet_bisinger.lyrics.phones import Syllable
from espnet_bisinger.voice.beats import Beat

REHEARSED = "rehearsed_"
"""Opens the names of a starting voice's singers, who are trained on but not packed."""


@dataclass(frozen=True, slots=True)
class Segment:
    """A stretch that holds `phones` CMU phones. `times` are its start, any slurs, and its end."""

    times: tuple[float, ...]
    phones: int = 1


@dataclass(frozen=True, slots=True)
class LabelledSyllable:
    """`segments` touch, and share out the syllable's phones in order."""

    syllable: Syllable
    segments: tuple[Segment, ...]


@dataclass(frozen=True)
class Recording:
    """Speech or singing and its words, not yet aligned.

    `labels`, if any, place every syllable of `words`, to within `slack` seconds.
    """

    name: str
    audio: Path
    singer: str
    text: str
    words: tuple[tuple[Syllable, ...], ...]
    song: str = ""
    sung: bool = False
    labels: tuple[LabelledSyllable, ...] = ()
    slack: float = 0.0


@dataclass(frozen=True)
class Utterance:
    """Audio with its score and labels, ready to train on.

    `edges` are the seconds at which each phone of `beats` starts, and at which the last ends.
    Utterances of one `song` share material, so they are never split between train and dev.
    `frames` holds the audio's WORLD features, where they are known already.
    """

    name: str
    audio: Path
    singer: str
    style: str
    song: str
    beats: tuple[Beat, ...]
    edges: tuple[float, ...]
    frames: Path | None = None
