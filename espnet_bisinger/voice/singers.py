"""Choose who sings."""

import logging
from collections.abc import Sequence

from espnet_bisinger.audio.pitch import note_name
from espnet_bisinger.errors import InputError
from espnet_bisinger.score import Note, Score
from espnet_bisinger.voice.model import Singer

logger = logging.getLogger(__name__)


def fitting_singer(singers: Sequence[Singer], score: Score, name: str | None) -> Singer:
    """The singer of that name or, with none given, the one whose range fits the score best.

    Of several who reach its notes, that is the one to whose middle they lie nearest.
    """
    named = [singer for singer in singers if name is None or singer.name.lower() == name.lower()]
    if not named:
        known = ", ".join(singer.name for singer in singers)
        raise InputError(f"this voice has no singer {name!r}; it has {known}")

    def misfit(singer: Singer) -> tuple[int, float]:
        middle = (singer.low + singer.high) / 2
        strain = sum(_strain(singer, note) for note in score.notes)
        return strain, sum((note.midi - middle) ** 2 for note in score.notes)

    return min(named, key=misfit)


def choose_singer(singers: Sequence[Singer], score: Score, name: str | None) -> Singer:
    """The fitting singer, with a notice if notes lie outside their range."""
    singer = fitting_singer(singers, score, name)
    if outside := [note for note in score.notes if _strain(singer, note)]:
        logger.warning(
            "%s, %s: %s is outside the range of %s, %s to %s; such notes (%d) are sung as written",
            score.source,
            outside[0].place,
            note_name(outside[0].midi),
            singer.name,
            note_name(singer.low),
            note_name(singer.high),
            len(outside),
        )
    return singer


def _strain(singer: Singer, note: Note) -> int:
    return max(singer.low - note.midi, note.midi - singer.high, 0)
