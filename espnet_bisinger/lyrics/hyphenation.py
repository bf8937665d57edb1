"""Share a word's syllables among its written pieces, where the two counts may differ."""

import re
from collections.abc import Sequence

from espnet_bisinger.lyrics.english_spelling import without_echoes, written_vowels
from espnet_bisinger.lyrics.tokens import HAN


def shares(pieces: Sequence[str], syllables: int) -> list[int]:
    """How many syllables start on each piece. The first always has one."""
    vowels = [
        len(piece) if re.match(HAN, piece) else written_vowels(piece)
        for piece in without_echoes(pieces)
    ]
    if syllables <= len(pieces):
        later = sorted(range(1, len(pieces)), key=lambda at: vowels[at] == 0)
        sounded = {0, *later[: syllables - 1]}
        return [int(at in sounded) for at in range(len(pieces))]
    counts = [1] * len(pieces)
    if not all(pieces):  # after NEXT_SYLLABLE the spelling says nothing about the notes
        return [*counts[1:], syllables - len(pieces) + 1]
    for _ in range(syllables - len(pieces)):
        counts[max(reversed(range(len(pieces))), key=lambda at: vowels[at] - counts[at])] += 1
    return counts
