"""Readings as JEITA IT-4006 writes them: katakana, ' where the pitch falls, / between phrases."""

import re
from dataclasses import dataclass

FALL, BREAK = "'", "/"
OPEN, CLOSE = "<", ">"
MARKS = (OPEN, CLOSE, FALL, BREAK)
"""The tokens that the adapter adds. The backbone has seen none of them."""
ACCENT_TYPES = ("flat", "head", "middle", "odaka")
WEAK_MORAS = ("ー", "ン", "ッ")
"""The second half of a syllable, which never carries the accent."""
_MORA = re.compile("[ァ-ヴー][ァィゥェォャュョ]?")


def moras(kana: str) -> list[str]:
    return _MORA.findall(kana)


@dataclass(frozen=True)
class Phrase:
    """The pitch falls after mora number `nucleus`, counted from 1. With 0 it is flat."""

    kana: str
    nucleus: int

    def __str__(self) -> str:
        head = "".join(moras(self.kana)[: self.nucleus])
        return head + FALL * bool(head) + self.kana[len(head) :]

    @property
    def accent_type(self) -> str:
        """Odaka falls after the word, so only the particle tells it from flat."""
        if self.nucleus == len(moras(self.kana)):
            return "odaka"
        return ACCENT_TYPES[min(self.nucleus, 2)]


def phrases(reading: str) -> list[Phrase]:
    return [
        Phrase(part.replace(FALL, ""), len(moras(part[: max(part.find(FALL), 0)])))
        for part in reading.split(BREAK)
    ]


def plain_kana(reading: str) -> str:
    return reading.replace(FALL, "").replace(BREAK, "")


def every_accent(kana: str) -> list[str]:
    """All the ways to say `kana` as one phrase."""
    strong = [number for number, mora in enumerate(moras(kana), 1) if mora not in WEAK_MORAS]
    return [str(Phrase(kana, nucleus)) for nucleus in (0, *strong)]


def tag(reading: str) -> str:
    return OPEN + reading + CLOSE
