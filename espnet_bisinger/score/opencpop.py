"""Pinyin from the initials and finals that Opencpop and DiffSinger use as Mandarin phones."""

import re

INITIALS = frozenset("b p m f d t n l g k h j q x zh ch sh r z c s y w".split())

_FINALS = frozenset(
    "a ai an ang ao e ei en eng er i ia ian iang iao ie in ing iong iu o ong ou "
    "u ua uai uan uang ui un uo v van ve vn".split()
)
# DiffSinger tells apart sounds that pinyin spells alike.
_RESPELLED = {"i0": "i", "ir": "i", "E": "e", "En": "an"}


def to_pinyin(phones: list[str]) -> list[str] | None:
    """The toneless syllables that the phones spell, or None if they are not Mandarin."""
    syllables = []
    initial = ""
    for phone in (phone.removeprefix("zh/") for phone in phones):
        final = _RESPELLED.get(phone, phone)
        if phone in INITIALS and not initial:
            initial = phone
        elif final in _FINALS:
            syllables.append(re.sub("(?<=[jqxy])v", "u", initial + final))
            initial = ""
        else:
            return None
    return None if initial else syllables


def with_reading(text: str, pinyin: str) -> str:
    """The text, with the reading in brackets if it is a character that could be read otherwise."""
    if len(text) != 1 or text.isascii():
        return text
    from pypinyin import Style
    from pypinyin import pinyin as readings

    known = readings(text, style=Style.NORMAL, heteronym=True)[0]
    return text if known in ([pinyin], [text]) else f"{text}[{pinyin}]"
