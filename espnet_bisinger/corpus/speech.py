"""Analyse recorded speech and find its phones."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import scipy.fft

from espnet_bisinger.audio import world
from espnet_bisinger.audio.analysis import analyse
from espnet_bisinger.audio.files import read_audio
from espnet_bisinger.audio.pitch import to_midi
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.corpus.aligner import Chain, align
from espnet_bisinger.corpus.utterance import Recording
from espnet_bisinger.files import whole_file
from espnet_bisinger.lyrics.phones import VOWELS, Syllable
from espnet_bisinger.parallel import parallel_map
from espnet_bisinger.voice.beats import SILENCE

SPEECH_SETTINGS = AudioSettings()
CEPSTRA = 14
AUDIBLE_RANGE = np.log(1e4)
"""Frames this far below the loudest are first taken for silence."""


@dataclass(frozen=True)
class SpokenSyllable:
    """`edges` are the frames at which each phone starts, and at which the last ends."""

    syllable: Syllable
    edges: tuple[int, ...]


@dataclass(frozen=True)
class Speech:
    """`features` is a file of WORLD features. `pitch` is the speaker's median MIDI number."""

    recording: Recording
    features: Path
    syllables: tuple[SpokenSyllable, ...]
    pitch: float


def align_speech(recordings: Sequence[Recording], folder: Path, jobs: int) -> list[Speech]:
    """Features are kept in `folder` under the audio file's name, and reused."""
    analyses = list(parallel_map(partial(_analyse, folder), recordings, jobs, "Analysing"))
    by_singer = defaultdict(list)
    for recording, (_, observations, pitch) in zip(recordings, analyses, strict=True):
        by_singer[recording.singer].append((observations.mean(axis=0), pitch))
    means = {singer: np.mean([m for m, _ in rows], axis=0) for singer, rows in by_singer.items()}
    pitches = {singer: np.median([p for _, p in rows]) for singer, rows in by_singer.items()}
    chains = [
        _chain(recording, observations - means[recording.singer])
        for recording, (_, observations, _) in zip(recordings, analyses, strict=True)
    ]
    return [
        Speech(recording, path, tuple(_spoken(recording, lengths)), pitches[recording.singer])
        for recording, (path, _, _), lengths in zip(
            recordings, analyses, align(chains), strict=True
        )
    ]


def _analyse(folder: Path, recording: Recording) -> tuple[Path, np.ndarray, float]:
    path = folder / f"{recording.audio.stem}.npz"
    if not path.exists():
        frames = analyse(read_audio(recording.audio, SPEECH_SETTINGS.rate), SPEECH_SETTINGS)
        with whole_file(path) as draft:
            np.savez(draft, features=frames.features, hertz=frames.hertz)
    with np.load(path) as stored:
        features, hertz = stored["features"], stored["hertz"]
    pitch = to_midi(np.median(hertz[features[:, world.VOICING] > 0]))
    return path, _observations(features), float(pitch)


def _observations(features: np.ndarray) -> np.ndarray:
    """Log power and cepstra, with their first and second differences."""
    cepstra = scipy.fft.dct(features[:, world.ENVELOPE], norm="ortho")[:, :CEPSTRA]
    still = np.column_stack([world.log_power(features, SPEECH_SETTINGS), cepstra])
    moving = np.gradient(still, axis=0)
    return np.hstack([still, moving, np.gradient(moving, axis=0)]).astype(np.float32)


def _chain(recording: Recording, observations: np.ndarray) -> Chain:
    units: list[Hashable] = [SILENCE]
    for word in recording.words:
        units += [unit for syllable in word for unit in _units(syllable)] + [SILENCE]
    optional = [unit == SILENCE and 0 < at < len(units) - 1 for at, unit in enumerate(units)]
    # The first guess spreads the phones evenly over the audible frames.
    audible = observations[:, 0] > observations[:, 0].max() - AUDIBLE_RANGE
    phones = np.flatnonzero([unit != SILENCE for unit in units])
    progress = np.cumsum(audible) / (audible.sum() + 1)
    guess = phones[(progress * len(phones)).astype(int)]
    first, *_, last = np.flatnonzero(audible)
    guess[:first], guess[last + 1 :] = 0, len(units) - 1
    return Chain(recording.name, observations, units, optional, guess)


def _units(syllable: Syllable) -> Iterator[Hashable]:
    """One CMU phone stands for several sounds, which its place in the syllable tells apart."""
    phones = syllable.phones
    for at, phone in enumerate(phones):
        if at == syllable.nucleus:  # The IY of "zhui" is not that of "ji".
            variant = phones[at - 1] if at and phones[at - 1] in VOWELS else "nucleus"
        elif at > syllable.nucleus:
            variant = "closing"
        else:  # The JH of "ji" is not that of "zhi".
            palatal = phone in ("JH", "CH", "SH") and phones[at + 1] in ("IY", "UH")
            variant = "palatal" if palatal and syllable.language == "zh" else "opening"
        yield syllable.language, phone, variant


def _spoken(recording: Recording, lengths: np.ndarray) -> Iterator[SpokenSyllable]:
    edges, at = np.cumsum(lengths).tolist(), 0
    for word in recording.words:
        for syllable in word:
            yield SpokenSyllable(syllable, tuple(edges[at : at + len(syllable.phones) + 1]))
            at += len(syllable.phones)
        at += 1  # The optional pause.
