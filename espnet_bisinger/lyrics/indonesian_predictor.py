"""Guess e against schwa by logistic regression on the letters around each e.

It is learned from the lexicon when first needed, which is quick enough to need no stored weights.
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import product

import numpy as np

from espnet_bisinger.lyrics.indonesian_lexicon import Lexicon, lexicon

_REACH = 4  # letters to each side
_BUCKETS = 262_139  # a prime, as features are hashed
_PASSES, _RATE, _DAMPING = 30, 0.2, 5.0
_VOWELS = np.frombuffer(b"aeiou ", np.uint8)
_AFFIXED = re.compile(
    "(?:di|ke|se|ber|ter|per|[mp]e(?:ng|ny|m|n)?(?:[pb]er)?)?"
    "((?:[^aeiou]*[aeiou]){2}.*?)(?:kan|an|i)?(?:nya|lah)?"
)
_FOREIGN = re.compile("[fvxz]|io|ia|eo|[^aeioumnr][^aeiouyg]")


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
    """(features, e's): windows of letters and of vowels, and the e's place in the likely root."""
    gap = " " * _REACH
    letters = np.frombuffer(f"{gap}{gap.join(words)}{gap}".encode(), np.uint8).astype(np.int64)
    at = np.flatnonzero(letters == ord("e"))
    is_vowel = np.isin(letters, _VOWELS)
    shapes, vowels = np.where(is_vowel, letters, 0), letters[is_vowel]
    vowels_before = np.cumsum(is_vowel) - is_vowel

    def window(series: np.ndarray, centre: np.ndarray, left: int, right: int) -> list[np.ndarray]:
        return [series[centre + offset] for offset in range(-left, right + 1)]

    starts = np.cumsum([_REACH, *(len(word) + _REACH for word in words[:-1])])
    owner = np.searchsorted(starts, at, "right") - 1
    root_start, root_end, is_foreign, has_o = np.array([_root(word) for word in words])[owner].T
    start = starts[owner]
    root_start, root_end, nth = root_start + start, root_end + start, vowels_before[at]
    from_start, to_end = nth - vowels_before[root_start], vowels_before[root_end] - nth
    in_prefix = at < root_start
    columns = [
        *(window(letters, at, *sizes) for sizes in product((0, 1, 2, 3, 4), repeat=2)),
        *(window(shapes, at, *sizes) for sizes in product((1, 2, 4), repeat=2)),
        *(window(vowels, nth, *sizes) for sizes in ((0, 1), (1, 1), (0, 2), (2, 2), (0, 3))),
        *([at - start, *window(letters, start, 0, size)] for size in (1, 2)),
        *([in_prefix, *window(letters, root_end - 1, size, 0)] for size in (1, 2)),
        [from_start, to_end],
        [from_start, has_o],
        [in_prefix, to_end, is_foreign],
        [in_prefix, to_end, *window(letters, root_end - 1, 1, 0)],
        [from_start, to_end, *window(vowels, vowels_before[root_start], 0, 2)],
        [from_start, to_end, *window(letters, at, 1, 1)],
        [to_end, *window(letters, at, 0, 2)],
    ]
    return np.array([_hashed(number, column) for number, column in enumerate(columns)])


def _root(word: str) -> tuple[int, int, bool, bool]:
    """Its likely start and end, whether it looks like a loan word, and whether it has an o."""
    start, end = match.span(1) if (match := _AFFIXED.fullmatch(word)) else (0, len(word))
    return start, end, bool(_FOREIGN.search(word, start, end)), "o" in word


def _hashed(number: int, column: Sequence[np.ndarray]) -> np.ndarray:
    hashed = np.full(len(column[0]), number + 1)
    for values in column:
        hashed = hashed * 1_000_003 + values
    return hashed % _BUCKETS
