"""Cut written lyrics into characters, words, numbers and marks."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from espnet_bisinger.lyrics import indonesian_numbers, pinyin
from espnet_bisinger.score.marks import VERSE_NUMBER


class Kind(Enum):
    HAN = "han"
    LATIN = "latin"
    NUMBER = "number"
    MARK = "mark"  # CONTINUE or NEXT_SYLLABLE
    PUNCTUATION = "punctuation"
    OTHER = "other"  # sung only with an inline reading


@dataclass(frozen=True, slots=True)
class Token:
    """`written` is `text` with its inline `reading` and the hyphen that says the word `goes_on`."""

    kind: Kind
    text: str
    written: str
    reading: str | None = None
    goes_on: bool = False


HAN = "[〇\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af]"
_LATIN = "[A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ\u0300-\u036f]"
_WORD = f"{_LATIN}+(?:'{_LATIN}+)*'?"


def _token_pattern(number: str, latin: str) -> re.Pattern[str]:
    return re.compile(
        rf"""
          (?P<mark>(?<!\S)[-+](?![-\w]))
        | (?P<han>{HAN}(?:[儿兒](?!\[[eé]r|[子童]))?)  # 花儿 may be one syllable
        | (?P<number>{number})
        | (?P<latin>{latin}|&)
        | (?P<other>(?:(?!{HAN})[^\W\d_])+|(?=\[[^][]*\])|.)
        """,
        re.VERBOSE | re.DOTALL,
    )


_TOKEN = _token_pattern(
    rf"[0-9]+(?:,[0-9]{{3}}(?![0-9]))*(?:\.[0-9]+)?(?:%|(?i:st|nd|rd|th|'?s)(?!{_LATIN}))?",
    f"(?:[Tt][Hh]'[ ]|')?{_WORD}",  # th' leans on the next word
)
_OWN_TOKENS: dict[str | None, re.Pattern[str]] = {
    "id": _token_pattern(
        indonesian_numbers.NUMBER,
        f"'?{_WORD}(?:(?<![A-Z])2(?![.,]?[0-9]){_LATIN}*|(?<=[A-Z]{{2}})2\\b)?",  # anak2
    )
}
_TONE = re.compile("[0-5](?![0-9])")
_TAIL = re.compile(r"(?:\[(?P<reading>[^][]*)\])?(?P<hyphen>-(?!-))?")
_LOOKALIKES = dict(zip("’‘ʼ´`′‐‑−", "''''''---", strict=True))
# Soft hyphens, joiners, marks of direction, variation selectors and the like.
_INVISIBLE = re.compile(
    "[\xad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff\ufff9-\ufffb"
    "\U000e0001-\U000e007f]"
)
_DECORATIONS = frozenset("~+=|<>^♩♪♫♬")


def tokens(lyrics: str, language: str | None = None) -> Iterator[Token]:
    """Everything in `lyrics`, white space included, less the verse numbers that open lines."""
    text = VERSE_NUMBER.sub("", normalised(lyrics))
    pattern = _OWN_TOKENS.get(language, _TOKEN)
    at = 0
    while match := pattern.match(text, at):
        kind, end = Kind(match.lastgroup), match.end()
        if kind is Kind.OTHER and _is_punctuation(match[0]):
            kind = Kind.PUNCTUATION
        if kind in (Kind.MARK, Kind.PUNCTUATION):
            token = Token(kind, match[0], match[0])
        else:
            if pattern is _TOKEN:
                end += bool(_TONE.match(text, end) and pinyin.is_syllable(match[0]))
            tail = _TAIL.match(text, end)
            assert tail  # all of it is optional
            spelling = text[at:end].replace(" ", "")
            token = Token(
                kind, spelling, text[at : tail.end()], tail["reading"], bool(tail["hyphen"])
            )
        yield token
        at += len(token.written)


def normalised(lyrics: str) -> str:
    """With one form of each letter, apostrophe, hyphen and line end, and nothing invisible."""
    plain = "\n".join(lyrics.splitlines())
    for char, usual in _LOOKALIKES.items():  # On a whole registry, translate is far slower.
        plain = plain.replace(char, usual)
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", plain))


def _is_punctuation(text: str) -> bool:
    # A lone square bracket is a mistyped reading, whose phones must not be sung as words.
    if len(text) != 1 or text in "[]":
        return False
    return text.isspace() or text in _DECORATIONS or unicodedata.category(text).startswith("P")
