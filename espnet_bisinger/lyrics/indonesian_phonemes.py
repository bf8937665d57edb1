"""Indonesian phonemes and syllables (Tables 1 and 2 of the CLUSTERGEN paper)."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from espnet_bisinger.lyrics.phones import Syllable

SILENCE = "sil"
ENGLISH = {
    phoneme: tuple(phones.split("+"))
    for phoneme, phones in (
        row.split(":")
        for row in """
        a:AA e:EH ê:AH i:IY o:AO u:UW ay:AY aw:AW ey:EY oy:OY
        b:B c:CH d:D f:F g:G h:HH j:JH k:K m:M l:L n:N p:P r:R s:S t:T w:W y:Y z:Z
        kh:K ng:NG ny:N+Y sy:SH
        """.split()
    )
}
"""The nearest CMU phones. ê is schwa."""
PHONEMES = (*ENGLISH, SILENCE)
DIPHTHONGS = frozenset("ay aw ey oy".split())
VOWELS = DIPHTHONGS | frozenset("aeêiou")

_LETTER = re.compile("ng|ny|sy|kh|.")
_FOREIGN = (("^x", "s"), ("x", "ks"), ("q", "k"), ("v", "f"), ("(?<![aeêiou])y(?![aeêiou])", "i"))
_GLIDES = {"i": "y", "u": "w", "y": "y", "w": "w"}


def syllables(spelling: str, cuts: Iterable[int] = ()) -> tuple[Syllable, ...]:
    """Divide a lower-case word, with ê for schwa, by Table 2.

    `cuts` are the offsets at which a syllable must start, as where an affix joins (rule 6).
    An infix needs no cut: te-lun-juk (rule 7) follows from the other rules.
    """
    for_each_part = pairwise([0, *sorted(set(cuts)), len(spelling)])
    return tuple(each for start, end in for_each_part for each in _divided(spelling[start:end]))


def linked(divided: Sequence[Syllable]) -> tuple[Syllable, ...]:
    """As it sounds: a consonant opens the vowel of the next affix, so makan-an is ma-ka-nan."""
    result = list(divided)
    for at in range(1, len(result)):
        before, after = result[at - 1], result[at]
        if after.nucleus == 0 and before.nucleus < len(before.phones) - 1:
            result[at - 1] = Syllable(before.phones[:-1], before.nucleus, "id")
            result[at] = Syllable((before.phones[-1], *after.phones), 1, "id")
    return tuple(result)


def in_english(native: Syllable) -> Syllable:
    opening = sum(len(ENGLISH[phoneme]) for phoneme in native.phones[: native.nucleus])
    phones = tuple(phone for phoneme in native.phones for phone in ENGLISH[phoneme])
    return Syllable(phones, opening, "id")


def _divided(spelling: str) -> Iterator[Syllable]:
    """Rules 1 and 3 to 5: one consonant opens a syllable; of more, the first closes one."""
    phonemes = tuple(_phonemes(spelling))
    nuclei = [at for at, phoneme in enumerate(phonemes) if phoneme in VOWELS] or [len(phonemes) - 1]
    starts = [before + 1 + (after - before > 2) for before, after in pairwise(nuclei)]
    for (start, end), nucleus in zip(pairwise([0, *starts, len(phonemes)]), nuclei, strict=True):
        yield Syllable(phonemes[start:end], nucleus - start, "id")


def _phonemes(spelling: str) -> Iterator[str]:
    for foreign, native in _FOREIGN:
        spelling = re.sub(foreign, native, spelling)
    letters = _LETTER.findall(spelling)
    while letters:
        letter = letters.pop(0)
        if letters and _glides(letter, letters):
            letter += _GLIDES[letters.pop(0)]
        yield letter


def _glides(vowel: str, following: Sequence[str]) -> bool:
    """Rule 2, but for two vowels before a closing consonant: au-la, yet ba-ik."""
    second, *rest = following[:3]
    if second not in _GLIDES or vowel + _GLIDES[second] not in DIPHTHONGS:
        return False
    if second not in VOWELS:  # hey, but not sa-ya
        return VOWELS.isdisjoint(rest[:1])
    return not rest or not VOWELS.isdisjoint(rest)
