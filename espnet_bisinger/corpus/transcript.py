"""Scripts from written words and from scores, through the front end that singing uses."""

import re
from collections.abc import Sequence

from espnet_bisinger.corpus.item import Script
from espnet_bisinger.corpus.utterance import LabelledSyllable, Segment
from espnet_bisinger.errors import InputError
from espnet_bisinger.lyrics.phones import Syllable, for_model
from espnet_bisinger.lyrics.reading import read, registered
from espnet_bisinger.lyrics.registry import Registry
from espnet_bisinger.lyrics.router import Outcome
from espnet_bisinger.lyrics.sung import pronounce_and_explain
from espnet_bisinger.lyrics.words import Lyric, gather
from espnet_bisinger.score import Score
from espnet_bisinger.voice.phrases import split_phrases

_HEADING = re.compile(r"\s*\[[^][]*\]\s*")


def text_script(text: str, source: str, registry: Registry | None = None) -> Script:
    lines = [
        Lyric(line, f"{source}, line {number}", after_pause=True)
        for number, line in enumerate(text.splitlines(), 1)
        if not _HEADING.fullmatch(line)
    ]
    words, outcomes = registered(gather(lines), None, registry)
    if not words:
        raise InputError(f"{source}: there are no words")
    readings = read(words, None)
    guessed = (word.text for word, found in zip(words, readings, strict=True) if found.guessed)
    return Script(
        tuple(tuple(map(for_model, found.variants[0])) for found in readings),
        notices=tuple(f"the phones of {word!r} were guessed" for word in dict.fromkeys(guessed))
        + _remarks(outcomes),
    )


def score_script(score: Score, registry: Registry | None = None) -> Script:
    """Each syllable counts as a word, and is labelled with the time of its notes."""
    labels: list[LabelledSyllable] = []
    sung, outcomes = pronounce_and_explain(score, None, registry)
    for beat in (beat for phrase in split_phrases(sung) for beat in phrase):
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
    words = tuple((label.syllable,) for label in labels)
    return Script(words, tuple(labels), notes=notes, notices=_remarks(outcomes))


def _remarks(outcomes: Sequence[Outcome]) -> tuple[str, ...]:
    """Without their places, so that the report counts each over the corpus."""
    return tuple(dict.fromkeys(outcome.verdict for outcome in outcomes))
