"""Guess e against schwa by logistic regression on the letters around each e.

It is learned from the lexicon when first needed, which is quick enough to need no stored weights.
"""

from collections.abc import Sequence
from functools import cache
from itertools import product

import numpy as np

from espnet_bisinger.lyrics.indonesian_lexicon import Lexicon, lexicon

_REACH = 4  # letters to each side
_BUCKETS = 262_139  # a prime, as features are hashed
_PASSES, _RATE, _DAMPING = 25, 0.12, 1.0
_VOWELS = np.frombuffer(b"aeiou ", np.uint8)


class Predictor:
    def __init__(self, known: Lexicon) -> None:
        words = [word for word, vowels in known.items() if vowels]
        features = _features(words)
        is_schwa = np.array([vowel == "ê" for word in words for vowel in known[word]])
        self._weights, squares = np.zeros(_BUCKETS), np.full(_BUCKETS, _DAMPING)
        for _ in range(_PASSES):  # AdaGrad
            errors = is_schwa - 1 / (1 + np.exp(-self._weights[features].sum(axis=0)))
            gradient = np.bincount(features.ravel(), np.tile(errors, len(features)), _BUCKETS)
            squares += gradient**2
            self._weights += _RATE * gradient / np.sqrt(squares)

    def __call__(self, word: str) -> str:
        """The e's of a word of the letters a to z, each as e or ê."""
        scores = self._weights[_features([word])].sum(axis=0)
        return "".join("ê" if score > 0 else "e" for score in scores)


@cache
def predictor() -> Predictor:
    return Predictor(lexicon())


def _features(words: Sequence[str]) -> np.ndarray:
    """(features, e's): windows of letters, of vowels among consonants, and the word's two ends."""
    gap = " " * _REACH
    letters = np.frombuffer(f"{gap}{gap.join(words)}{gap}".encode(), np.uint8).astype(np.int64)
    at = np.flatnonzero(letters == ord("e"))
    is_vowel = np.isin(letters, _VOWELS)
    shapes, vowels = np.where(is_vowel, letters, 0), letters[is_vowel]
    spaces = np.flatnonzero(letters == ord(" "))
    following = np.searchsorted(spaces, at)
    start, end = spaces[following - 1] + 1, spaces[following]
    nth_vowel = np.cumsum(is_vowel)[at] - 1

    columns = [
        [series[at + offset] for offset in range(-left, right + 1)]
        for series, sizes in ((letters, (0, 1, 2, 3, 4)), (shapes, (1, 2, 4)))
        for left, right in product(sizes, sizes)
    ]
    columns += [
        [vowels[nth_vowel + offset] for offset in range(-left, right + 1)]
        for left, right in ((0, 1), (1, 1), (0, 2), (2, 2), (0, 3))
    ]
    # Loan words, which seldom have schwa, give themselves away at their ends.
    for size in (2, 3):
        columns.append([at - start < 2, *(letters[end - 1 - offset] for offset in range(size))])
        columns.append([at - start, *(letters[start + offset] for offset in range(size))])
    return np.array([_hashed(number, column) for number, column in enumerate(columns)])


def _hashed(number: int, column: Sequence[np.ndarray]) -> np.ndarray:
    hashed = np.full(len(column[0]), number + 1)
    for values in column:
        hashed = hashed * 1_000_003 + values
    return hashed % _BUCKETS
