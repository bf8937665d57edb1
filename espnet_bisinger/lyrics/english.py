"""English words in CMUdict, and their syllables."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from importlib.metadata import distribution
from itertools import pairwise

from espnet_bisinger.lyrics.phones import CONSONANTS, VOWELS, Syllable

Pronunciation = tuple[str, ...]
"""CMU phones, each vowel with its stress digit."""

# Where CMUdict's first entry is missing, or is not the sense that songs usually mean.
# fmt: off
_SUNG = {
    "a": "AH0", "the": "DH AH0", "every": "EH1 V R IY0", "our": "AW1 R",
    "wind": "W IH1 N D", "live": "L IH1 V", "lives": "L AY1 V Z", "read": "R IY1 D",
    "lead": "L IY1 D", "tear": "T IH1 R", "tears": "T IH1 R Z", "wound": "W UW1 N D",
    "use": "Y UW1 Z", "sow": "S OW1", "bass": "B EY1 S", "st": "S EY1 N T",
    "ba": "B AA1", "fa": "F AA1", "ta": "T AA1", "sha": "SH AA1", "mi": "M IY1",
    "o'er": "AO1 R", "e'er": "EH1 R", "ne'er": "N EH1 R", "e'en": "IY1 N", "ta'en": "T EY1 N",
    "doth": "D AH1 TH", "dost": "D AH1 S T", "saith": "S EH1 TH", "wert": "W ER1 T",
}
# fmt: on
_ONSETS = (CONSONANTS - {"NG"}) | {
    cluster.replace("+", " ")
    for cluster in """
    P+L B+L K+L G+L F+L S+L P+R B+R T+R D+R K+R G+R F+R TH+R SH+R T+W D+W K+W G+W S+W TH+W HH+W
    P+Y B+Y K+Y G+Y F+Y V+Y M+Y HH+Y S+P S+T S+K S+M S+N S+F
    S+P+L S+P+R S+T+R S+K+R S+K+L S+K+W S+P+Y S+K+Y
    """.split()
}


def pronunciations(word: str) -> list[Pronunciation]:
    """CMUdict's readings of `word`, the best for singing first; none if it is unknown."""
    word = word.lower()
    lines = _dictionary()
    # "word PHONES" and "word(2) PHONES" sort apart: "word's" lies between them.
    entries = [
        tuple(line.partition("#")[0].split()[1:])
        for first, beyond in (" !", "()")
        for line in lines[bisect_left(lines, word + first) : bisect_left(lines, word + beyond)]
    ]
    # A held note needs a full vowel, so weak forms ("and" as AH0 N D) go last.
    entries.sort(key=lambda phones: not any(phone.endswith("1") for phone in phones))
    preferred = [tuple(_SUNG[word].split())] if word in _SUNG else []
    return list(dict.fromkeys(preferred + entries))


def syllables(phones: Sequence[str]) -> tuple[Syllable, ...]:
    """Split a word, opening each syllable with as many consonants as English allows."""
    plain = tuple(phone.rstrip("012") for phone in phones)
    nuclei = [index for index, phone in enumerate(plain) if phone in VOWELS]
    if not nuclei:
        nasals = [index for index, phone in enumerate(plain) if phone in ("M", "N", "NG")]
        return (Syllable(plain, nasals[0] if nasals else len(plain) - 1, "en"),) if plain else ()
    starts = [
        next((at for at in range(before + 1, after) if " ".join(plain[at:after]) in _ONSETS), after)
        for before, after in pairwise(nuclei)
    ]
    spans = pairwise([0, *starts, len(plain)])
    return tuple(
        Syllable(plain[start:end], nucleus - start, "en")
        for (start, end), nucleus in zip(spans, nuclei, strict=True)
    )


@cache
def _dictionary() -> list[str]:
    # Searching the raw lines takes milliseconds; the package's own loader parses all of them.
    path = distribution("cmudict").locate_file("cmudict/data/cmudict.dict")
    return sorted(path.read_text(encoding="utf-8").splitlines())
