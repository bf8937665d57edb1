"""Indonesian text as a speaking voice needs it: words of native phonemes, and their pauses."""

import logging
import re
from dataclasses import dataclass, replace

from espnet_bisinger.errors import InputError
from espnet_bisinger.lyrics import indonesian
from espnet_bisinger.lyrics.phones import Syllable
from espnet_bisinger.lyrics.reading import registered
from espnet_bisinger.lyrics.registry import Registry
from espnet_bisinger.lyrics.router import Outcome
from espnet_bisinger.lyrics.tokens import Kind, normalised
from espnet_bisinger.lyrics.words import Lyric, Word, gather
from espnet_bisinger.score.marks import VERSE_NUMBER

logger = logging.getLogger(__name__)

SENTENCE_ENDS = ("?", "!", ".")
_PHRASE_BREAK = re.compile("[,;:()—–]|-")
_HOLD = re.compile(r"(?<!\S)[-+](?![-\w])")


@dataclass(frozen=True, slots=True)
class SpokenWord:
    """`pause` follows the word: none, a comma for a phrase break, or one of `SENTENCE_ENDS`."""

    text: str
    syllables: tuple[Syllable, ...]
    pause: str
    guessed: bool


def spoken_words(
    text: str, source: str, registry: Registry | None = None
) -> tuple[list[SpokenWord], list[Outcome]]:
    """Numbers, letter names and reduplications come as several words."""
    try:
        return _spoken_words(text, source, registry)
    except InputError as error:
        raise InputError(str(error).replace(": cannot sing ", ": cannot say ", 1)) from error


def _spoken_words(
    text: str, source: str, registry: Registry | None
) -> tuple[list[SpokenWord], list[Outcome]]:
    written, outcomes = registered(gather(_lines(text, source), "id"), "id", registry, ["id"])
    for word in written:
        if word.kind in (Kind.HAN, Kind.OTHER) and word.reading is None:
            raise word.unreadable("only Latin letters and digits can be read")
        if symbols := re.findall("[+=<>^#@*]", word.after):
            logger.warning("%s: %r is not spoken; write it as a word", word.where, symbols[0])
    words = []
    for word, said in zip(written, indonesian.say(written), strict=True):
        words += [SpokenWord(each.text, each.variants()[0], "", each.guessed) for each in said]
        words[-1] = replace(words[-1], pause=_pause(word, is_last=word is written[-1]))
    if not words:
        raise InputError(f"{source}: there are no words")
    return words, outcomes


def _lines(text: str, source: str) -> list[Lyric]:
    lines = normalised(text).split("\n")
    return [
        Lyric(_as_prose(line) or ".", f"{source}, line {number}" if len(lines) > 1 else source)
        for number, line in enumerate(map(str.strip, lines), 1)
    ]


def _as_prose(line: str) -> str:
    """Repunctuate what lyrics would drop as a verse number, or take for a held note."""
    line = VERSE_NUMBER.sub(lambda number: number[0].rstrip()[:-1] + ": ", line)
    return _HOLD.sub(lambda mark: "—" if mark[0] == "-" else "++", line)


def _pause(word: Word, is_last: bool) -> str:
    within_sentence = "," if _PHRASE_BREAK.search(word.after) else ""
    ends = (mark for mark in SENTENCE_ENDS if mark in word.after)
    return next(ends, "." if is_last else within_sentence)
