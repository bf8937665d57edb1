"""Lay typed lyrics onto a melody."""

import logging
import re
from collections.abc import Sequence
from dataclasses import replace

from espnet_bisinger.errors import InputError
from espnet_bisinger.lyrics.hyphenation import shares
from espnet_bisinger.lyrics.reading import read, registered
from espnet_bisinger.lyrics.registry import Registry
from espnet_bisinger.lyrics.tokens import Kind, normalised, tokens
from espnet_bisinger.lyrics.words import Lyric, Readings, Word, gather
from espnet_bisinger.score.score import NEXT_SYLLABLE, Score

logger = logging.getLogger(__name__)

_SECTION = (
    "(verse|(pre[- ]?)?chorus|bridge|hook|intro|interlude|outro|refrain|[主副]歌|[前间間尾]奏)"
)
# Round brackets also hold backing vocals, so there the name must stand alone.
_HEADING = re.compile(
    rf"[\[【]{_SECTION}[^][【】]*[]】]|\({_SECTION} ?\d*\)|{_SECTION} ?\d* ?:", re.IGNORECASE
)


def underlay(
    melody: Score,
    text: str,
    source: str,
    language: str | None = None,
    registry: Registry | None = None,
) -> Score:
    """Give the notes that have no lyric a syllable each. `source` names `text` in messages."""
    free = sum(not note.lyric for note in melody.notes)
    lyrics, spaced = _cut(text, source, language)
    if not lyrics:
        raise InputError(f"{source}: there are no lyrics")
    words, _ = registered(gather(lyrics, language), language, registry)
    options = [_note_counts(*pair) for pair in zip(words, read(words, language), strict=True)]
    holds = len(lyrics) - sum(len(word.notes) for word in words)
    counts = _fit(options, free - holds)
    syllables = holds + sum(option[0] for option in options)

    if holds + sum(counts) == free:
        _report_choice(words, options, counts, source)
        laid = _spread(lyrics, words, counts)
    elif len(spaced) == free:
        if free > 1:
            logger.warning(
                "%s: %d syllables for %d notes, so each word takes one note",
                source,
                syllables,
                free,
            )
        laid = spaced
    else:
        raise InputError(
            f"{source}: {syllables} syllables for {free} notes; "
            "give each note one syllable, or - to hold the one before"
        )
    remaining = iter(laid)
    notes = tuple(replace(note, lyric=note.lyric or next(remaining)) for note in melody.notes)
    return replace(melody, notes=notes)


def _cut(text: str, source: str, language: str | None) -> tuple[list[Lyric], list[str]]:
    """The text cut at every token and cut at spaces. Punctuation stays with what it follows."""
    lyrics: list[Lyric] = []
    spaced: list[str] = []
    lines = text.splitlines()
    for number, line in enumerate(lines, start=1):
        if _HEADING.fullmatch(normalised(line).strip()):
            continue
        where = f"{source}, line {number}" if len(lines) > 1 else source
        cells: list[list[str]] = []
        for token in tokens(line, language):
            if token.kind is not Kind.PUNCTUATION:
                cells.append([token.written])
            elif cells:
                cells[-1].append(token.written)
        chunks: list[list[str]] = [[]]
        for at, (written, *punctuation) in enumerate(cells):
            # Once the spaces are gone, these three would read as part of the word.
            marks = re.sub(r"[-+'\s]", "", "".join(punctuation))
            lyrics.append(Lyric(written + marks, where, after_pause=at == 0))
            chunks[-1].append(written + (marks or " " * bool(punctuation)))
            if any(mark.isspace() for mark in punctuation):
                chunks.append([])
        spaced += ["".join(chunk).strip() for chunk in chunks if chunk]
    return lyrics, spaced


def _note_counts(word: Word, readings: Readings) -> list[int]:
    """The numbers of notes that a word can take, the likeliest first."""
    written = len(word.pieces)
    counts = [max(len(variant), written) for variant in readings.variants]
    if written > 1:  # hyphens and NEXT_SYLLABLE say what is meant, though twenty-one needs more
        counts = (
            [written, *counts] if written in counts or not all(word.pieces) else [*counts, written]
        )
    return list(dict.fromkeys(counts))


def _fit(options: Sequence[Sequence[int]], notes: int) -> list[int]:
    """One option for each word, departing from the first only to get nearer to `notes`."""
    spare = notes - sum(option[0] for option in options)
    counts = []
    for usual, *others in options:
        helpful = [count for count in others if min(spare, 0) <= count - usual <= max(spare, 0)]
        count = min([usual, *helpful], key=lambda count: abs(spare - count + usual))
        spare -= count - usual
        counts.append(count)
    return counts


def _report_choice(
    words: Sequence[Word], options: Sequence[Sequence[int]], counts: Sequence[int], source: str
) -> None:
    """Say so when other words could have taken up the difference just as well."""
    rows = list(zip(words, options, counts, strict=True))
    changed = [(word, count) for word, option, count in rows if count != option[0]]
    furthest = max if sum(counts) > sum(option[0] for option in options) else min
    if changed and any(count != furthest(option) for _, option, count in rows):
        choices = ", ".join(f"{word.text!r} takes {count}" for word, count in changed[:5])
        logger.warning("%s: to fit the notes, %s; add hyphens to choose otherwise", source, choices)


def _spread(lyrics: Sequence[Lyric], words: Sequence[Word], counts: Sequence[int]) -> list[str]:
    cells = [[lyric.text] for lyric in lyrics]
    for word, count in zip(words, counts, strict=True):
        for at, share in zip(word.notes, shares(word.pieces, count), strict=True):
            written = lyrics[at].text
            if word.kind is Kind.HAN and word.reading is None and share == 2:  # 女儿
                cells[at] = [written[0], written[1:]]
            else:
                cells[at] += [NEXT_SYLLABLE] * (share - 1)
    return [lyric for cell in cells for lyric in cell]
