"""The languages that can be sung, and all that each provides."""

from collections.abc import Sequence
from typing import Protocol

from espnet_bisinger.lyrics import english, indonesian, mandarin
from espnet_bisinger.lyrics.words import Readings, Word


class Language(Protocol):
    def read(self, words: Sequence[Word]) -> list[Readings]:
        """The readings of each of some consecutive words."""

    def fault(self, surface: str, reading: str) -> str | None:
        """Why a registry may not give `surface` this reading. It is asked of every entry."""

    def with_suffix(self, reading: str, stem: str, suffix: str) -> str | None:
        """The reading of `stem` + `suffix`, given the stem's; None if that is another word."""


READERS: dict[str, Language] = {"en": english, "zh": mandarin, "id": indonesian}
