"""English: words, numbers and letter names as syllables."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from espnet_bisinger.lyrics.english_dictionary import Pronunciation, pronunciations
from espnet_bisinger.lyrics.english_spelling import (
    derive,
    letter_names,
    suffix_after,
    without_echoes,
)
from espnet_bisinger.lyrics.phones import (
    CONSONANTS,
    NASALS,
    VOWELS,
    WRITTEN_PHONES,
    Syllable,
    parse_phones,
)
from espnet_bisinger.lyrics.tokens import Kind
from espnet_bisinger.lyrics.words import Readings, Word

__all__ = ["fault", "pronunciations", "read", "syllables", "with_suffix"]

_ONSETS = (CONSONANTS - {"NG"}) | {
    cluster.replace("+", " ")
    for cluster in """
    P+L B+L K+L G+L F+L S+L P+R B+R T+R D+R K+R G+R F+R TH+R SH+R T+W D+W K+W G+W S+W TH+W HH+W
    P+Y B+Y K+Y G+Y F+Y V+Y M+Y HH+Y S+P S+T S+K S+M S+N S+F
    S+P+L S+P+R S+T+R S+K+R S+K+L S+K+W S+P+Y S+K+Y
    """.split()
}
_VOCABLES = frozenset("la na da ba fa ta sha ha ya oh ah ooh doo whoa woah yeah".split())
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ð": "th", "þ": "th", "ł": "l"})
_LONGEST_INITIALISM = 5
_LETTER_A = Readings(((Syllable(("EY",), 0, "en"),),))


def read(words: Sequence[Word]) -> list[Readings]:
    """The readings of each word in a stretch of English."""
    alone = len(words) == 1
    all_capitals = not alone and all(word.text == word.text.upper() for word in words)
    return [
        _LETTER_A if _is_letter_a(words, at) else _readings(word, alone, all_capitals)
        for at, word in enumerate(words)
    ]


def fault(surface: str, reading: str) -> str | None:
    are_phones = WRITTEN_PHONES.issuperset(reading.upper().split())
    return None if are_phones else "a reading is CMU phones, as in W AY1 N D"


def with_suffix(reading: str, stem: str, suffix: str) -> str | None:
    phones = parse_phones(reading)
    ending = suffix_after(phones[-1], "ed" if suffix == "d" and stem.endswith("e") else suffix)
    # "his" is not hi and an s: a listed word must open with the sound of its stem.
    listed, stems = (
        [" ".join(parse_phones(" ".join(each))) for each in pronunciations(word)]
        for word in (stem + suffix, stem)
    )
    is_another_word = listed and not any(whole.startswith(tuple(stems)) for whole in listed)
    if not ending or (is_another_word and "'" not in suffix):
        return None
    return " ".join(phones + ending)


def syllables(phones: Sequence[str]) -> tuple[Syllable, ...]:
    """Split a word, opening each syllable with as many consonants as English allows."""
    plain = tuple(phone.rstrip("012") for phone in phones)
    nuclei = [index for index, phone in enumerate(plain) if phone in VOWELS]
    if not nuclei:
        nasals = [index for index, phone in enumerate(plain) if phone in NASALS]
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


def _is_letter_a(words: Sequence[Word], at: int) -> bool:
    """In A B C and U.S.A. it is no article. I and O are words, so they tell nothing."""
    if words[at].text != "A" or words[at].reading is not None:
        return False
    return any(re.fullmatch("[B-HJ-NP-Z]", word.text) for word in words[max(at - 1, 0) : at + 2])


def _readings(word: Word, alone: bool, all_capitals: bool) -> Readings:
    if word.reading is not None:
        return Readings((syllables(parse_phones(word.reading)),))
    if word.kind is Kind.NUMBER:
        return Readings((_each(_number_words(word.text.lower())),))
    pieces = [_plain(piece) for piece in word.pieces if piece]
    spelling = "".join(pieces)
    if not re.fullmatch("[a-z'&]*[a-z&][a-z'&]*", spelling):
        raise word.unreadable("it has a letter that English lacks")
    if len(pieces) > 1 and _VOCABLES.issuperset(pieces):
        return Readings((_each(pieces),))

    known = _known(pieces, sounded_ed=word.text.lower().endswith(("èd", "éd", "ëd")))
    letters = letter_names(spelling)
    spelled = [phones for phones in known if syllables(phones) == syllables(letters)]
    in_capitals = word.text.isupper() and not all_capitals and len(spelling) <= _LONGEST_INITIALISM
    if in_capitals and (not known or (alone and (spelled or len(spelling) == 1))):
        return Readings((syllables(letters),))
    if known:
        # CMUdict also lists "us" as U.S., which must not be used to fill a spare note.
        as_word = [phones for phones in known if phones not in spelled]
        return Readings(tuple(dict.fromkeys(map(syllables, as_word or known))))
    if not re.search("[aeiouy]", spelling):
        return Readings((syllables(letters),), guessed=not word.text.isupper())
    return Readings((_guess(pieces),), guessed=True)


def _known(pieces: Sequence[str], sounded_ed: bool) -> list[Pronunciation]:
    spelling = "".join(pieces)
    if sounded_ed and (archaic := derive(spelling[:-2] + "èd")):
        return archaic
    found = derive(spelling) or pronunciations("-".join(pieces))
    if len(pieces) > 1 and re.fullmatch("[^aeiou]*ed", pieces[-1]):  # wing-ed
        found = found + derive(spelling[:-2] + "èd")
    return found or derive("".join(without_echoes(pieces)))


def _guess(pieces: Sequence[str]) -> tuple[Syllable, ...]:
    for cut in range(1, len(pieces)):  # love-lorn
        halves = "".join(pieces[:cut]), "".join(pieces[cut:])
        if all(len(half) > 2 and derive(half) for half in halves):
            compound = _each(halves)
            if len(compound) == len(pieces):
                return compound
    whole = syllables(_predict("".join(pieces)))
    return whole if len(whole) >= len(pieces) else _each(pieces)


def _each(spellings: Sequence[str]) -> tuple[Syllable, ...]:
    return tuple(
        syllable
        for spelling in spellings
        for syllable in syllables((derive(spelling) or [_predict(spelling)])[0])
    )


def _predict(spelling: str) -> Pronunciation:
    from espnet_bisinger.lyrics.english_predictor import predict  # numpy is slow to import

    return predict(re.sub("[^a-z]", "", spelling)) or letter_names(spelling)


def _plain(piece: str) -> str:
    decomposed = unicodedata.normalize("NFD", piece.casefold().translate(_LIGATURES))
    return "".join(char for char in decomposed if not unicodedata.combining(char))


def _number_words(number: str) -> list[str]:
    from num2words import num2words

    figure = number.rstrip("%'stndrh")
    suffix = number.removeprefix(figure)
    whole, point, decimals = figure.replace(",", "").partition(".")
    if suffix in ("st", "nd", "rd", "th"):
        spoken = [num2words(int(whole), to="ordinal")]
    elif whole.startswith("0"):
        spoken = [num2words(int(digit)) for digit in whole]
    else:
        is_year = re.fullmatch("(1[1-9]|20)[0-9]{2}", figure)
        spoken = [num2words(int(whole), to="year" if is_year else "cardinal")]
    if point:
        spoken += ["point", *(num2words(int(digit)) for digit in decimals)]
    words = re.findall("[a-z]+", " ".join(spoken))
    if suffix in ("s", "'s"):
        words[-1] += "'s"
    return [*words, "percent"] if suffix == "%" else words
