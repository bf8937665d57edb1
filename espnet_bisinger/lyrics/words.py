"""Gather the lyrics of notes into whole words, which is what a language reads."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from espnet_bisinger.errors import InputError
from espnet_bisinger.lyrics.phones import Syllable
from espnet_bisinger.lyrics.tokens import Kind, Token, tokens
from espnet_bisinger.score.score import NEXT_SYLLABLE

MAX_PIECE_LETTERS = 50
MAX_WORD_LETTERS = 500  # la-la-la may run on for a whole chorus
MAX_DIGITS = 12
PHRASE_ENDS = frozenset(",.;:!?。、—\n")


@dataclass(frozen=True, slots=True)
class Lyric:
    """What is written under one note. `where` names the file and the place in messages."""

    text: str
    where: str
    after_pause: bool = False


@dataclass(frozen=True, slots=True)
class Word:
    """`pieces[i]` is written under note `notes[i]`; NEXT_SYLLABLE is an empty piece.

    `after` is the punctuation up to the next word. A registry sets `language` with `reading`.
    """

    kind: Kind
    pieces: tuple[str, ...]
    notes: tuple[int, ...]
    reading: str | None
    phrase: int
    where: str
    after: str = ""
    language: str | None = None

    @property
    def text(self) -> str:
        return "".join(self.pieces)

    def unreadable(self, cause: str) -> InputError:
        written = self.text if self.reading is None else f"{self.text}[{self.reading}]"
        shown = written if len(written) <= 40 else written[:40] + "…"
        return InputError(f"{self.where}: cannot sing {shown!r}: {cause}")


@dataclass(frozen=True, slots=True)
class Readings:
    """The ways to sing one word, the best first.

    `spelling` is the best as an inline reading, in a language that does not use phones for that.
    """

    variants: tuple[tuple[Syllable, ...], ...]
    guessed: bool = False
    spelling: str = ""


def gather(lyrics: Sequence[Lyric], language: str | None = None) -> list[Word]:
    """The words in order. A note that is in no word holds the syllable before it."""
    groups: list[list[tuple[int, int, Token]]] = []
    after: defaultdict[int, str] = defaultdict(str)
    phrase = 0
    word_is_open = False
    for note, lyric in enumerate(lyrics):
        phrase += lyric.after_pause
        for token in tokens(lyric.text, language):
            if token.kind is Kind.PUNCTUATION:
                phrase += token.text in PHRASE_ENDS
                after[len(groups) - 1] += token.text
            elif token.kind is not Kind.MARK:
                if not (word_is_open and token.kind is Kind.LATIN):
                    groups.append([])
                groups[-1].append((note, phrase, token))
                word_is_open = token.goes_on and token.kind is Kind.LATIN
            elif token.text == NEXT_SYLLABLE and groups:
                groups[-1].append((note, phrase, token))
    return [_word(group, after[at], lyrics) for at, group in enumerate(groups)]


def _word(group: Iterable[tuple[int, int, Token]], after: str, lyrics: Sequence[Lyric]) -> Word:
    notes, phrases, parts = zip(*group, strict=True)
    written = [part for part in parts if part.kind is not Kind.MARK]
    readings = [part.reading for part in written if part.reading is not None]
    word = Word(
        kind=parts[0].kind,
        pieces=tuple("" if part.kind is Kind.MARK else part.text for part in parts),
        notes=notes,
        reading=" ".join(readings) if readings else None,
        phrase=phrases[0],
        where=lyrics[notes[0]].where,
        after=after,
    )
    if word.text in "[]" and not readings:
        raise word.unreadable("a reading needs both its brackets")
    if readings and written[-1].reading is None:
        raise word.unreadable("write the reading after the last piece of the word")
    if word.kind is Kind.NUMBER and len(re.findall("[0-9]", word.text)) > MAX_DIGITS:
        raise word.unreadable(f"a number may have at most {MAX_DIGITS} digits")
    if max(map(len, word.pieces)) > MAX_PIECE_LETTERS:
        raise word.unreadable(f"a word may have at most {MAX_PIECE_LETTERS} letters in a row")
    if len(word.text + (word.reading or "")) > MAX_WORD_LETTERS:
        raise word.unreadable(f"a word may have at most {MAX_WORD_LETTERS} letters in all")
    return word
