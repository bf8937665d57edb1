"""What is sung on each note of a score."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from espnet_bisinger.lyrics.hyphenation import shares
from espnet_bisinger.lyrics.phones import Syllable, for_model
from espnet_bisinger.lyrics.reading import read, registered
from espnet_bisinger.lyrics.registry import Registry
from espnet_bisinger.lyrics.router import Outcome
from espnet_bisinger.lyrics.tokens import Kind
from espnet_bisinger.lyrics.words import Lyric, Readings, Word, gather
from espnet_bisinger.score.score import Note, Score

logger = logging.getLogger(__name__)

_PHRASE_REST = 1.0  # seconds; a word may be sung across a shorter rest
_ROUNDING = 1e-6  # seconds; a smaller gap is not a rest
_AH = Syllable(("AA",), 0, "en")


@dataclass(frozen=True, slots=True)
class SungNote:
    """`syllables` start on this note; with none, it holds the syllable of the note it touches.

    `phones` are those heard on the note: 光 over three notes is G UW AE, AE, and AE NG.
    `language` is the lyric's; each syllable has the one that a model sings it in.
    """

    note: Note
    syllables: tuple[Syllable, ...]
    language: str
    phones: tuple[str, ...]


def pronounce(
    score: Score, language: str | None = None, registry: Registry | None = None
) -> list[SungNote]:
    """One `SungNote` for each note. `language` forces how Latin letters are read."""
    return pronounce_and_explain(score, language, registry)[0]


def pronounce_and_explain(
    score: Score, language: str | None, registry: Registry | None
) -> tuple[list[SungNote], list[Outcome]]:
    """Also what became of each entry of the registry that occurs in the lyrics."""
    notes = score.notes
    if not notes:
        return [], []
    rests = [0.0, *(after.start - before.end for before, after in pairwise(notes))]
    lyrics = [
        Lyric(note.lyric, f"{score.source}, {note.place}", rest > _PHRASE_REST)
        for note, rest in zip(notes, rests, strict=True)
    ]
    words, outcomes = registered(gather(lyrics, language), language, registry)
    readings = read(words, language)
    _report_guesses(words, readings)
    _report_misfits(words, readings, len(notes))
    starting = _starting_syllables(words, readings, len(notes))
    if not starting[0]:
        logger.warning('%s: the notes before the first lyric are sung on "ah"', lyrics[0].where)
        starting[0] = [_AH]
    attacks = [at for at, syllables in enumerate(starting) if syllables]
    sung = [
        each
        for first, end in pairwise([*attacks, len(notes)])
        for each in _melisma(starting[first], notes[first:end], rests[first:end])
    ]
    return sung, outcomes


def _report_guesses(words: Sequence[Word], readings: Sequence[Readings]) -> None:
    reported = set()
    for word, found in zip(words, readings, strict=True):
        if found.guessed and word.text.lower() not in reported:
            reported.add(word.text.lower())
            phones = " ".join(phone for syllable in found.variants[0] for phone in syllable.phones)
            logger.warning(
                "%s: %r is not in the dictionary; guessed %s[%s]",
                *(word.where, word.text, word.text, found.spelling or phones),
            )


def _report_misfits(words: Sequence[Word], readings: Sequence[Readings], notes: int) -> None:
    """A given reading is sung in full, even with more or fewer syllables than the score allows."""
    following = [*(word.notes[0] for word in words[1:]), notes]
    for word, found, end in zip(words, readings, following, strict=False):
        written = len({note for note, piece in zip(word.notes, word.pieces, strict=True) if piece})
        room, count = max(end, word.notes[-1] + 1) - word.notes[0], len(_nearest(word, found))
        if word.reading is not None and not written <= count <= room:
            logger.warning(
                "%s: the reading %s[%s] does not fit its notes: %d syllable(s) on %d",
                *(word.where, word.text, word.reading, count, room if count > room else written),
            )


def _nearest(word: Word, found: Readings) -> tuple[Syllable, ...]:
    return min(found.variants, key=lambda variant: abs(len(variant) - len(word.pieces)))


def _starting_syllables(
    words: Sequence[Word], readings: Sequence[Readings], notes: int
) -> list[list[Syllable]]:
    starting: list[list[Syllable]] = [[] for _ in range(notes)]
    for word, found in zip(words, readings, strict=True):
        syllables = _nearest(word, found)
        remaining = iter(syllables)
        for note, count in zip(word.notes, shares(word.pieces, len(syllables)), strict=True):
            starting[note].extend(islice(remaining, count))
    # Syllables that share a note move on to the held notes after it, unless the score joins two
    # words there on purpose.
    elisions = {
        after.notes[0]
        for before, after in pairwise(words)
        if before.notes[-1] == after.notes[0] and after.kind is not Kind.HAN
    }
    for note in range(notes - 1):
        if len(starting[note]) > 1 and not starting[note + 1] and note not in elisions:
            starting[note], starting[note + 1] = starting[note][:1], starting[note][1:]
    return starting


def _melisma(
    syllables: Sequence[Syllable], notes: Sequence[Note], rests: Sequence[float]
) -> Iterator[SungNote]:
    """Hold the last syllable over `notes`, taking its vowel up again after each rest."""
    *passing, held = syllables
    vowel = held.phones[held.nucleus]
    breaths = [at for at in range(1, len(notes)) if rests[at] > _ROUNDING]
    for first, end in pairwise([0, *breaths, len(notes)]):
        opening = held.phones[: held.nucleus] if first == 0 else ()
        closing = held.phones[held.nucleus + 1 :] if end == len(notes) else ()
        part = Syllable((*opening, vowel, *closing), len(opening), held.language)
        before = passing if first == 0 else []
        lead_in = (*(phone for syllable in before for phone in syllable.phones), *opening)
        for at in range(first, end):
            phones = (*(lead_in if at == first else ()), vowel, *(closing if at == end - 1 else ()))
            starting = tuple(map(for_model, (*before, part))) if at == first else ()
            yield SungNote(notes[at], starting, held.language, phones)
