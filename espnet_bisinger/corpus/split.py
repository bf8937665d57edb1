"""Share the length of a pinyin initial or final among its CMU phones (paper 3.4.1)."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from espnet_bisinger.corpus.utterance import LabelledSyllable
from espnet_bisinger.lyrics.phones import Syllable
from espnet_bisinger.lyrics.pinyin import from_phones

NUCLEUS_SHARE = 0.2
"""The least of a slurred note that its vowel gets, so that every note has one to hold."""

Timed = tuple[Syllable, list[float]]
"""A syllable, with the seconds at which each phone starts and at which the last ends."""


def average(label: LabelledSyllable) -> Iterator[Timed]:
    """Equal shares. A final of several phones is sung whole again on each slurred note."""
    *opening, final = label.segments
    first, *slurred = pairwise(final.times if final.phones > 1 else _ends(final.times))
    spans = [(_ends(each.times), each.phones) for each in opening] + [(first, final.phones)]
    starts = [time for span, phones in spans for time in _evenly(span, phones)[:-1]]
    yield label.syllable, [*starts, first[1]]
    for span in slurred:
        yield from_phones(label.syllable.phones[-final.phones :]), _evenly(span, final.phones)


def proportional(label: LabelledSyllable, aligned: Sequence[float]) -> Timed:
    """Shares in the ratios of `aligned`, the length that an aligner gave each phone."""
    edges, at = [label.segments[0].times[0]], 0
    for segment in label.segments:
        times, shares = segment.times, np.array(aligned[at : at + segment.phones])
        ends = times[0] + (times[-1] - times[0]) * np.cumsum(shares) / shares.sum()
        nucleus = label.syllable.nucleus - at
        if len(times) > 2 and 0 <= nucleus < segment.phones:
            ends = _reaching_every_note(ends, nucleus, times)
        edges += [*ends[:-1].tolist(), times[-1]]
        at += segment.phones
    return label.syllable, edges


def _reaching_every_note(ends: np.ndarray, nucleus: int, times: Sequence[float]) -> np.ndarray:
    """Squeeze the phones before the nucleus into the first note and those after into the last."""
    start, end = _ends(times)
    opens, closes = np.append(start, ends)[nucleus : nucleus + 2]
    latest = times[1] - NUCLEUS_SHARE * (times[1] - start)
    earliest = times[-2] + NUCLEUS_SHARE * (end - times[-2])
    moved = (start, min(opens, latest), max(closes, earliest), end)
    return np.interp(ends, (start, opens, closes, end), moved)


def _ends(times: Sequence[float]) -> tuple[float, float]:
    return times[0], times[-1]


def _evenly(span: tuple[float, float], phones: int) -> list[float]:
    return np.linspace(*span, phones + 1).tolist()
