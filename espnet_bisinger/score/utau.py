"""What UTAU and OpenUtau projects share: their tick, and lyrics that name a voice's samples."""

import re

from espnet_bisinger.score.marks import CJK, SILENCES

TICKS_PER_BEAT = 480

# A sample's name may start with the vowel before it ("a か", "- ni") and end with its pitch.
_AFFIXES = re.compile(rf"^- |^[aiueonN] (?=[{CJK}]|R$)|_[A-G]#?\d$")


def sung_text(lyric: str) -> str | None:
    """The lyric without the voice's own affixes, or None for a rest or a breath."""
    text = _AFFIXES.sub("", lyric.strip())
    return None if text in SILENCES else text
