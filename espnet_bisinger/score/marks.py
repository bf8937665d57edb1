"""The marks that formats write in place of a syllable, turned into those of `score.py`."""

import re
from collections.abc import Iterable

from espnet_bisinger.score.score import CONTINUE, NEXT_SYLLABLE

SILENCES = frozenset({"R", "SP", "AP", "br", "息", "吸"})
"""Lyrics that singing editors put on a note to make it a rest or a breath."""

CJK = "\u3040-\u30ff\u3400-\u9fff"
"""Kana and Chinese characters, as ranges for a character class."""

VERSE_NUMBER = re.compile(
    r"^[ \t]*[(（]?(?:\d\d?[ .,&+–-]{1,4}){0,5}\d\d?(?:\.(?!\.)|[)）．、])[ \t]*"
    r"(?=[^\w\n]*[^\W\d_])",
    re.MULTILINE,
)
"""`1.`, `(2)`, `3、` or `1 & 2.` before the first word of a line. `3...` and `1.5` are sung."""

_HOLD = re.compile(r"[-_~–—―ー－～]*|\+[~*]")
_NEXT = re.compile(r"\+\d*")
_ONE_CHARACTER = re.compile(rf"[{CJK}]\W*")
# Engravers join elided syllables with an undertie, or with SMuFL's private glyphs for one.
_SEPARATORS = re.compile("[\\s\x00‿\ue550-\ue552]+")


def tidy(text: str) -> str:
    return _SEPARATORS.sub(" ", text).strip()


def join_syllables(syllables: Iterable[str]) -> str:
    """The lyric of a note that has several: a word's pieces close up, words keep a space."""
    texts = [syllable for syllable in syllables if syllable]
    words = [text for text in texts if not _HOLD.fullmatch(text)] or texts[:1]
    return " ".join(words).replace("- ", "")


def normalise(lyrics: Iterable[str]) -> list[str]:
    """Give each note of a line its text without a verse number, `CONTINUE` or `NEXT_SYLLABLE`."""
    result = []
    word = ""
    for lyric in map(tidy, lyrics):
        if _HOLD.fullmatch(lyric):
            result.append(CONTINUE)
        elif _NEXT.fullmatch(lyric):
            # A single character has no next syllable: there OpenUtau's plus means a melisma.
            result.append(CONTINUE if _ONE_CHARACTER.fullmatch(word) else NEXT_SYLLABLE)
        else:
            word = VERSE_NUMBER.sub("", lyric)
            result.append(word)
    return result
