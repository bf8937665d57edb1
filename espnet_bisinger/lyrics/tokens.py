"""Cut written lyrics into characters, words, numbers and marks."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from espnet_bisinger.lyrics import pinyin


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


_HAN = "[〇\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af]"
_LATIN = "[A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ\u0300-\u036f]"
_TOKEN = re.compile(
    rf"""
      (?P<mark>(?<!\S)[-+](?![-\w]))
    | (?P<han>{_HAN}(?:[儿兒](?!\[[eé]r))?)  # 花儿 may be one syllable
    | (?P<latin>(?:[Tt][Hh]'[ ]|')?{_LATIN}+(?:'{_LATIN}+)*'?|&)  # th' leans on the next word
    | (?P<number>[0-9]+(?:,[0-9]{{3}}(?![0-9]))*(?:\.[0-9]+)?
        (?:%|(?i:st|nd|rd|th|'?s)(?!{_LATIN}))?)
    | (?P<other>(?:(?!{_HAN})[^\W\d_])+|(?=\[[^][]*\])|.)
    """,
    re.VERBOSE | re.DOTALL,
)
_TONE = re.compile("[0-5](?![0-9])")
_TAIL = re.compile(r"(?:\[(?P<reading>[^][]*)\])?(?P<hyphen>-(?!-))?")
_VERSE_NUMBER = re.compile(
    r"^[ \t]*(?:[0-9][ .,&-]{1,4}){0,4}[0-9]{1,2}[.)][ \t]*(?=['\"“]?[^\W\d_])", re.MULTILINE
)
_LOOKALIKES = str.maketrans("’‘ʼ´`′‐‑−", "''''''---")
_DECORATIONS = frozenset("~+=|<>^♩♪♫♬")


def tokens(lyrics: str) -> Iterator[Token]:
    """Everything in `lyrics`, white space included, less the verse numbers that open lines."""
    text = _VERSE_NUMBER.sub("", _normalised(lyrics))
    at = 0
    while match := _TOKEN.match(text, at):
        kind, end = Kind(match.lastgroup), match.end()
        if kind is Kind.OTHER and _is_punctuation(match[0]):
            kind = Kind.PUNCTUATION
        if kind in (Kind.MARK, Kind.PUNCTUATION):
            token = Token(kind, match[0], match[0])
        else:
            end += bool(_TONE.match(text, end) and pinyin.is_syllable(match[0]))
            tail = _TAIL.match(text, end)
            assert tail  # all of it is optional
            spelling = text[at:end].replace(" ", "")
            token = Token(
                kind, spelling, text[at : tail.end()], tail["reading"], bool(tail["hyphen"])
            )
        yield token
        at += len(token.written)


def _normalised(lyrics: str) -> str:
    plain = unicodedata.normalize("NFKC", "\n".join(lyrics.splitlines()).translate(_LOOKALIKES))
    return "".join(char for char in plain if not _is_invisible(char))


def _is_invisible(char: str) -> bool:
    return unicodedata.category(char) == "Cf" or "\ufe00" <= char <= "\ufe0f"


def _is_punctuation(text: str) -> bool:
    # A lone square bracket is a mistyped reading, whose phones must not be sung as words.
    if len(text) != 1 or text in "[]":
        return False
    return text.isspace() or text in _DECORATIONS or unicodedata.category(text).startswith("P")
