"""From a model's features and pitch to samples."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Protocol

import numpy as np

from espnet_bisinger.audio import mel
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.audio.synthesis import Pulses, synthesize
from espnet_bisinger.errors import InputError
from espnet_bisinger.voice.network import Network

VOCODER = "vocoder.onnx"
BLOCK_FRAMES = 512
CONTEXT_FRAMES = 32
"""More than a generator hears on either side, so that blocks join exactly."""


class Vocoder(Protocol):
    def __call__(
        self, features: np.ndarray, hertz: np.ndarray, voiced: np.ndarray, rng: np.random.Generator
    ) -> np.ndarray:
        """A hop of samples for each frame. `hertz` is carried on where `voiced` is false."""


def load_vocoder(folder: Path | None, audio: AudioSettings) -> Vocoder:
    """The trained vocoder in `folder`, or with none the built-in filter."""
    return TrainedVocoder(folder / VOCODER, audio) if folder else _Builtin(audio)


def check_features(vocoder: Path, trained_on: AudioSettings, given: AudioSettings) -> None:
    takes, has = _spelled_out(trained_on), _spelled_out(given)
    if differing := [name for name in takes if name in has and takes[name] != has[name]]:
        pairs = (f"{name} is {takes[name]}, but the model's is {has[name]}" for name in differing)
        raise InputError(f"{vocoder}: the vocoder's {'; its '.join(pairs)}")


def _spelled_out(audio: AudioSettings) -> dict[str, Any]:
    filters = asdict(mel.MelFilters.of(audio)) if audio.features == "mel" else {}
    return {name: value for name, value in asdict(audio).items() if value is not None} | filters


@dataclass(frozen=True)
class _Builtin:
    audio: AudioSettings

    def __call__(
        self, features: np.ndarray, hertz: np.ndarray, voiced: np.ndarray, rng: np.random.Generator
    ) -> np.ndarray:
        if self.audio.features == "mel":
            features = mel.to_world(features, hertz, voiced, self.audio)
        return synthesize(features, hertz, self.audio, rng)


class TrainedVocoder:
    """It hears from the features where they are voiced."""

    def __init__(self, path: Path, audio: AudioSettings) -> None:
        network, self._audio = Network(path), audio
        self.network: Callable[..., list[np.ndarray]] = network
        try:
            trained_on = AudioSettings(**json.loads(network.metadata["audio"]))
        except (KeyError, TypeError, ValueError) as error:
            raise InputError(f"{path}: not a vocoder, as it names no audio settings") from error
        check_features(path, trained_on, audio)

    def __call__(
        self, features: np.ndarray, hertz: np.ndarray, voiced: np.ndarray, rng: np.random.Generator
    ) -> np.ndarray:
        hop, count, pulses = self._audio.hop, len(features), Pulses(hertz, self._audio)
        noise = rng.standard_normal(count * hop, np.float32)
        samples = np.empty_like(noise)
        for start in range(0, count, BLOCK_FRAMES):
            first = max(start - CONTEXT_FRAMES, 0)
            last = min(start + BLOCK_FRAMES + CONTEXT_FRAMES, count)
            frames = (np.asarray(each[first:last], np.float32) for each in (features, hertz))
            sources = pulses.samples(first, last), noise[first * hop : last * hop]
            block = self.network(*frames, *sources)[0][(start - first) * hop :]
            samples[start * hop : (start + BLOCK_FRAMES) * hop] = block[: BLOCK_FRAMES * hop]
        return samples
