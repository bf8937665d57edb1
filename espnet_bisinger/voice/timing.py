"""Fit phone lengths to the notes, with each vowel on its beat."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from espnet_bisinger.lyrics.phones import VOWELS
from espnet_bisinger.voice.beats import Beat

CONSONANT_SHARE = 0.6
"""The most of a note that its own closing and the next note's opening phones may take."""
BORROWED_SHARE = 0.4
"""The most that a note gives up when the next opening does not fit into the rest before it."""
HUM_OPENING_SECONDS = 0.08
"""With no vowel beside it, a model takes the H of "hmm" for the sound to hold."""


def fit(beats: Sequence[Beat], wanted: np.ndarray, frame_rate: float) -> np.ndarray:
    """The frame at which each phone starts, and at which the last ends.

    `beats` touch, and open with a rest. `wanted` is each phone's natural length in seconds.
    """
    firsts = list(accumulate((len(beat.phones) for beat in beats), initial=0))
    on_beat = [first + beat.lead for first, beat in zip(firsts, beats, strict=False)] + firsts[-1:]
    hummed = [VOWELS.isdisjoint(beat.phones) for beat in beats for _ in beat.phones]
    lengths = np.where(hummed, np.minimum(wanted, HUM_OPENING_SECONDS), wanted).astype(float)
    leads = [lengths[first:vowel].sum() for first, vowel in zip(firsts, on_beat, strict=True)]
    anchors = _anchors(beats, leads)
    for beat, first, (start, stop), span, end in zip(
        beats, firsts, pairwise(on_beat), np.diff(anchors), anchors[1:], strict=False
    ):
        lengths[first + beat.held] = 0
        phones = lengths[start:stop]
        room = min(span, end) if beat.is_rest else span * CONSONANT_SHARE
        if phones.sum() > room:
            phones *= room / phones.sum()
        lengths[first + beat.held] = max(span - phones.sum(), 0)
    edges = anchors[0] + np.concatenate([[0], np.cumsum(lengths)])
    return np.rint(edges * frame_rate).astype(np.int64)


def _anchors(beats: Sequence[Beat], leads: list[float]) -> list[float]:
    """When each beat really starts, and when the last ends."""
    anchors = [beat.start for beat in beats] + [beats[-1].end]
    # Nothing can sound before time 0, so only there does a vowel come late.
    anchors[1] = max(anchors[1], min(leads[1], BORROWED_SHARE * (anchors[2] - anchors[1])))
    for index, beat in enumerate(beats[1:], 1):
        if beat.is_rest:
            shortfall = leads[index + 1] - (beat.end - beat.start)
            spare = BORROWED_SHARE * (anchors[index] - anchors[index - 1])
            anchors[index] -= min(max(shortfall, 0), spare)
    return anchors
