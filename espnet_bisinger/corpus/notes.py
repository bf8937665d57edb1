"""Find the notes of sung syllables: the corpus's own where F0 bears them out, else from F0."""

from collections.abc import Sequence
from itertools import groupby, pairwise

import numpy as np

from espnet_bisinger.audio import world
from espnet_bisinger.audio.analysis import Frames
from espnet_bisinger.audio.pitch import to_midi
from espnet_bisinger.corpus.speech import SPEECH_SETTINGS, SpokenSyllable
from espnet_bisinger.voice.beats import Span

Tune = tuple[tuple[int, int], ...]
"""A syllable's notes: the frame at which each starts, within the nucleus, and its MIDI number."""

TOLERANCE = 1.0
"""Semitones by which F0 may differ from a given note over half of its vowel."""
SHORTEST_GIVEN_FRAMES = 3
SHORTEST_FOUND_FRAMES = 12
CHANGE_COST = 14.0
"""What a further note must explain, in semitones times frames. Vibrato and scoops fall short."""
LARGEST_MISS = 2.0
"""Semitones. A frame costs no more than this, so that a slip of the tracker makes no note."""
SUNG_RANGE = 18
"""Semitones from a recording's median beyond which F0 is a slip of the tracker."""


def trusted_pitch(frames: Frames, within: float) -> tuple[np.ndarray, np.ndarray]:
    """MIDI numbers, carried through frames that are unvoiced or far off, and which were neither."""
    midi, voiced = to_midi(frames.hertz), frames.features[:, world.VOICING] > 0
    trusted = voiced & (np.abs(midi - np.percentile(midi[voiced], 50, method="lower")) <= within)
    return np.interp(np.arange(len(midi)), np.flatnonzero(trusted), midi[trusted]), trusted


def sung_tunes(
    syllables: Sequence[SpokenSyllable], frames: Frames, notes: Sequence[Span]
) -> tuple[list[Tune], int]:
    """Each syllable's notes, and how many syllables could not keep those of `notes`."""
    midi, trusted = trusted_pitch(frames, SUNG_RANGE)
    written = np.zeros(len(midi), int)
    for start, end, number in notes:
        written[SPEECH_SETTINGS.frames(start) : SPEECH_SETTINGS.frames(end)] = number
    tunes, replaced = [], 0
    for each in syllables:
        start, stop = each.edges[each.syllable.nucleus : each.syllable.nucleus + 2]
        sung, heard, given = midi[start:stop], trusted[start:stop], written[start:stop]
        misses = np.abs(sung - given)[heard]
        if np.median(given) > 0 and (not heard.any() or np.median(misses) <= TOLERANCE):
            tune = _steps(given, SHORTEST_GIVEN_FRAMES)
        else:
            tune = _transcribe(sung, heard)
            replaced += bool(notes)
        tunes.append(tuple((start + offset, number) for offset, number in tune))
    return tunes, replaced


def _steps(numbers: np.ndarray, shortest: int) -> Tune:
    """Where `numbers` change. Rests and notes that are too short join the note before them."""
    firsts = np.flatnonzero(np.diff(numbers, prepend=-1)).tolist()
    runs = [(a, b) for a, b in pairwise([*firsts, len(numbers)]) if numbers[a] > 0]
    shortest = min(shortest, max(stop - start for start, stop in runs))
    kept = [start for start, stop in runs if stop - start >= shortest]
    changes = [next(group) for _, group in groupby(kept, numbers.__getitem__)]
    return tuple((start if at else 0, int(numbers[start])) for at, start in enumerate(changes))


def _transcribe(midi: np.ndarray, heard: np.ndarray) -> Tune:
    """The cheapest path through semitones, each note then tuned to its median F0."""
    heard = heard | ~heard.any()
    candidates = np.arange(np.floor(midi.min()), np.ceil(midi.max()) + 1).astype(int)
    misses = np.minimum(np.abs(midi[:, None] - candidates), LARGEST_MISS) * heard[:, None]
    totals = misses.copy()
    for frame in range(1, len(midi)):
        totals[frame] += np.minimum(totals[frame - 1], totals[frame - 1].min() + CHANGE_COST)
    path = np.full(len(midi), totals[-1].argmin())
    for frame in range(len(midi) - 2, -1, -1):
        stays = totals[frame, path[frame + 1]] <= totals[frame].min() + CHANGE_COST
        path[frame] = path[frame + 1] if stays else totals[frame].argmin()
    firsts = [start for start, _ in _steps(candidates[path], SHORTEST_FOUND_FRAMES)]
    tuned = np.zeros(len(midi), int)
    for start, stop in pairwise([*firsts, len(midi)]):
        own = heard[start:stop]
        tuned[start:stop] = np.rint(np.median(midi[start:stop][own | ~own.any()]))
    return _steps(tuned, 1)
