"""Text that is timed apart from its notes: its word breaks, its melody and its notes."""

import re
from bisect import bisect_left
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from espnet_bisinger.score.marks import CJK, join_syllables, tidy
from espnet_bisinger.score.score import Note
from espnet_bisinger.score.sheet import Part, summarise

Words = list[tuple[float, str]]
"""Pieces of text, each with its beat."""

ON_THE_NOTE = 0.125
"""Beats within which a syllable and a note start together."""

_MOST_SYLLABLES_PER_WORD = 5

# Karaoke files start a line with / and a page with \, and some escape a line end as \r or \n.
_LINE_BREAK = re.compile(r"\\[rn]$|[/\\\r\n]")
_LATIN_END = re.compile(rf"(?![{CJK}])[^\W\d_]['’]?$")
_LATIN_START = re.compile(rf"['’]?(?![{CJK}])[^\W\d_]")
_HYPHENATED = re.compile(r"\w ?-\s*$")


def syllables(events: Words) -> Words:
    """The sung pieces, with a trailing hyphen wherever the word goes on.

    A file marks either its word breaks, with spaces, or its unfinished words, with hyphens.
    """
    texts = [_LINE_BREAK.sub(" ", text) for _, text in events]
    by_spaces = _spaces_mark_words([text for _, text in events])
    pieces = [tidy(text) for text in texts]
    worded = [index for index, piece in enumerate(pieces) if any(map(str.isalnum, piece))]
    for this, following in pairwise(worded):
        if pieces[following].startswith("-"):
            pieces[following] = pieces[following].lstrip("- ")
        elif not (by_spaces and _runs_on(texts[this : following + 1])):
            continue
        pieces[this] = pieces[this].rstrip("- ") + "-"
    return [(beat, piece) for (beat, _), piece in zip(events, pieces, strict=True) if piece]


def _spaces_mark_words(texts: list[str]) -> bool:
    """Whether spaces are frequent enough to be the file's convention, and not a slip."""
    spaces = sum(text != text.strip(" ") for text in (_LINE_BREAK.sub("", t) for t in texts))
    hyphens = sum(bool(_HYPHENATED.search(text)) for text in texts)
    latin = sum(bool(_LATIN_START.search(text)) for text in texts)
    return spaces >= max(hyphens, latin / _MOST_SYLLABLES_PER_WORD)


def _runs_on(texts: list[str]) -> bool:
    first, *between, last = texts
    has_space = any(character.isspace() for character in "".join(between))
    return bool(_LATIN_END.search(first) and _LATIN_START.match(last)) and not has_space


def melody_of(words: Words, candidates: dict[int, list[Note]]) -> int:
    """The candidate whose notes start with the most syllables, and with little else."""

    def fit(number: int) -> float:
        notes = candidates[number]
        return _on_notes(words, notes) ** 2 / (len(words) + len(notes))

    return max(candidates, key=fit)


def is_karaoke(events: Words, melody: list[Note]) -> bool:
    """Whether text events are sung words, rather than titles, credits or section names."""
    if len({beat for beat, _ in events}) < 2:
        return False
    has_line_marks = any(text.startswith(("/", "\\")) for _, text in events)
    return has_line_marks or 3 * _on_notes(events, melody) > max(len(melody), len(events))


def lay_words(words: Words, part: Part) -> Part:
    """Put each syllable on the note that starts nearest to it."""
    starts = [note.start for note in part.notes]
    laid: dict[int, list[str]] = defaultdict(list)
    strays = []
    previous = 0
    for beat, text in words:
        index = _nearest(starts, beat)
        if not any(character.isalnum() or character in "+-_~" for character in text):
            # Punctuation in an event of its own belongs to the syllable before it.
            index, text = previous, "".join(laid[previous][-1:]) + text
            del laid[previous][-1:]
        elif abs(starts[index] - beat) > 1:
            strays.append(part.notes[index].place)
        laid[index].append(text)
        previous = index
    notes = [replace(note, lyric=join_syllables(laid[i])) for i, note in enumerate(part.notes)]
    notices = summarise("a lyric lies over a beat from any note, and joins the nearest", strays)
    return replace(part, notes=notes, notices=part.notices + notices)


def _on_notes(words: Words, notes: list[Note]) -> int:
    starts = [note.start for note in notes]
    return sum(abs(starts[_nearest(starts, beat)] - beat) <= ON_THE_NOTE for beat, _ in words)


def _nearest(starts: list[float], beat: float) -> int:
    after = bisect_left(starts, beat)
    neighbours = range(max(after - 1, 0), min(after + 1, len(starts)))
    return min(neighbours, key=lambda index: abs(starts[index] - beat))
