"""Give every phone its frames: from labels, from an aligner, or from both."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Literal

import numpy as np

from espnet_bisinger.corpus.cache import digest, remembered
from espnet_bisinger.corpus.mfa import align_with_mfa
from espnet_bisinger.corpus.speech import SPEECH_SETTINGS, Analysed, SpokenSyllable, find_phones
from espnet_bisinger.corpus.split import Timed, average, proportional
from espnet_bisinger.corpus.utterance import Recording
from espnet_bisinger.errors import InputError

Split = Literal["proportional", "average"]
AlignerName = Literal["builtin", "mfa"]
Edges = list[list[int]]
"""The frames that an aligner found for the phones of each syllable; empty if it found none."""


def needs_aligner(recording: Recording, split: Split) -> bool:
    shared = any(segment.phones > 1 for label in recording.labels for segment in label.segments)
    return not _is_labelled(recording) or (shared and split == "proportional")


def run_aligner(
    analysed: Sequence[Analysed], aligner: AlignerName, folder: Path, jobs: int
) -> list[Edges]:
    recordings = [each.recording for each in analysed]

    def align() -> list[list[tuple[int, ...]]]:
        if aligner == "mfa":
            found = align_with_mfa(recordings, folder / "mfa", jobs)
        else:
            found = find_phones(analysed, jobs)
        return [[syllable.edges for syllable in syllables] for syllables in found]

    return remembered(folder / f"{digest(aligner, *map(digest, recordings))}.json", align)


def time_syllables(analysed: Analysed, aligned: Edges, split: Split) -> tuple[SpokenSyllable, ...]:
    recording = analysed.recording
    if not needs_aligner(recording, split):
        timed = [each for label in recording.labels for each in average(label)]
    elif not aligned:
        raise InputError("the aligner could not match the audio to its words")
    elif _is_labelled(recording):
        pairs = zip(recording.labels, aligned, strict=True)
        timed = [proportional(label, np.diff(edges).tolist()) for label, edges in pairs]
    else:
        syllables = (syllable for word in recording.words for syllable in word)
        timed = [
            (syllable, [edge / SPEECH_SETTINGS.frame_rate for edge in edges])
            for syllable, edges in zip(syllables, aligned, strict=True)
        ]
    return _on_frames(timed, analysed.frames)


def _is_labelled(recording: Recording) -> bool:
    return bool(recording.labels) and not recording.slack


def _on_frames(timed: Iterable[Timed], count: int) -> tuple[SpokenSyllable, ...]:
    """Round the times, moving them as little as gives each phone a frame within the audio."""
    syllables, times = zip(*timed, strict=True)
    sizes = [len(each) for each in times]
    frames = np.rint(np.concatenate(times) * SPEECH_SETTINGS.frame_rate).astype(int)
    # With one frame taken out for each phone before it, an edge need only not fall.
    phones_before = np.arange(len(frames)) - np.arange(len(sizes)).repeat(sizes)
    if phones_before[-1] > count:
        raise InputError("the audio is too short for its labels")
    spare = np.maximum.accumulate(frames - phones_before).clip(0, count - phones_before[-1])
    edges = np.split(spare + phones_before, np.cumsum(sizes)[:-1])
    return tuple(
        SpokenSyllable(syllable, tuple(own.tolist()))
        for syllable, own in zip(syllables, edges, strict=True)
    )
