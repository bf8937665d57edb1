"""The one score type that every format is read into."""

from dataclasses import dataclass

CONTINUE = "-"
"""The lyric of a note that holds the syllable before it (a melisma)."""

NEXT_SYLLABLE = "+"
"""The lyric of a note that takes the next syllable of the word written before it."""


@dataclass(frozen=True, slots=True)
class Note:
    """A sung note, ties merged, in seconds from the start of the score.

    `lyric` is the text as written, `CONTINUE` or `NEXT_SYLLABLE`. A trailing hyphen (`o-`) says
    that the word goes on in a later note. `place` locates the note in a message (`bar 12`).
    """

    start: float
    end: float
    midi: int
    lyric: str
    place: str


@dataclass(frozen=True, slots=True)
class Score:
    """One voice: notes in order, none overlapping. Rests are the gaps between them.

    `seconds` includes closing rests. `source` names the score in messages. `dynamics` are
    seconds and decibels from mezzo-forte, to be joined by straight lines.
    """

    notes: tuple[Note, ...]
    seconds: float
    source: str
    part: str = ""
    dynamics: tuple[tuple[float, float], ...] = ()
