"""From a model's features and pitch to samples."""

from pathlib import Path
from typing import Protocol

import numpy as np

from espnet_bisinger.audio import mel
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.audio.synthesis import synthesize


class Vocoder(Protocol):
    def __call__(
        self, features: np.ndarray, hertz: np.ndarray, voiced: np.ndarray, rng: np.random.Generator
    ) -> np.ndarray:
        """A hop of samples for each frame. `hertz` is carried on where `voiced` is false."""


def load_vocoder(folder: Path | None, audio: AudioSettings) -> Vocoder:
    """The trained vocoder in `folder`, or with none the built-in filter."""

    def builtin(
        features: np.ndarray, hertz: np.ndarray, voiced: np.ndarray, rng: np.random.Generator
    ) -> np.ndarray:
        if audio.features == "mel":
            features = mel.to_world(features, hertz, voiced, audio)
        return synthesize(features, hertz, audio, rng)

    return builtin
