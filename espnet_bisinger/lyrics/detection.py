"""Decide the language of each word. Only toneless pinyin and digits need their context."""

import math
import re
import unicodedata
from collections.abc import Sequence

from espnet_bisinger.lyrics import pinyin
from espnet_bisinger.lyrics.english_dictionary import pronunciations
from espnet_bisinger.lyrics.phones import parse_phones
from espnet_bisinger.lyrics.tokens import Kind
from espnet_bisinger.lyrics.words import Word

_TOLD_APART = ("en", "zh")
# CMUdict cannot tell these from other pinyin, as it lists wo, ai and ni too.
_ALSO_ENGLISH = frozenset(
    """
    an ban bang bin can den die din ding dun dung fan fang fun gang gun hang he hen hun lie long
    man me men nun pan pang pen pie pin ping ran rang run sang she song sun tan tang ten tie ting
    ton wan women ye yen you
    """.split()
)
_IN_BOTH = frozenset("a ba da fa ha hm la lo m ma mi n na ng o pa re sha ta ti ya yo".split())

# What a change of language costs, against the evidence that `_evidence` gives.
_WITHIN_PHRASE, _BETWEEN_PHRASES, _ACROSS_OTHER_WORDS = 2.5, 1.25, 0.25


def languages(words: Sequence[Word], latin: str | None) -> list[str]:
    """`latin` forces how Latin letters are read; with zh, what cannot be pinyin stays English."""
    found = {at: "zh" for at, word in enumerate(words) if word.kind is Kind.HAN}
    found |= {at: word.language for at, word in enumerate(words) if word.language}
    if latin is not None and latin not in _TOLD_APART:
        return [
            found.get(at, "en" if _has_phones(word) else latin) for at, word in enumerate(words)
        ]
    for at, word in enumerate(words):
        if word.reading is not None and at not in found:
            found[at] = "en" if parse_phones(word.reading) else "zh"
    unread = [at for at, word in enumerate(words) if word.kind is Kind.LATIN and at not in found]
    found |= _cheapest_path(words, {at: _evidence(words, at, latin) for at in unread})
    guiding = {at: language for at, language in found.items() if language in _TOLD_APART}
    numbered = _with_numbers(words, guiding, latin or "en")
    return [found.get(at, language) for at, language in enumerate(numbered)]


def _has_phones(word: Word) -> bool:
    """In capitals, since `oh[ow]` could as well be spelling."""
    return word.reading is not None and word.reading.isupper() and bool(parse_phones(word.reading))


def _evidence(words: Sequence[Word], at: int, latin: str | None) -> float:
    """How much likelier pinyin is than English; negative if it is the other way round."""
    text = words[at].text
    syllables = pinyin.split("'".join(words[at].pieces))
    if not syllables:
        return -math.inf
    if re.search("[0-9]", text) or latin == "zh":
        return math.inf
    if latin == "en":
        return -math.inf
    # Accents that lean left or right are also French: café.
    marks = "[\u0304\u030c\u0308]" if len(syllables) > 1 else "[\u0300-\u036f]"
    decomposed = unicodedata.normalize("NFD", text.lower())
    if re.search(marks, decomposed):
        return math.inf
    neighbours = [*words[max(at - 1, 0) : at], *words[at + 1 : at + 2]]
    if text.isupper() and neighbours and all(other.kind is Kind.HAN for other in neighbours):
        return -math.inf  # 我的AI
    spelling = re.sub("[\u0300-\u036f]", "", decomposed)
    if spelling in _ALSO_ENGLISH:
        return -1
    if _IN_BOTH.issuperset(piece.lower() for piece in words[at].pieces if piece):
        return 0
    # "time" and "lemonade" split into pinyin only by accident.
    return -math.inf if spelling not in pinyin.SYLLABLES and pronunciations(spelling) else 2


def _cheapest_path(words: Sequence[Word], evidence: dict[int, float]) -> dict[int, str]:
    """Viterbi over two languages, keeping only Mandarin's lead over English. Ties are English."""
    steps = []
    lead, before = 0.0, -1
    for at, weight in evidence.items():
        if before < 0 or at > before + 1:
            switch = _ACROSS_OTHER_WORDS
        else:
            switch = (
                _WITHIN_PHRASE if words[at].phrase == words[before].phrase else _BETWEEN_PHRASES
            )
        steps.append((at, lead, switch))
        lead, before = max(-switch, min(lead, switch)) + weight, at
    path = {}
    is_mandarin = lead > 0
    for at, lead_before, switch in reversed(steps):
        path[at] = "zh" if is_mandarin else "en"
        is_mandarin = lead_before > (-switch if is_mandarin else switch)
    return path


def _with_numbers(words: Sequence[Word], found: dict[int, str], default: str) -> list[str]:
    """A number goes with the next word of its phrase, which it counts, or else the word before."""
    for at in reversed(range(len(words) - 1)):
        if at not in found and at + 1 in found and words[at].phrase == words[at + 1].phrase:
            found[at] = found[at + 1]
    language = found[min(found)] if found else default
    return [language := found.get(at, language) for at in range(len(words))]
