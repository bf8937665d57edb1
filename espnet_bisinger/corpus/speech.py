"""Analyse recordings and find their phones."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import scipy.fft

from espnet_bisinger.audio import world
from espnet_bisinger.audio.analysis import Frames, analyse
from espnet_bisinger.audio.files import read_audio
from espnet_bisinger.audio.pitch import to_midi
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.corpus.aligner import Aligner, Chain, train_aligner
from espnet_bisinger.corpus.utterance import Recording
from espnet_bisinger.files import whole_file
from espnet_bisinger.lyrics.phones import VOICELESS, VOWELS, Syllable
from espnet_bisinger.parallel import parallel_map
from espnet_bisinger.voice.beats import SILENCE

SPEECH_SETTINGS = AudioSettings()
CEPSTRA = 14
AUDIBLE_RANGE = np.log(1e4)
"""Frames this far below the loudest are first taken for silence."""
SUNG_NUCLEUS_SHARE = 4
"""A sung vowel is first taken to be this many times as long as another phone."""
TRAINING_SECONDS = 35 * 60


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


@dataclass(frozen=True)
class Analysed:
    """A recording's file of features. `centre` and `pitch` are averages over its singer."""

    recording: Recording
    features: Path
    frames: int
    centre: np.ndarray
    pitch: float


def align_speech(recordings: Sequence[Recording], folder: Path, jobs: int) -> list[Speech]:
    """Features are kept in `folder` under the audio's stem, which must change when it does."""
    summaries = parallel_map(partial(analyse_recording, folder), recordings, jobs, "Analysing")
    analysed = by_singer(list(summaries))
    return [
        Speech(each.recording, each.features, syllables, each.pitch)
        for each, syllables in zip(analysed, find_phones(analysed, jobs), strict=True)
    ]


def analyse_recording(folder: Path, recording: Recording) -> Analysed:
    path = folder / f"{recording.audio.stem}.npz"
    if not path.exists():
        samples = read_audio(recording.audio, SPEECH_SETTINGS.rate)
        save_frames(path, analyse(samples, SPEECH_SETTINGS))
    frames = load_frames(path)
    pitch = to_midi(np.median(frames.hertz[frames.features[:, world.VOICING] > 0]))
    centre = _observations(frames.features).mean(axis=0)
    return Analysed(recording, path, len(frames.hertz), centre, float(pitch))


def by_singer(analysed: Sequence[Analysed]) -> list[Analysed]:
    """Replace each recording's own averages by its singer's, speech and singing apart."""
    groups = defaultdict(list)
    for each in analysed:
        groups[each.recording.singer, each.recording.sung].append(each)
    centres = {key: np.mean([a.centre for a in group], axis=0) for key, group in groups.items()}
    pitches = {key: float(np.median([a.pitch for a in group])) for key, group in groups.items()}
    keys = ((each.recording.singer, each.recording.sung) for each in analysed)
    return [
        replace(each, centre=centres[key], pitch=pitches[key])
        for each, key in zip(analysed, keys, strict=True)
    ]


