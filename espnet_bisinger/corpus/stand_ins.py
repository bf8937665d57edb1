"""Synthetic stand-ins for the paper's three corpora, cut from the demo speech."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from espnet_bisinger.corpus.speech import Speech
from espnet_bisinger.corpus.stretch import pseudo_sing
from espnet_bisinger.corpus.timing import Split
from espnet_bisinger.corpus.utterance import Utterance


def sing_one_language(
    speech: Speech, language: str, melodies: int, split: Split, folder: Path
) -> list[Utterance]:
    """The words of one language as pseudo-singing, labelled as the singing that it stands for."""
    syllables = tuple(each for each in speech.syllables if each.syllable.language == language)
    if not syllables:
        return []
    sung = pseudo_sing(replace(speech, syllables=syllables), melodies, folder)
    averaged = split == "average" and language == "zh"
    return [
        replace(each, style="singing", edges=_average(each) if averaged else each.edges)
        for each in sung
    ]


def _average(utterance: Utterance) -> tuple[float, ...]:
    """Forget the boundaries inside each initial and final, which a pinyin corpus does not have."""
    edges, first = np.array(utterance.edges), 0
    for beat in utterance.beats:
        final, end = first + beat.lead, first + len(beat.phones)
        for start, stop in ((first, final), (final, end)):
            edges[start : stop + 1] = np.linspace(edges[start], edges[stop], stop - start + 1)
        first = end
    return tuple(edges.tolist())
