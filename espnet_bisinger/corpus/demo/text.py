"""Seeded lines of dictionary words for the teacher to speak. They make no sense, and need not."""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

import pypinyin
import wordfreq

from espnet_bisinger.lyrics import english, pinyin
from espnet_bisinger.lyrics.phones import Syllable

VOCABULARY_SIZE = 12_000
LONGEST_WORD = 3
"""Syllables. Longer words are rare in songs, and the teacher swallows their weak syllables."""
CLAUSES_PER_LINE = 3
"""The teacher spends a second of silence on every line, so a line holds several clauses."""
CLAUSE_SYLLABLES = (6, 11)
COVERAGE_SHARE = 0.35
"""How often a word is drawn for a sound in it, all sounds alike, rather than by frequency."""
CLAUSE_LANGUAGES = (("en",), ("en",), ("zh",), ("zh",), ("zh", "en"), ("en", "zh"))


@dataclass(frozen=True)
class Word:
    """`reading` is CMU phones with stress, or pinyin syllables with tone digits."""

    text: str
    reading: tuple[str, ...]
    syllables: tuple[Syllable, ...]

    @property
    def language(self) -> str:
        return self.syllables[0].language


Line = tuple[tuple[Word, ...], ...]
"""Clauses of words."""


def draw_line(seed: str) -> Line:
    rng = random.Random(seed)
    return tuple(tuple(_draw_clause(rng)) for _ in range(CLAUSES_PER_LINE))


def _draw_clause(rng: random.Random) -> Iterator[Word]:
    languages = rng.choice(CLAUSE_LANGUAGES)
    for language in languages:
        missing = rng.randint(*CLAUSE_SYLLABLES) // len(languages)
        while missing > 0:
            word = _vocabulary(language).draw(rng)
            missing -= len(word.syllables)
            yield word


class _Vocabulary:
    def __init__(self, frequencies: dict[Word, float]) -> None:
        self.words = list(frequencies)
        # Flattened, so that "the" is common without crowding out the rest.
        self.cumulative = list(accumulate(share**0.7 for share in frequencies.values()))
        by_sound = defaultdict(list)
        for word in self.words:
            for sound in _sounds(word):
                by_sound[sound].append(word)
        self.by_sound = [by_sound[sound] for sound in sorted(by_sound)]

    def draw(self, rng: random.Random) -> Word:
        if rng.random() < COVERAGE_SHARE:
            return rng.choice(rng.choice(self.by_sound)[:12])
        return rng.choices(self.words, cum_weights=self.cumulative)[0]


def _sounds(word: Word) -> Iterator[tuple[str, ...]]:
    """Whole syllables in Mandarin; in English, clusters and the pairs either side of a vowel."""
    for syllable in word.syllables:
        phones, nucleus = syllable.phones, syllable.nucleus
        if syllable.language == "zh":
            yield phones
        else:
            yield ("onset", *phones[:nucleus])
            yield ("coda", *phones[nucleus + 1 :])
            yield phones[max(nucleus - 1, 0) : nucleus + 1]
            yield phones[nucleus : nucleus + 2]


@cache
def _vocabulary(language: str) -> _Vocabulary:
    read = {"en": _english_word, "zh": _mandarin_word}[language]
    frequencies = wordfreq.get_frequency_dict(language, "small")
    words = filter(None, map(read, wordfreq.top_n_list(language, VOCABULARY_SIZE, "small")))
    return _Vocabulary(
        {word: frequencies[word.text] for word in words if len(word.syllables) <= LONGEST_WORD}
    )


def _english_word(text: str) -> Word | None:
    readings = english.pronunciations(text)
    return Word(text, readings[0], english.syllables(readings[0])) if readings else None


def _mandarin_word(text: str) -> Word | None:
    reading = pypinyin.lazy_pinyin(
        text, pypinyin.Style.TONE3, errors="ignore", neutral_tone_with_five=True
    )
    if len(reading) != len(text) or any(set(each).isdisjoint("aeiouv") for each in reading):
        return None
    return Word(text, tuple(reading), tuple(map(pinyin.syllable, reading)))
