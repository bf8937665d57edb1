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
    pauses = heard[np.cumsum([len(_phones(word)) + 1 for word in words])].tolist()
    return Labelled(spoken_phones(words, pauses), lengths[heard], frames)


def _phones(word: SpokenWord) -> list[str]:
    return [phone for syllable in word.syllables for phone in syllable.phones]


def _chain(name: str, words: Sequence[SpokenWord], frames: np.ndarray) -> Chain:
    cepstra, units = frames[:, CEPSTRA][:, : speech.CEPSTRA + 1], list(map(_phones, words))
    observations, shares = speech.with_differences(cepstra), np.ones(sum(map(len, units)), int)
    return speech.chain_of_words(name, observations, 2 * cepstra[:, 0], units, shares)
