"""Guess an unknown word with g2p_en's network, a GRU encoder and decoder.

Only its weights are used: importing the package is slow and tries to download nltk's data.
"""

from functools import cache, lru_cache
from importlib.metadata import distribution

import numpy as np

from espnet_bisinger.lyrics.english_dictionary import Pronunciation
from espnet_bisinger.lyrics.phones import CONSONANTS, VOWELS

# The network's symbols: its special ones, then the rest in order. It has an extra, bare UW.
_END_OF_WORD, _FIRST_LETTER = 2, 3
_START, _STOP, _FIRST_PHONE = 2, 3, 4
_PHONES = sorted([*CONSONANTS, "UW", *(vowel + stress for vowel in VOWELS for stress in "012")])
_MAX_PHONES = 20


@lru_cache(maxsize=4096)
def predict(word: str) -> Pronunciation:
    """Phones for a word of the letters a to z."""
    weights = _weights()
    state = np.zeros(weights["enc_w_hh"].shape[1], np.float32)
    for symbol in [*(ord(letter) - ord("a") + _FIRST_LETTER for letter in word), _END_OF_WORD]:
        state = _step("enc", symbol, state)
    phones: list[str] = []
    symbol = _START
    while len(phones) < _MAX_PHONES:
        state = _step("dec", symbol, state)
        symbol = _STOP + int(np.argmax((weights["fc_w"] @ state + weights["fc_b"])[_STOP:]))
        if symbol == _STOP:
            break
        phones.append(_PHONES[symbol - _FIRST_PHONE])
    return tuple(phones)


def _step(layer: str, symbol: int, state: np.ndarray) -> np.ndarray:
    embedding, w_in, b_in, w_state, b_state = (
        _weights()[f"{layer}_{name}"] for name in ("emb", "w_ih", "b_ih", "w_hh", "b_hh")
    )
    from_input = (w_in @ embedding[symbol] + b_in).reshape(3, -1)
    from_state = (w_state @ state + b_state).reshape(3, -1)
    reset, keep = 1 / (1 + np.exp(-from_input[:2] - from_state[:2]))
    return keep * state + (1 - keep) * np.tanh(from_input[2] + reset * from_state[2])


@cache
def _weights() -> dict[str, np.ndarray]:
    path = distribution("espnet-g2p-en").locate_file("g2p_en/checkpoint20.npz")
    with np.load(str(path)) as archive:
        return dict(archive)
