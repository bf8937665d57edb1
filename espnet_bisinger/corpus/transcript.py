"""Scripts from written words and from scores, through the front end that singing uses."""

import re

from espnet_bisinger.corpus.item import Script
from espnet_bisinger.corpus.utterance import LabelledSyllable, Segment
from espnet_bisinger.errors import InputError
from espnet_bisinger.lyrics import pronounce
from espnet_bisinger.lyrics.phones import Syllable
from espnet_bisinger.lyrics.reading import read
from espnet_bisinger.lyrics.words import Lyric, gather
from espnet_bisinger.score import Score
from espnet_bisinger.voice.phrases import split_phrases

_HEADING = re.compile(r"\s*\[[^][]*\]\s*")


def text_script(text: str, source: str) -> Script:
    lines = [
        Lyric(line, f"{source}, line {number}", after_pause=True)
        for number, line in enumerate(text.splitlines(), 1)
        if not _HEADING.fullmatch(line)
    ]
    if not (words := gather(lines)):
        raise InputError(f"{source}: there are no words")
    readings = read(words, None)
    guessed = (word.text for word, found in zip(words, readings, strict=True) if found.guessed)
    return Script(
        tuple(found.variants[0] for found in readings),
        notices=tuple(f"the phones of {word!r} were guessed" for word in dict.fromkeys(guessed)),
    )


def score_script(score: Score) -> Script:
    """Each syllable counts as a word, and is labelled with the time of its notes."""
    labels: list[LabelledSyllable] = []
    for beat in (beat for phrase in split_phrases(pronounce(score)) for beat in phrase):
        if beat.is_rest:
            continue
        phones, nucleus, start = beat.phones, beat.held, beat.start
        if beat.slur:
            opened = labels.pop()
            phones, nucleus = opened.syllable.phones + phones[1:], opened.syllable.nucleus
            start = opened.segments[0].times[0]
        segment = Segment((start, beat.end), len(phones))
        labels.append(LabelledSyllable(Syllable(phones, nucleus, beat.language), (segment,)))
    notes = tuple((note.start, note.end, note.midi) for note in score.notes)
    return Script(tuple((label.syllable,) for label in labels), tuple(labels), notes=notes)
