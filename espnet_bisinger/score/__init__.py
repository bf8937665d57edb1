"""Read a score in any supported format into notes timed in seconds.

`reading` has the format's module make a `sheet` of parts in beats. It chooses among the `parts`,
keeps one line (`monophony`), tidies the lyrics (`marks`) and applies the `tempo` to give a `Score`.
"""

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
