"""Read a score in any supported format into notes timed in seconds."""

from espnet_bisinger.score.reading import SUFFIXES, parse_notes, read_melody, read_parts, read_score
from espnet_bisinger.score.score import CONTINUE, NEXT_SYLLABLE, Note, Score

__all__ = [
    "CONTINUE",
    "NEXT_SYLLABLE",
    "SUFFIXES",
    "Note",
    "Score",
    "parse_notes",
    "read_melody",
    "read_parts",
    "read_score",
]
