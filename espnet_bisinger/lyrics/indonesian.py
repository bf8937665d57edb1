"""Indonesian: words, numbers and letter names as syllables."""

import re
from collections.abc import Iterator, Sequence

from espnet_bisinger.lyrics.indonesian_affixes import SUFFIXES, analyses
from espnet_bisinger.lyrics.indonesian_lexicon import lexicon
from espnet_bisinger.lyrics.indonesian_numbers import number_words
from espnet_bisinger.lyrics.indonesian_phonemes import in_english
from espnet_bisinger.lyrics.indonesian_spelling import (
    VOWEL,
    Said,
    is_known,
    lowered,
    spelt,
    spoken,
    unmarked,
)
from espnet_bisinger.lyrics.tokens import Kind
from espnet_bisinger.lyrics.words import Readings, Word

_READING = re.compile("['.-]*[a-zéèêə][a-zéèêə'. -]*", re.IGNORECASE)
_CLUSTER = "[bcdfgkpst][lr]|s[kpty]r?|n[gy]|kh"
_PRONOUNCEABLE = re.compile(f"({_CLUSTER}|.)?{VOWEL}(.*{VOWEL})?(ng|ks|.)?")
_LONGEST_INITIALISM = 3


def read(words: Sequence[Word]) -> list[Readings]:
    """The readings of each word in a stretch of Indonesian, in CMU phones."""
    return [_readings(said) for said in say(words)]


def say(words: Sequence[Word]) -> list[list[Said]]:
    """What is said for each written word: a number or a reduplication is several words."""
    all_capitals = len(words) > 1 and all(word.text == word.text.upper() for word in words)
    return [list(_said(word, all_capitals)) for word in words]


def fault(surface: str, reading: str) -> str | None:
    if _READING.fullmatch(reading):
        return None
    return "a reading is Indonesian spelling, with é for e and ê for schwa, as in apêl"


def with_suffix(reading: str, stem: str, suffix: str) -> str | None:
    """A reduplication counts as a suffix."""
    if repeated := re.match(f"2|{re.escape(stem)}", suffix):
        reading, suffix = f"{reading} {reading}", suffix[repeated.end() :]
    elif (whole := stem + suffix) in lexicon() and all(
        each.stem != stem for each in analyses(whole, lexicon())
    ):
        return None  # ramai is not Rama and an i
    return f"{reading}-{suffix}".rstrip("-") if suffix in SUFFIXES else None


def _readings(said: Sequence[Said]) -> Readings:
    variants = (
        tuple(in_english(syllable) for word in variant for syllable in word)
        for variant in zip(*(each.variants() for each in said), strict=True)
    )
    guessed = any(each.guessed for each in said)
    spelling = " ".join(each.spelling for each in said).replace("e", "é")
    return Readings(tuple(dict.fromkeys(variants)), guessed, spelling)


def _said(word: Word, all_capitals: bool) -> Iterator[Said]:
    if word.reading is not None:
        if cause := fault(word.text, word.reading.strip()):
            raise word.unreadable(cause)
        for part in word.reading.split():
            yield from spoken([lowered(piece) for piece in re.findall("[^.-]+", part)])
    elif word.kind is Kind.NUMBER:
        yield from (said for each in number_words(word.text) for said in spoken([each]))
    else:
        # anak2 is anak-anak, and anak2nya is anak-anaknya.
        stem, twice, suffix = "-".join(filter(None, word.pieces)).partition("2")
        if not re.fullmatch("[a-zéê'&-]+", lowered(stem + suffix)):
            raise word.unreadable("it has a letter that Indonesian lacks")
        if twice and stem.isupper() and not all_capitals and not is_known(lowered(stem)):
            written = [stem, "dua", suffix]  # CO2
        else:
            written = [stem, _repeated(stem) + suffix] if twice else [stem]
        for each in written:
            for pieces in _parts(re.findall("[^-]+", each.replace("&", "dan"))):
                yield from _spelt_or_spoken(pieces, all_capitals)


def _repeated(stem: str) -> str:
    """berlari2 is berlari-lari."""
    root = re.sub("^[bt]er-?", "", lowered(stem))
    is_root = len(unmarked(root)) > 3 and len(re.findall(VOWEL, root)) > 1
    return root if root != lowered(stem) and is_root and unmarked(root) in lexicon() else stem


def _parts(pieces: Sequence[str]) -> list[Sequence[str]]:
    """A hyphen may part two words (anak-anak) as well as two syllables (a-nak)."""
    plain = [lowered(piece) for piece in pieces]
    whole = unmarked("".join(plain))
    if len(pieces) < 2 or whole in lexicon() or analyses(whole, lexicon()):
        return [pieces] if pieces else []
    for cut in range(1, len(pieces)):
        halves = "".join(plain[:cut]), "".join(plain[cut:])
        if min(map(len, halves)) > 3 and (halves[0] == halves[1] or all(map(is_known, halves))):
            return [pieces[:cut], pieces[cut:]]
    if is_known(whole):
        return [pieces]
    is_word = [re.search(f"{VOWEL}[^aeéêiou]+{VOWEL}", piece) for piece in plain]
    is_initialism = [len(piece) > 1 and piece.isupper() for piece in pieces]
    if any(is_word) or (any(is_initialism) and not "".join(pieces).isupper()):
        return [[piece] for piece in pieces]
    return [pieces]


def _spelt_or_spoken(pieces: Sequence[str], all_capitals: bool) -> Iterator[Said]:
    plain = [lowered(piece) for piece in pieces]
    letters = unmarked("".join(plain))
    is_initialism = (
        "".join(pieces).isupper()
        and (len(pieces) in (1, len(letters)))
        and not is_known(letters)
        and (
            not _PRONOUNCEABLE.fullmatch(letters)
            or (len(letters) <= _LONGEST_INITIALISM and not all_capitals)
        )
    )
    return spelt(letters) if is_initialism else spoken(plain)
