"""What every reader makes of one entry of its corpus."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from espnet_bisinger.corpus.utterance import LabelledSyllable
from espnet_bisinger.lyrics.phones import Syllable
from espnet_bisinger.voice.beats import Span


@dataclass(frozen=True)
class Script:
    """What is sung or said, and as much as the corpus says about when.

    `labels` place every syllable of `words`, or are empty. They are measured ones if
    `labelled_until` says where they end, pauses included; otherwise they come from a score.
    """

    words: tuple[tuple[Syllable, ...], ...]
    labels: tuple[LabelledSyllable, ...] = ()
    labelled_until: float | None = None
    notes: tuple[Span, ...] = ()
    notices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Item:
    """`singer` is empty in a corpus of one voice. `span` is the part of `audio` meant, in seconds.

    `script` is read later, in a worker, where an `InputError` leaves out this item alone.
    """

    name: str
    audio: Path
    singer: str
    song: str
    sung: bool
    script: Callable[[], Script]
    span: tuple[float, float] | None = None
