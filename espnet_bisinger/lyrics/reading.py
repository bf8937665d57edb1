"""Apply a registry to some words, and hand each stretch of them to the module of its language."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby

from espnet_bisinger.errors import InputError
from espnet_bisinger.lyrics.detection import languages
from espnet_bisinger.lyrics.languages import READERS
from espnet_bisinger.lyrics.registry import Registry
from espnet_bisinger.lyrics.router import Outcome, Unit, route
from espnet_bisinger.lyrics.tokens import Kind
from espnet_bisinger.lyrics.words import PHRASE_ENDS, Readings, Word


def read(words: Sequence[Word], latin: str | None) -> list[Readings]:
    if latin is not None and latin not in READERS:
        raise InputError(f"unknown language {latin!r}: choose from {', '.join(READERS)}")
    for word in words:
        if word.kind is Kind.OTHER and word.reading is None:
            raise word.unreadable("only Chinese characters, Latin letters and digits can be read")
    labelled = zip(languages(words, latin), words, strict=True)
    return [
        readings
        for language, stretch in groupby(labelled, lambda pair: pair[0])
        for readings in READERS[language].read([word for _, word in stretch])
    ]


def registered(
    words: Sequence[Word],
    latin: str | None,
    registry: Registry | None,
    sayable: Collection[str] = tuple(READERS),
) -> tuple[list[Word], list[Outcome]]:
    """The words of each match become one word, with the entry's reading and language."""
    if registry is None:
        return list(words), []
    units = [
        Unit(
            word.text,
            word.after + " ",
            word.where,
            language,
            is_tagged=word.reading is not None,
            follows_pause=word.phrase != before.phrase and PHRASE_ENDS.isdisjoint(before.after),
        )
        for before, word, language in zip(
            [*words[:1], *words], words, languages(words, latin), strict=False
        )
    ]
    outcomes = route(units, registry, sayable)
    result = list(words)
    for outcome in reversed(outcomes):
        if outcome.fired:
            matched = slice(outcome.units.start, outcome.units.stop)
            result[matched] = [_joined(words[matched], outcome)]
    return result, outcomes


def _joined(words: Sequence[Word], outcome: Outcome) -> Word:
    own_marks = re.split(r"\w", outcome.entry.surface)[-1]  # the stop of Dr. ends no sentence
    return replace(
        words[0],
        kind=words[0].kind if all(word.kind is words[0].kind for word in words) else Kind.OTHER,
        pieces=tuple(piece for word in words for piece in word.pieces),
        notes=tuple(note for word in words for note in word.notes),
        after=words[-1].after.removeprefix(own_marks),
        reading=outcome.reading,
        language=outcome.entry.language,
    )
