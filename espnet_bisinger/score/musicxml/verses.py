"""A note's lyric lines, and which of them is sung on each pass."""

import re
from collections.abc import Iterable
from itertools import groupby, pairwise
from typing import NamedTuple

from espnet_bisinger.score.marks import tidy
from espnet_bisinger.score.musicxml.document import Element

_LINE_NUMBER = re.compile(r"(?:.*verse)?0*([0-9]{1,4})")

LONGEST_UNMARKED_MELISMA = 2
LONGEST_MARKED_MELISMA = 8
"""How many of another verse's syllables one syllable may be held over, with and without a hyphen
or extender line. A longer gap in a verse is a refrain, printed once for all verses."""


class Syllable(NamedTuple):
    text: str
    line: str
    held: bool


def read_lyrics(note: Element) -> dict[str, Syllable]:
    """A note's syllables by line: `1`, `2`, or a name such as `chorus`."""
    syllables: dict[str, Syllable] = {}
    for position, lyric in enumerate(note.iterfind("lyric"), 1):
        if text := _text(lyric):
            label = lyric.get("number") or str(position)
            line = match[1] if (match := _LINE_NUMBER.fullmatch(label)) else label
            if line in syllables:
                line = f"{line} ({lyric.get('name', position)})"
            held = text.endswith("-") or lyric.find("extend") is not None
            syllables[line] = Syllable(text, line, held)
    return syllables


def _text(lyric: Element) -> str:
    sounds = {"elision": " ", "humming": "hmm", "laughing": "ha"}
    pieces = [
        child.text or "" if child.tag == "text" else sounds.get(child.tag, "") for child in lyric
    ]
    text = tidy("".join(pieces))
    syllabic = [(element.text or "").strip() for element in lyric.iterfind("syllabic")]
    if syllabic and syllabic[0] in ("middle", "end"):
        # A word's hyphen is sometimes typed again at the start of a system.
        text = text.lstrip("-– ")
    if text and syllabic and syllabic[-1] in ("begin", "middle"):
        return text.removesuffix("-") + "-"
    return text


def lines_in_order(lyrics: Iterable[dict[str, Syllable]]) -> list[str]:
    """Numbered lines first, then named ones as they appear."""
    lines = dict.fromkeys(line for note in lyrics for line in note)
    return sorted(lines, key=lambda line: (not line.isdecimal(), line.isdecimal() * line.zfill(4)))


def choose_syllables(lyrics: list[dict[str, Syllable]], verse: int) -> list[Syllable | None]:
    """What each note of one pass sings: its verse, or the first line where that one is absent."""
    chosen: dict[int, Syllable] = {}
    gaps = [[index for index, note in enumerate(lyrics) if note]]
    for line in dict.fromkeys([str(verse), *lines_in_order(lyrics)]):
        chosen |= {i: lyrics[i][line] for gap in gaps for i in gap if line in lyrics[i]}
        gaps = [refrain for gap in gaps for refrain in _refrains(gap, lyrics, line)]
    return [chosen.get(index) for index in range(len(lyrics))]


def _refrains(passage: list[int], lyrics: list[dict[str, Syllable]], line: str) -> list[list[int]]:
    """The runs of notes that a line leaves to other lines, as opposed to holding a syllable."""
    runs = [list(run) for _, run in groupby(passage, lambda index: line in lyrics[index])]
    refrains = []
    for position, run in enumerate(runs):
        if line in lyrics[run[0]]:
            continue
        at_edge = position in (0, len(runs) - 1)
        longest = LONGEST_UNMARKED_MELISMA
        if position > 0:
            before = runs[position - 1][-1]
            if lyrics[before][line].held:
                longest = LONGEST_MARKED_MELISMA
            if not lyrics[before][line].text.endswith("-"):
                run = _after_word([before, *run], lyrics)
        if run and (at_edge or len(run) > longest):
            refrains.append(run)
    return refrains


def _after_word(run: list[int], lyrics: list[dict[str, Syllable]]) -> list[int]:
    """The notes after the first, less those that only finish another verse's word."""
    for count, (previous, index) in enumerate(pairwise(run), 1):
        unfinished = {line for line, one in lyrics[previous].items() if one.text.endswith("-")}
        if unfinished.isdisjoint(lyrics[index]):
            return run[count:]
    return []
