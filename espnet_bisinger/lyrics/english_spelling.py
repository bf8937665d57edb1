"""Read what CMUdict lacks from what it has: inflections, elisions and drawn-out sounds."""

import re
from collections.abc import Sequence

from espnet_bisinger.lyrics.english_dictionary import Pronunciation, pronunciations
from espnet_bisinger.lyrics.phones import VOICELESS

_VOCALISES = {
    "m+": "M", "h+m+": "HH M", "m+h+m+": "M HH M", "nn+|n+h": "N", "n+g+": "NG",
    "aa+h*|a+h+": "AA1", "oo+h*": "UW1", "oh+": "OW1", "ee+h*": "IY1", "uu+h*": "UW1",
    "la+h*": "L AA1", "na+h*": "N AA1", "da+h*": "D AA1", "woo+": "W UW1", "sh+": "SH",
}  # fmt: skip
_SUFFIXES = {
    "'s": "Z", "s'": "Z", "'d": "D", "'ll": "L", "'ve": "V", "'re": "ER0", "n't": "AH0 N T",
    "'st": "S T", "e'er": "EH1 R", "in'": "IH0 N", "èd": "IH0 D", "eth": "IH0 TH",
    "est": "IH0 S T", "less": "L AH0 S", "ness": "N AH0 S", "ful": "F AH0 L", "ing": "IH0 NG",
    "ly": "L IY0", "ed": "D", "s": "Z", "es": "Z",
}  # fmt: skip
_PREFIXES = {
    "th'": "DH",
    "t'": "T",
    "d'": "D",
    "y'": "Y",
    "'t": "T",
    "o'er": "AO1 R",
    "un": "AH0 N",
}
_SIBILANTS = frozenset("S Z SH ZH CH JH".split())


def derive(spelling: str) -> list[Pronunciation]:
    """Readings of a lower-case word that need no guessing, the best first."""
    for rule in (_vocalise, pronunciations, _suffixed, _elided, _prefixed, _drawn_out):
        if found := rule(spelling):
            return found
    unquoted = spelling.strip("'")
    return derive(unquoted) if unquoted != spelling else []


def letter_names(spelling: str) -> Pronunciation:
    names = [pronunciations(f"{letter}.")[0] for letter in spelling if letter.isalpha()]
    return tuple(phone for name in names for phone in name)


def suffix_after(last_phone: str, suffix: str) -> Pronunciation:
    """The phones of a suffix after a stem that ends so; none if it is no suffix."""
    return _assimilated(_SUFFIXES[suffix], last_phone) if suffix in _SUFFIXES else ()


def without_echoes(pieces: Sequence[str]) -> list[str]:
    """Blank the pieces that only repeat the vowel before them, as in glo-o-o-ry."""
    return [
        "" if re.fullmatch("[aeiou]+", piece) and before.endswith(piece) else piece
        for before, piece in zip(["", *pieces], pieces, strict=False)
    ]


def written_vowels(spelling: str) -> int:
    """A rough count of syllables, from the spelling alone."""
    return len(re.findall("[aeiouyà-ü]+", spelling.lower()))


def _vocalise(spelling: str) -> list[Pronunciation]:
    return [
        tuple(phones.split())
        for pattern, phones in _VOCALISES.items()
        if re.fullmatch(pattern, spelling)
    ]


def _suffixed(spelling: str) -> list[Pronunciation]:
    for suffix, ending in _SUFFIXES.items():
        if spelling.endswith(suffix):
            if suffix == "in'" and (full := pronunciations(spelling[:-1] + "g")):
                return [(*phones[:-1], "N") for phones in full]
            for stem in _stems(spelling.removesuffix(suffix), suffix):
                if found := pronunciations(stem):
                    return [phones + _assimilated(ending, phones[-1]) for phones in found]
    return []


def _stems(stem: str, suffix: str) -> list[str]:
    if len(stem) < 3 and stem not in ("go", "do", "be", "ow", "us", "me", "we", "he", "ye"):
        return []
    if suffix not in ("'d", "'st", "in'", "ing", "ed", "èd", "eth", "est", "es"):
        return [re.sub("i$", "y", stem), stem]
    # One vowel and one consonant mean that an e was dropped: hateth is hate, sitteth is sit.
    lost_e = re.search("(?<![aeiou])[aeiouy][^aeiouwxy]$|[vcu]$|[aeiou](th|s)$", stem)
    likely = [stem + "e", stem] if lost_e else [re.sub("i$", "y", stem), stem, stem + "e"]
    return [re.sub(r"([bdgmnprt])\1$", r"\1", stem), *likely] if stem[-1] == stem[-2] else likely


def _assimilated(ending: str, last_phone: str) -> Pronunciation:
    if (ending == "Z" and last_phone in _SIBILANTS) or (ending == "D" and last_phone in ("T", "D")):
        return ("IH0", ending)
    if last_phone in VOICELESS:
        ending = {"Z": "S", "D": "T"}.get(ending, ending)
    return tuple(ending.removeprefix(f"{last_phone} ").split())


def _elided(spelling: str) -> list[Pronunciation]:
    """Restore the vowel of heav'n to look it up, and then leave it unsung if the notes allow."""
    if spelling.endswith("tho'"):
        return pronunciations(spelling[:-1] + "ugh")
    before, _, after = spelling.strip("'").partition("'")
    if not (after and written_vowels(before)):
        return []
    for letter in ("e", "o", "i", "a", "u", ""):
        restored = before + letter + after
        if full := pronunciations(restored) or _suffixed(restored):
            elided = written_vowels(before)
            return [_without(phones, elided, written_vowels(spelling)) for phones in full] + full
    return []


def _without(phones: Pronunciation, vowel: int, written: int) -> Pronunciation:
    vowels = [index for index, phone in enumerate(phones) if phone[-1].isdigit()]
    if len(vowels) <= written or not phones[vowels[vowel]].endswith("0"):
        return phones
    at = vowels[vowel]
    return (*phones[:at], *(["R"] if phones[at] == "ER0" else []), *phones[at + 1 :])


def _prefixed(spelling: str) -> list[Pronunciation]:
    for prefix, opening in _PREFIXES.items():
        rest = spelling.removeprefix(prefix)
        # 'twould is "it would", but 'tender' is only in quotation marks.
        if rest == spelling or len(rest) < 2 or (prefix == "'t" and pronunciations("t" + rest)):
            continue
        if found := pronunciations(rest) or _suffixed(rest):
            return [(*opening.split(), *phones) for phones in found]
    return []


def _drawn_out(spelling: str) -> list[Pronunciation]:
    once, twice = (re.sub(r"(.)\1{2,}", r"\1" * count, spelling) for count in (1, 2))
    if once == spelling:
        return []
    # sooo is so, but goood is good and seee is see.
    first, second = (once, twice) if spelling.endswith(("ooo", "aaa")) else (twice, once)
    return pronunciations(first) or pronunciations(second)
