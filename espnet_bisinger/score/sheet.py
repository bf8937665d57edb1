"""What a reader hands over: a file's parts as written, before one is chosen and timed."""

from dataclasses import dataclass, field

from espnet_bisinger.score.score import Note

DEFAULT_TEMPO = 120.0
"""Quarter notes a minute, where a file gives none."""

BEATS_PER_SECOND = DEFAULT_TEMPO / 60

SAME_TIME = 1e-6
"""Beats within which two times are one: tuplets do not add up exactly in floating point."""


@dataclass(frozen=True)
class Part:
    """Notes timed in quarter notes. They may overlap, and an untexted note's lyric is empty.

    The notices are shown only if the part is sung. `dynamics` are beats and decibels.
    """

    name: str
    notes: list[Note]
    notices: list[str] = field(default_factory=list)
    dynamics: list[tuple[float, float]] = field(default_factory=list)

    @property
    def texted(self) -> bool:
        return any(character.isalnum() for note in self.notes for character in note.lyric)


@dataclass(frozen=True)
class Sheet:
    """`tempos` maps a beat to the tempo from there on. `beats` includes closing rests."""

    parts: list[Part]
    tempos: dict[float, float]
    beats: float = 0.0
    notices: list[str] = field(default_factory=list)


def summarise(what: str, places: list[str]) -> list[str]:
    """One notice for all the places where something happened, or none if there are none."""
    if not places:
        return []
    others = f" (and {len(places) - 1} more)" if len(places) > 1 else ""
    return [f"{places[0]}{others}: {what}"]
