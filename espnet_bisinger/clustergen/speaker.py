"""Speak Indonesian text with a packed voice of trees."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from espnet_bisinger.audio.synthesis import peak_gain
from espnet_bisinger.clustergen import prosody
from espnet_bisinger.clustergen.frames import PITCH
from espnet_bisinger.clustergen.mlsa import vocode
from espnet_bisinger.clustergen.model import TreeModel, whole_frames
from espnet_bisinger.lyrics.indonesian_speech import SpokenWord, spoken_words
from espnet_bisinger.lyrics.registry import Registry

logger = logging.getLogger(__name__)

KIND = "clustergen-speech"
FEWEST_QUESTIONS = 10
"""A voice that heard fewer has not learned their tune, and raises their ends by rule."""
RISE_SECONDS, RISE_SEMITONES = 0.35, 5
GAP_SECONDS = 0.25
FADE_SECONDS = 0.02


class SpeakingTrees:
    def __init__(self, model: TreeModel, questions: int) -> None:
        self._model, self._questions = model, questions
        self.sample_rate = model.audio.rate

    def speak(
        self, text: str, *, source: str = "text", registry: Registry | None = None, seed: int = 0
    ) -> np.ndarray:
        words, outcomes = spoken_words(text, source, registry)
        for outcome in outcomes:
            logger.warning("%s", outcome)
        heard = {phone for word in words for each in word.syllables for phone in each.phones}
        if unlearned := " ".join(sorted(heard.difference(self._model.inventory))):
            logger.warning("%s: the voice never heard %s, and says the nearest", source, unlearned)
        rng, gap = np.random.default_rng(seed), np.zeros(round(GAP_SECONDS * self.sample_rate), "f")
        with threadpool_limits(1, "blas"):  # Threads only slow down products as small as these.
            sounds = [self._sound(sentence, rng) for sentence in prosody.sentences(words)]
        samples = np.concatenate([piece for sound in sounds for piece in (gap, sound)][1:])
        samples *= peak_gain(samples)
        return samples

    def frames(self, sentence: Sequence[SpokenWord]) -> np.ndarray:
        model = self._model
        phones = prosody.spoken_phones(sentence, [bool(word.pause) for word in sentence])
        lengths = whole_frames(model.lengths(phones))
        frames = model.frames(phones, lengths)
        if prosody.mood(sentence) != prosody.STATEMENT and self._questions < FEWEST_QUESTIONS:
            left = (lengths[:-1].sum() - np.arange(len(frames))) / model.audio.frame_rate
            frames[:, PITCH] += np.interp(left, (0, RISE_SECONDS), (RISE_SEMITONES, 0))
        return frames

    def _sound(self, sentence: Sequence[SpokenWord], rng: np.random.Generator) -> np.ndarray:
        samples = vocode(self.frames(sentence), self._model.audio, rng)
        from_start = np.arange(len(samples)) / (FADE_SECONDS * self.sample_rate)
        samples *= np.minimum(from_start, from_start[::-1]).clip(max=1)  # Room noise fades in.
        return samples


def load(folder: Path) -> SpeakingTrees:
    return SpeakingTrees(*TreeModel.read(folder, KIND, prosody.WIDTH, _questions))


def _questions(questions: int) -> int:
    if type(questions) is not int:
        raise ValueError("questions is not a whole number")
    return questions
