"""Group pronounced notes into phrases: the stretches that are sung in one breath."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from espnet_bisinger.lyrics import SungNote
from espnet_bisinger.lyrics.phones import Syllable
from espnet_bisinger.voice.beats import Beat, Span, rest, syllable_beats

LEGATO_GAP = 0.06
"""Sequencers end notes a little early. A singer would not stop for a gap this short."""
PHRASE_GAP = 0.4
OPENING_REST, CLOSING_REST = 0.35, 0.15


def split_phrases(notes: Sequence[SungNote]) -> list[list[Beat]]:
    """Each phrase opens and closes with a rest, and its beats touch."""
    phrases: list[list[Beat]] = []
    for syllable, spans in _syllables(notes):
        beats = list(syllable_beats(syllable, spans))
        start = beats[0].start
        gap = start - phrases[-1][-1].end if phrases else np.inf
        if gap >= PHRASE_GAP:
            phrases.append([rest(start - OPENING_REST, start, syllable.language)])
        elif gap >= LEGATO_GAP:
            phrases[-1].append(rest(start - gap, start, phrases[-1][-1].language))
        else:
            phrases[-1][-1] = replace(phrases[-1][-1], end=start)
        phrases[-1] += beats
    return [
        [*beats, rest(beats[-1].end, beats[-1].end + CLOSING_REST, beats[-1].language)]
        for beats in phrases
    ]


def _syllables(notes: Sequence[SungNote]) -> list[tuple[Syllable, list[Span]]]:
    """Syllables on one note share it equally; a note with none extends the syllable before."""
    placed: list[tuple[Syllable, list[Span]]] = []
    for sung in notes:
        note = sung.note
        if not sung.syllables:
            placed[-1][1].append((note.start, note.end, note.midi))
        edges = np.linspace(note.start, note.end, len(sung.syllables) + 1).tolist()
        for syllable, start, end in zip(sung.syllables, edges, edges[1:], strict=False):
            placed.append((syllable, [(start, end, note.midi)]))
    return placed
