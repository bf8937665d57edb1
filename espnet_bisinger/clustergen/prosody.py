"""Spoken words as phones, each with its place in its syllable, word, phrase and sentence."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np

from espnet_bisinger.clustergen.model import Phones
from espnet_bisinger.lyrics.indonesian_speech import SENTENCE_ENDS, SpokenWord
from espnet_bisinger.voice.beats import SILENCE

QUESTION_WORDS = frozenset(
    "apa siapa kapan mana dimana kemana bagaimana mengapa kenapa berapa".split()
)
"""A question with one of these asks for a fact, and has another tune than one for yes or no."""
FUNCTION_WORDS = frozenset(
    "yang dan di ke dari untuk dengan pada dalam oleh atau akan telah sudah sebagai bahwa karena "
    "ada adalah para tak tidak saya kami kita anda ia dia".split()
)
STATEMENT, OPEN_QUESTION, CLOSED_QUESTION = range(3)
WIDTH = 20


def sentences(words: Sequence[SpokenWord]) -> Iterator[Sequence[SpokenWord]]:
    return (words[span] for span in _spans([word.pause in SENTENCE_ENDS for word in words]))


def mood(sentence: Sequence[SpokenWord]) -> int:
    if sentence[-1].pause != "?":
        return STATEMENT
    # "Apakah" only marks a question for yes or no.
    asked = {word.text.removesuffix("kah") for word in sentence if word.text != "apakah"}
    return CLOSED_QUESTION if QUESTION_WORDS.isdisjoint(asked) else OPEN_QUESTION


def spoken_phones(words: Sequence[SpokenWord], pauses: Sequence[bool]) -> Phones:
    """Silence opens and closes the phones, and follows each word for which `pauses` is true."""
    rows = _word_rows(words, [*pauses[:-1], True])
    names, prosody = [SILENCE], [[0.0] * WIDTH]
    for at, (word, (of_word, before, after)) in enumerate(zip(words, rows, strict=True)):
        count = len(word.syllables)
        for place, syllable in enumerate(word.syllables):
            of_syllable = [
                *(place, count - 1 - place, len(syllable.phones) - 1 - syllable.nucleus),
                syllable.phones[syllable.nucleus] == "ê",
                *(before + place).tolist(),
                *(after + count - 1 - place).tolist(),
                (before[1] + place) / (before[1] + count + after[1]),
            ]
            for index, phone in enumerate(syllable.phones):
                names.append(phone)
                opens_word = place == index == 0
                closes_word = place == count - 1 and index == len(syllable.phones) - 1
                of_phone = [index - syllable.nucleus, opens_word, closes_word]
                prosody.append([*of_phone, *of_syllable, *of_word])
        if pauses[at] or at == len(words) - 1:
            names.append(SILENCE)
            prosody.append(prosody[-1])
    return Phones.of(names, np.array(prosody))


def _word_rows(
    words: Sequence[SpokenWord], pauses: Sequence[bool]
) -> Iterator[tuple[list[int], np.ndarray, np.ndarray]]:
    """What is known of each word; and the syllables before and after it, in its phrase and in
    its sentence."""
    passed = list(accumulate((len(word.syllables) for word in words), initial=0))
    phrases = _own_spans(pauses)
    whole = _own_spans([word.pause in SENTENCE_ENDS for word in words])
    moods = [kind for each in sentences(words) for kind in [mood(each)] * len(each)]
    weak = [word.text in FUNCTION_WORDS for word in words] + [False]
    for at, (word, phrase, sentence) in enumerate(zip(words, phrases, whole, strict=True)):
        of_word = [
            *(len(word.syllables), weak[at], weak[at + 1], at - phrase.start, phrase.stop - at),
            bool(word.pause) + (word.pause in SENTENCE_ENDS),
            words[at + 1].pause != "" if at + 1 < len(words) else False,
            moods[at],
        ]
        before = np.array([passed[at] - passed[span.start] for span in (phrase, sentence)])
        after = np.array([passed[span.stop] - passed[at + 1] for span in (phrase, sentence)])
        yield of_word, before, after


def _spans(closes: Sequence[bool]) -> list[slice]:
    stops = [at for at, closed in enumerate(closes, 1) if closed or at == len(closes)]
    return list(map(slice, [0, *stops], stops))


def _own_spans(closes: Sequence[bool]) -> list[slice]:
    return [span for span in _spans(closes) for _ in range(span.start, span.stop)]
