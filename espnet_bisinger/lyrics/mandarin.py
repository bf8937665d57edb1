"""Mandarin: characters, pinyin and numbers as syllables."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from espnet_bisinger.lyrics import pinyin
from espnet_bisinger.lyrics.phones import parse_phones
from espnet_bisinger.lyrics.tokens import HAN, Kind
from espnet_bisinger.lyrics.words import Readings, Word

# 儿 is a syllable of its own where it means a child.
_CHILD = re.compile("[女婴嬰孤男幼健宠寵少胎孙孫妻][儿兒]|.[儿兒][子童]")
_MEASURE_WORDS = frozenset("个個只隻天次颗顆条條位人年岁歲点點遍首杯双雙朵种種行句份张張步秒")


def read(words: Sequence[Word]) -> list[Readings]:
    """The readings of each word in a stretch of Mandarin."""
    phrases = groupby(words, lambda word: word.phrase)
    return [readings for _, phrase in phrases for readings in _phrase(list(phrase))]


def fault(surface: str, reading: str) -> str | None:
    spellings = pinyin.split(reading)
    if not spellings:
        return "a reading is pinyin, as in yin2 hang2"
    if len(spellings) != len(surface) and re.fullmatch(f"{HAN}+", surface):
        silent = len(re.findall("(?<=.)[儿兒]", surface))
        if not len(surface) - silent <= len(spellings) <= len(surface):
            return f"{len(spellings)} syllables do not fit {len(surface)} characters"
    return None


def with_suffix(reading: str, stem: str, suffix: str) -> str | None:
    return f"{reading} er" if suffix in ("儿", "兒") else None


def _phrase(words: Sequence[Word]) -> Iterator[Readings]:
    following = [word.text[:1] for word in words[1:]] + [""]
    preceding = [""] + [word.text[-1:] for word in words[:-1]]
    characters = list(map(_characters, words, preceding, following))
    in_context = iter(_pinyin_of("".join(characters)))
    for word, chars, after in zip(words, characters, following, strict=True):
        spellings = list(islice(in_context, len(chars)))
        if word.reading is not None:
            if word.language is None:
                yield _inline(word, word.reading)
                continue
            spellings = [*pinyin.split(word.reading)]
        elif word.kind is Kind.LATIN:
            spellings = [*pinyin.split("'".join(word.pieces))]
        if None in spellings:
            raise word.unreadable("its pinyin is unknown; add it in brackets, as in 乐[yue4]")
        full = tuple(pinyin.syllable(spelling) for spelling in spellings if spelling)
        ending = [piece for piece in word.pieces if piece][-1]
        if _may_be_r_coloured(ending, after) and len(full) == len(word.text):
            yield Readings((full, (*full[:-2], pinyin.r_coloured(full[-2]))))
        else:
            yield Readings((full,))


def _may_be_r_coloured(piece: str, following: str) -> bool:
    return piece[1:] in ("儿", "兒") and not _CHILD.match(piece + following)


def _pinyin_of(characters: str) -> list[str | None]:
    if not characters:
        return []
    from espnet_bisinger.lyrics.polyphones import pinyin_of  # its dictionaries are slow to load

    return pinyin_of(characters)


def _characters(word: Word, preceding: str, following: str) -> str:
    if word.kind is Kind.NUMBER:
        return _number(word.text, preceding, following)
    return word.text if word.kind is Kind.HAN else ""


def _number(number: str, preceding: str, following: str) -> str:
    from cn2an import an2cn

    figure = re.sub("[^0-9.]", "", number)
    if figure == "2" and following in _MEASURE_WORDS and preceding != "第":  # an ordinal keeps 二
        return "两"
    by_digit = figure.startswith("0") or (len(figure) == 4 and following == "年")
    spoken = an2cn(figure, "direct" if by_digit else "low")
    return "百分之" + spoken if number.endswith("%") else spoken


def _inline(word: Word, reading: str) -> Readings:
    spellings = pinyin.split(reading)
    if word.kind is not Kind.HAN and spellings:
        return Readings((tuple(map(pinyin.syllable, spellings)),))
    if phones := (() if len(spellings) == 1 else parse_phones(reading)):
        return Readings(((pinyin.from_phones(phones),),))
    if not spellings:
        raise word.unreadable(
            "a reading is pinyin, as in 乐[yue4], or phones, as in wind[W AY N D]"
        )
    if len(spellings) > len(word.text):
        raise word.unreadable("give each character its own reading, as in 音[yin1]乐[yue4]")
    return Readings((tuple(map(pinyin.syllable, spellings)),))
