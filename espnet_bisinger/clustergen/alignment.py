"""Label spoken sentences with the states of the project's aligner."""

from collections.abc import Mapping, Sequence

import numpy as np

from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.clustergen.frames import CEPSTRA
from espnet_bisinger.clustergen.model import Labelled
from espnet_bisinger.clustergen.prosody import spoken_phones
from espnet_bisinger.corpus import speech
from espnet_bisinger.corpus.aligner import Chain, train_aligner
from espnet_bisinger.lyrics.indonesian_speech import SpokenWord
from espnet_bisinger.voice.beats import SILENCE

Sentence = tuple[Sequence[SpokenWord], np.ndarray]
"""Words, and their frames."""


def align_states(sentences: Mapping[str, Sentence], audio: AudioSettings) -> dict[str, np.ndarray]:
    """The frames in each state of each phone, and of a silence before and after every word."""
    # The aligner keeps its own frame rate, at which no phone can be shorter than 30 ms.
    stride = max(1, round(audio.frame_rate / speech.SPEECH_SETTINGS.frame_rate))
    chains = [_chain(name, words, frames[::stride]) for name, (words, frames) in sentences.items()]
    aligner, labels = train_aligner(chains), {}
    for chain in chains:
        lengths = labels[chain.name] = stride * aligner.state_lengths(chain)
        lengths[-1, -1] -= lengths.sum() - len(sentences[chain.name][1])
    return labels


def labelled(words: Sequence[SpokenWord], frames: np.ndarray, lengths: np.ndarray) -> Labelled:
    """The phrases are those that the speaker made, whatever the punctuation."""
    heard = lengths.any(axis=1)
    pauses = heard[np.array(_units(words)) == SILENCE][1:].tolist()
    return Labelled(spoken_phones(words, pauses), lengths[heard], frames)


def _units(words: Sequence[SpokenWord]) -> list[str]:
    units = [SILENCE]
    for word in words:
        units += [phone for syllable in word.syllables for phone in syllable.phones] + [SILENCE]
    return units


def _chain(name: str, words: Sequence[SpokenWord], frames: np.ndarray) -> Chain:
    cepstra = frames[:, CEPSTRA][:, : speech.CEPSTRA + 1]
    units = _units(words)
    phones = np.flatnonzero(np.array(units) != SILENCE)
    optional = [unit == SILENCE and 0 < at < len(units) - 1 for at, unit in enumerate(units)]
    guess = speech.guess_from_loudness(2 * cepstra[:, 0], phones, np.ones_like(phones))
    anywhere = np.tile([0.0, np.inf], (len(units), 1))
    return Chain(name, speech.with_differences(cepstra), units, optional, guess, anywhere)
