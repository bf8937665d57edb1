"""The Indonesian demo corpus: seeded lines of dictionary words, spoken by Kokoro from IPA."""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

import wordfreq

from espnet_bisinger.corpus.cache import digest
from espnet_bisinger.corpus.demo.teacher import fetch_teacher, record
from espnet_bisinger.errors import InputError
from espnet_bisinger.lyrics.indonesian_speech import SpokenWord, spoken_words
from espnet_bisinger.parallel import parallel_map

TEACHER_VOICE = "hf_alpha"
"""Of the voices tried, this Hindi one is clearest. Its questions do not rise, so no line is one."""
IPA = dict(
    pair.split(":")
    for pair in "ê:ə ay:aɪ aw:aʊ ey:eɪ oy:ɔɪ c:ʧ g:ɡ j:ʤ y:j kh:x ng:ŋ ny:ɲ sy:ʃ".split()
)
"""The other phonemes are written alike."""
SPEED = 0.9
VOCABULARY_SIZE = 4000
CLAUSE_WORDS = (3, 7)
COVERAGE_SHARE = 0.3
"""How often a word is drawn for a phoneme in it, all phonemes alike, rather than by frequency."""


def draw_line(seed: str) -> str:
    rng, (weights, by_phoneme) = random.Random(seed), _vocabulary()

    def word() -> str:
        if rng.random() < COVERAGE_SHARE:
            return rng.choice(rng.choice(by_phoneme))
        return rng.choices(list(weights), list(weights.values()))[0]

    clauses = (" ".join(word() for _ in range(rng.randint(*CLAUSE_WORDS))) for _ in range(2))
    return ", ".join(clauses) + "."


def speak_lines(lines: Mapping[str, str], folder: Path, voices: Path, jobs: int) -> dict[str, Path]:
    """Each line's file in `folder`. Those already there are not spoken again."""
    teacher = fetch_teacher([TEACHER_VOICE], SPEED, voices)
    spelt = {name: spell(spoken_words(line, name)[0]) for name, line in lines.items()}
    files = {ipa: folder / f"{digest(TEACHER_VOICE, SPEED, ipa)}.flac" for ipa in spelt.values()}
    unspoken = [(teacher, ipa, file) for ipa, file in files.items() if not file.exists()]
    list(parallel_map(record, unspoken, jobs, "Speaking"))
    return {name: files[ipa] for name, ipa in spelt.items()}


def spell(words: Sequence[SpokenWord]) -> str:
    return " ".join(_spell_word(word) + word.pause for word in words)


def _spell_word(word: SpokenWord) -> str:
    """Stress falls on the last syllable but one, unless that has a schwa."""
    syllables = [[IPA.get(phone, phone) for phone in each.phones] for each in word.syllables]
    if len(syllables) > 1:
        stressed = -1 if "ə" in syllables[-2] else -2
        syllables[stressed].insert(word.syllables[stressed].nucleus, "ˈ")
    return "".join(symbol for syllable in syllables for symbol in syllable)


@cache
def _vocabulary() -> tuple[dict[str, float], list[list[str]]]:
    """Each word's weight, flattened so that "yang" does not crowd out the rest; and the words
    that have each phoneme."""
    frequencies, weights, by_phoneme = wordfreq.get_frequency_dict("id"), {}, defaultdict(list)
    for text in wordfreq.top_n_list("id", VOCABULARY_SIZE):
        with suppress(InputError):
            word, *more = spoken_words(text, "the word list")[0]
            if not more and word.text == text and not word.guessed and len(word.syllables) > 1:
                weights[text] = frequencies[text] ** 0.5
                for phone in {phone for each in word.syllables for phone in each.phones}:
                    by_phoneme[phone].append(text)
    return weights, [by_phoneme[phone] for phone in sorted(by_phoneme)]