def find_phones(analysed: Sequence[Analysed], jobs: int) -> list[tuple[SpokenSyllable, ...]]:
    """Train on an even sample of bounded length, then align everything in the workers."""
    share = TRAINING_SECONDS * SPEECH_SETTINGS.frame_rate / sum(each.frames for each in analysed)
    count = math.ceil(min(share, 1) * len(analysed))
    sample = [analysed[at * len(analysed) // count] for at in range(count)]
    chains = [_chain(each) for each in sample]
    if any(each.recording.sung for each in sample):
        chains = _guessed_by_class(chains)
    aligner = train_aligner(chains)
    return list(parallel_map(partial(_align, aligner), analysed, jobs, "Aligning"))


def save_frames(path: Path, frames: Frames) -> None:
    with whole_file(path) as draft:
        np.savez(draft, features=frames.features, hertz=frames.hertz)


def load_frames(path: Path) -> Frames:
    with np.load(path) as stored:
        return Frames(**stored)


def _guessed_by_class(chains: Sequence[Chain]) -> list[Chain]:
    """Singing is too uneven for a flat start, but a few broad classes of sound find their way."""
    broad = [replace(chain, units=list(map(_broad_class, chain.units))) for chain in chains]
    lengths = map(train_aligner(broad).lengths, broad)
    return [
        replace(chain, first_guess=np.arange(len(own)).repeat(own))
        for chain, own in zip(chains, lengths, strict=True)
    ]


def _broad_class(unit: Hashable) -> Hashable:
    if not isinstance(unit, tuple):
        return unit
    _, phone, _ = unit
    return phone in VOWELS, phone in VOICELESS


def _align(aligner: Aligner, analysed: Analysed) -> tuple[SpokenSyllable, ...]:
    return tuple(_spoken(analysed.recording, aligner.lengths(_chain(analysed))))


def _observations(features: np.ndarray) -> np.ndarray:
    cepstra = scipy.fft.dct(features[:, world.ENVELOPE], norm="ortho")[:, :CEPSTRA]
    return with_differences(np.column_stack([world.log_power(features, SPEECH_SETTINGS), cepstra]))


def with_differences(still: np.ndarray) -> np.ndarray:
    """Each frame's values, with their first and second differences."""
    moving = np.gradient(still, axis=0)
    return np.hstack([still, moving, np.gradient(moving, axis=0)]).astype(np.float32)


def _chain(analysed: Analysed) -> Chain:
    recording = analysed.recording
    observations = _observations(load_frames(analysed.features).features) - analysed.centre
    words = [[unit for each in word for unit in _units(each)] for word in recording.words]
    shares = np.array(
        [
            SUNG_NUCLEUS_SHARE if recording.sung and at == syllable.nucleus else 1
            for word in recording.words
            for syllable in word
            for at in range(len(syllable.phones))
        ]
    )
    chain = chain_of_words(recording.name, observations, observations[:, 0], words, shares)
    if not recording.labels:
        return chain
    phones, windows = np.flatnonzero([unit != SILENCE for unit in chain.units]), chain.windows
    guess, windows[phones] = _from_labels(recording, phones, shares, len(observations))
    return replace(chain, first_guess=guess, windows=windows)


def chain_of_words(
    name: str,
    observations: np.ndarray,
    power: np.ndarray,
    words: Sequence[Sequence[Hashable]],
    shares: np.ndarray,
) -> Chain:
    """Silence opens and closes the words' units, and may come between any two words."""
    units = [SILENCE, *(unit for word in words for unit in (*word, SILENCE))]
    optional = [unit == SILENCE and 0 < at < len(units) - 1 for at, unit in enumerate(units)]
    phones = np.flatnonzero([unit != SILENCE for unit in units])
    guess, anywhere = _guess_from_loudness(power, phones, shares), [0.0, np.inf]
    return Chain(name, observations, units, optional, guess, np.tile(anywhere, (len(units), 1)))


def _guess_from_loudness(power: np.ndarray, phones: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """Each frame's unit, with the phones spread over the audible frames by their shares."""
    audible = power > power.max() - AUDIBLE_RANGE
    progress = np.cumsum(audible) / (audible.sum() + 1)
    guess = phones.repeat(shares)[(progress * shares.sum()).astype(int)]
    first, last = np.flatnonzero(audible)[[0, -1]]
    guess[:first], guess[last + 1 :] = 0, phones[-1] + 1
    return guess


def _from_labels(
    recording: Recording, phones: np.ndarray, shares: np.ndarray, frames: int
) -> tuple[np.ndarray, np.ndarray]:
    """Each frame's unit, with the phones spread over their segments, and each phone's window."""
    starts, windows = np.zeros(phones[-1] + 2), np.zeros((len(phones), 2))
    at = 0
    for segment in (segment for label in recording.labels for segment in label.segments):
        own, (start, *_, end) = slice(at, at + segment.phones), segment.times
        ends = start + (end - start) * np.cumsum(shares[own]) / shares[own].sum()
        starts[phones[own] + 1] = ends  # A pause starts where the phone before it ends.
        starts[phones[at]] = start
        windows[own] = start - recording.slack, end + recording.slack
        at += segment.phones
    times = (np.arange(frames) + 0.5) / SPEECH_SETTINGS.frame_rate
    guess = np.searchsorted(np.maximum.accumulate(starts), times, "right") - 1
    return guess, np.rint(windows * SPEECH_SETTINGS.frame_rate)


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
