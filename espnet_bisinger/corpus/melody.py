"""Random tunes that suit a spoken phrase."""

from collections.abc import Iterator, Sequence

import numpy as np

from espnet_bisinger.corpus.speech import SPEECH_SETTINGS, SpokenSyllable
from espnet_bisinger.voice.beats import Beat, rest, syllable_beats

PART_RANGES = {"soprano": (57, 81), "alto": (53, 76), "tenor": (45, 69), "bass": (40, 64)}
RANGE_AROUND_SPEECH = (-5, 14)
STEPS = (-7, -5, -4, -3, -2, -2, -1, 0, 0, 1, 2, 2, 3, 4, 5, 7)
STRETCH = 1.45
"""Most notes are quick, because held frames teach little for what they cost to train on."""
STRETCH_SPREAD = 0.35
LONG_NOTE_SHARE = 0.07
LONG_NOTE_SECONDS = (0.7, 2.0)
MELISMA_SHARE = 0.4
MELISMA_FROM_SECONDS = 0.5
REST_SECONDS = (0.08, 0.45)
EDGE_REST_SECONDS = (0.35, 0.15)


def singing_range(singer: str, spoken_pitch: float) -> tuple[int, int]:
    """The lowest and highest note: those of the part that a singer is named after, if any."""
    low, high = (round(spoken_pitch) + offset for offset in RANGE_AROUND_SPEECH)
    return PART_RANGES.get(singer, (low, high))


def compose(
    spoken: Sequence[SpokenSyllable], notes: tuple[int, int], rng: np.random.Generator
) -> list[Beat]:
    """Notes for every syllable, and a rest at either end and at every pause."""
    pitches = _wander(*notes, rng)
    beats = [rest(0, EDGE_REST_SECONDS[0], spoken[0].syllable.language)]
    for syllable, following in zip(spoken, [*spoken[1:], None], strict=True):
        seconds = _note_seconds(syllable, rng)
        melisma = seconds > MELISMA_FROM_SECONDS and rng.random() < MELISMA_SHARE
        shares = rng.dirichlet([8] * (rng.integers(2, 4) if melisma else 1))
        ends = (beats[-1].end + seconds * np.cumsum(shares)).tolist()
        spans = list(zip([beats[-1].end, *ends], ends, pitches, strict=False))
        beats += syllable_beats(syllable.syllable, spans)
        if following is None or following.edges[0] > syllable.edges[-1]:
            pause = rng.uniform(*REST_SECONDS) if following else EDGE_REST_SECONDS[1]
            beats.append(rest(ends[-1], ends[-1] + pause, syllable.syllable.language))
    return beats


def _note_seconds(spoken: SpokenSyllable, rng: np.random.Generator) -> float:
    if rng.random() < LONG_NOTE_SHARE:
        return rng.uniform(*LONG_NOTE_SECONDS)
    seconds = (spoken.edges[-1] - spoken.edges[0]) / SPEECH_SETTINGS.frame_rate
    return max(seconds, 0.15) * STRETCH * rng.lognormal(0, STRETCH_SPREAD)


def _wander(low: int, high: int, rng: np.random.Generator) -> Iterator[int]:
    midi = int(rng.integers(low, high + 1))
    while True:
        yield midi
        step = int(rng.choice(STEPS))
        midi += step if low <= midi + step <= high else -step
