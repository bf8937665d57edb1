"""A line to measure, and what is known of it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from espnet_bisinger.score import CONTINUE, NEXT_SYLLABLE, Score

MIXED = "mix"
_HAN = r"[\u4e00-\u9fff]"


@dataclass(frozen=True)
class Line:
    """`audio` is what a system made. Each other field allows some measures.

    A `score` brings its own text and languages; `language` then says how its Latin letters are
    read. Otherwise it is the language of the text: a code, or `MIXED`.
    """

    name: str
    audio: Path
    reference: Path | None = None
    score: Score | None = None
    text: str = ""
    language: str = ""
    singer: str = ""


def one_language(languages: Iterable[str]) -> str:
    first, *others = set(languages)
    return MIXED if others else first


def language_of(text: str) -> str:
    letters = [char for char in text if char.isalpha()]
    return one_language(["zh" if re.match(_HAN, char) else "en" for char in letters] or [""])


def lyrics_of(score: Score) -> str:
    """Whole words, without readings in brackets or pinyin's tone digits."""
    lyrics = [note.lyric for note in score.notes if note.lyric not in (CONTINUE, NEXT_SYLLABLE)]
    unspoken = rf"- |\[.*?\]|(?<={_HAN}) (?={_HAN})|(?<=[a-zü])[0-5]\b"
    return re.sub(unspoken, "", " ".join(lyrics))
