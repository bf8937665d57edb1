"""Hand each stretch of words to the module of its language."""

from collections.abc import Callable, Sequence
from itertools import groupby

from espnet_bisinger.errors import InputError
from espnet_bisinger.lyrics import english, mandarin
from espnet_bisinger.lyrics.detection import languages
from espnet_bisinger.lyrics.words import Readings, Word

READERS: dict[str, Callable[[Sequence[Word]], list[Readings]]] = {
    "en": english.read,
    "zh": mandarin.read,
}
"""All that a language provides: given consecutive words, the readings of each."""


def read(words: Sequence[Word], latin: str | None) -> list[Readings]:
    if latin is not None and latin not in READERS:
        raise InputError(f"unknown language {latin!r}: choose from {', '.join(READERS)}")
    labelled = zip(languages(words, latin), words, strict=True)
    return [
        readings
        for language, stretch in groupby(labelled, lambda pair: pair[0])
        for readings in READERS[language]([word for _, word in stretch])
    ]
