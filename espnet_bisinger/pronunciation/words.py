"""The word inventory (2.3): what the backbone learns, what teaches the tag, what is held out."""

import random
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import count, islice

import pyopenjtalk
import wordfreq

from espnet_bisinger.errors import InputError
from espnet_bisinger.pronunciation import mei
from espnet_bisinger.pronunciation.carriers import ADJECTIVES, TIMES, Word, function_words
from espnet_bisinger.pronunciation.notation import (
    ACCENT_TYPES,
    BREAK,
    every_accent,
    moras,
    phrases,
)

CANDIDATES = 60_000
MORAS = range(2, 6)
LONGEST_COMPOUND = 8
ODAKA_SHARE = 0.15
SCARCE = 20
POOLS = ("kana",) * 10 + ("dev",) * 3 + ("test",) * 7
"""A hash of its reading puts each rarer word in one pool, whatever the sizes and seeds."""
_KANJI = re.compile("[一-鿿]")
_SPEAKABLE = re.compile(
    "(?!ー)([アイウエオカ-ヂツ-モヤユヨ-ロワンヴッー]|[キギシジチニヒビピミリ][ャュョ]"
    "|フ[ァィェォ]|[テデ]ィ|[シジチ]ェ|ウ[ィェォ]|ヴ[ァィェォ]|[トド]ゥ|デュ)+"
)
_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ン") + 1)}


@dataclass(frozen=True)
class Inventory:
    """The backbone hears all of these. Only the first two groups teach the tag."""

    common: list[Word]
    compounds: list[Word]
    everyday: list[Word]
    kana: list[Word]

    @property
    def taught(self) -> list[Word]:
        return self.common + self.compounds

    @property
    def words(self) -> list[Word]:
        return self.taught + self.everyday + self.kana


def build_inventory(common: int, compounds: int, everyday: int, kana: int) -> Inventory:
    rng = random.Random(0)
    odaka = round(common * ODAKA_SHARE)
    quotas = dict.fromkeys(ACCENT_TYPES, (common - odaka) // 3) | {"odaka": odaka}
    taught = _by_type(_nouns(), quotas)
    others = _first(everyday, "everyday", (word for word in _nouns() if word not in taught))
    rare = [word for word in _nouns() if _pool(word) == "kana"]
    heads = [*TIMES, *ADJECTIVES, *(word.text for word in taught[::8])]
    pairs = (rng.choice(heads) + rng.choice(taught).text for _ in count())
    split = (word for word in _looked_up(pairs) if BREAK in word.reading)
    pairs_of_nouns = (rng.choice(taught).text + rng.choice(taught).text for _ in count())
    joined = (word for word in _looked_up(pairs_of_nouns) if BREAK not in word.reading)
    return Inventory(
        taught,
        [*islice(split, compounds // 2), *islice(joined, compounds // 2)],
        others,
        [_in_kana(w, rng) for w in _first(kana, "kana", _covering(rng.sample(rare, len(rare))))],
    )


def held_out(inventory: Inventory, pool: str, each_type: int, letters: set[str]) -> list[Word]:
    """Kanji words whose readings neither the backbone nor the adapter has met, balanced by type.

    Those written with `letters` come first, so that unedited text is guessed at, not refused.
    """
    heard = {word.kana for word in inventory.words + function_words()}
    fresh = {
        word.kana: word
        for word in reversed(_nouns())
        if _pool(word) == pool and _KANJI.search(word.text) and word.kana not in heard
    }
    words = random.Random(pool).sample(list(fresh.values()), len(fresh))
    words.sort(key=lambda word: not letters.issuperset(word.text))
    return _by_type(words, dict.fromkeys(ACCENT_TYPES, each_type))


@cache
def _nouns() -> list[Word]:
    """By falling frequency."""
    texts = (
        text
        for text in wordfreq.top_n_list("ja", CANDIDATES)
        if re.fullmatch("[ぁ-ゖァ-ー一-鿿]+", text) and _is_common_noun(text)
    )
    return [word for word in _looked_up(texts) if len(moras(word.reading)) in MORAS]


def _is_common_noun(text: str) -> bool:
    first, *rest = pyopenjtalk.run_mecab(text)
    # A word that the dictionary lacks has no accent, and one that it splits has a colon.
    return not rest and bool(re.search(r",名詞,(一般|サ変接続),[^:]*,\d+/\d+,", first))


def _looked_up(texts: Iterable[str]) -> Iterator[Word]:
    for text in texts:
        reading = mei.dictionary_reading(text)
        if len(moras(reading)) <= LONGEST_COMPOUND and all(
            _SPEAKABLE.fullmatch(phrase.kana)
            and phrase.nucleus <= len(moras(phrase.kana))
            and str(phrase) in every_accent(phrase.kana)
            for phrase in phrases(reading)
        ):
            yield Word(text, reading)


def _by_type(words: list[Word], quotas: Mapping[str, int]) -> list[Word]:
    chosen = []
    for kind, quota in quotas.items():
        chosen += _first(quota, kind, (word for word in words if word.accent_type == kind))
    return chosen


def _first(wanted: int, kind: str, words: Iterable[Word]) -> list[Word]:
    found = list(islice(words, wanted))
    if len(found) < wanted:
        raise InputError(f"{wanted} {kind} words are asked for, and there are {len(found)}")
    return found


def _pool(word: Word) -> str:
    return POOLS[zlib.crc32(word.kana.encode()) % len(POOLS)]


def _covering(words: list[Word]) -> list[Word]:
    """Move words with moras that are still scarce, such as ピョ, to the front."""
    met: Counter[str] = Counter()
    front, back = [], []
    for word in words:
        if min(met[mora] for mora in moras(word.kana)) < SCARCE:
            met.update(moras(word.kana))
            front.append(word)
        else:
            back.append(word)
    return front + back


def _in_kana(word: Word, rng: random.Random) -> Word:
    """Mostly katakana as it is said (コーコー); else as it is spelt (コウコウ, こうこう)."""
    spelt = pyopenjtalk.run_mecab(word.text)[0].split(",")[8]
    (text,) = rng.choices([word.kana, spelt, spelt.translate(_TO_HIRAGANA)], [6, 1, 3])
    return Word(text, word.reading)
