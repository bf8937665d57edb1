"""Sing one phrase with a packed BiSinger: timing, pitch, features, sound."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from espnet_bisinger.audio import world
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.lyrics.phones import VOWELS
from espnet_bisinger.voice.acoustic import AcousticModel
from espnet_bisinger.voice.beats import UNVOICED, Beat, frames_of
from espnet_bisinger.voice.contour import pitch_contour
from espnet_bisinger.voice.dynamics import at_levels
from espnet_bisinger.voice.model import Singer, SungPhrase
from espnet_bisinger.voice.phrasing import phrasing
from espnet_bisinger.voice.sampler import Sampler
from espnet_bisinger.voice.timing import fit
from espnet_bisinger.voice.vocoder import load_vocoder

VOICING_RAMP = (0.3, 0.7)
"""A network is unsure of voicing near its edges, and half pulses with half noise sound hoarse."""


@dataclass(frozen=True)
class Prediction:
    """The phones' frame edges, and for each frame what a vocoder takes."""

    edges: np.ndarray
    features: np.ndarray
    hertz: np.ndarray
    voiced: np.ndarray


class PackedBiSinger:
    def __init__(self, folder: Path, acoustic: AcousticModel | None = None) -> None:
        self._acoustic = acoustic or AcousticModel(folder)
        self.manifest = self._acoustic.manifest
        trained = self.manifest.vocoder != "builtin"
        self.vocoder = load_vocoder(folder if trained else None, self.manifest.audio)

    def render(
        self,
        beats: Sequence[Beat],
        singer: Singer,
        sampler: Sampler | None,
        rng: np.random.Generator,
    ) -> SungPhrase:
        made = self.predict(beats, singer, sampler or self.manifest.sampler, rng)
        samples = self.vocoder(made.features, made.hertz, made.voiced, rng)
        if singer.style != "singing":
            audio = self.manifest.audio
            times = np.arange(made.edges[0], made.edges[-1]) / audio.frame_rate
            decibels = phrasing(beats, times, made.hertz, rng)
            samples = at_levels(samples, decibels, audio.hop, audio.rate)
        return SungPhrase(made.edges, made.hertz, samples)

    def predict(
        self, beats: Sequence[Beat], singer: Singer, sampler: Sampler, rng: np.random.Generator
    ) -> Prediction:
        audio = self.manifest.audio
        encoding = self._acoustic.encode(beats, singer)
        edges = fit(beats, encoding.seconds, audio.frame_rate)
        hertz = pitch_contour(beats, np.arange(edges[0], edges[-1]) / audio.frame_rate, rng)
        features = self._acoustic.generate(encoding, np.diff(edges), hertz, sampler, rng)
        return voiced_prediction(beats, edges, features, hertz, audio)


def voiced_prediction(
    beats: Sequence[Beat],
    edges: np.ndarray,
    features: np.ndarray,
    hertz: np.ndarray,
    audio: AudioSettings,
) -> Prediction:
    """Decide which frames are voiced. A vowel always is."""
    if audio.features == "world":
        voicing = np.interp(features[:, world.VOICING], VOICING_RAMP, (0, 1))
        features[:, world.VOICING] = np.maximum(voicing, frames_of(VOWELS, beats, edges))
    return Prediction(edges, features, hertz, ~frames_of(UNVOICED, beats, edges))
