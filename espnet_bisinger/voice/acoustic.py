"""Run a packed voice's networks: from beats to phone lengths, and on to features."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from espnet_bisinger.voice.beats import Beat
from espnet_bisinger.voice.manifest import NETWORKS, Manifest
from espnet_bisinger.voice.model import Singer
from espnet_bisinger.voice.network import Network
from espnet_bisinger.voice.places import frame_places
from espnet_bisinger.voice.sampler import Sampler
from espnet_bisinger.voice.tokens import STYLES

PHONE_WINDOW = (80, 16)
FRAME_WINDOW = (1200, 96)
"""The most steps that a network is given at once, and how many two windows share."""


@dataclass(frozen=True)
class Encoding:
    """One row for each phone. `seconds` is the length that it would like to have."""

    phones: np.ndarray
    slurs: np.ndarray
    hidden: np.ndarray
    seconds: np.ndarray


class AcousticModel:
    def __init__(self, folder: Path) -> None:
        self.manifest = Manifest.read(folder)
        self._encoder: Callable[..., list[np.ndarray]]
        self._encoder, self._decoder, self._denoiser = (
            Network(folder / f"{name}.onnx") for name in NETWORKS
        )

    def encode(self, beats: Sequence[Beat], singer: Singer) -> Encoding:
        manifest = self.manifest
        owners = [beat for beat in beats for _ in beat.phones]
        streams = (
            np.array([manifest.tokens.index(phone) for beat in beats for phone in beat.phones]),
            np.array([beat.midi for beat in owners]),
            np.array([beat.end - beat.start for beat in owners], np.float32),
            np.array([beat.slur for beat in owners], np.int64),
            np.array([manifest.languages.index(beat.language) for beat in owners]),
        )
        speaker = np.array([manifest.singers.index(singer), STYLES.index(singer.style)])

        def run(window: slice) -> np.ndarray:
            return np.column_stack(self._encoder(*(each[window] for each in streams), speaker))

        encoded = _in_windows(run, len(owners), *PHONE_WINDOW)
        seconds = np.expm1(encoded[:, -1]).clip(min=1) / manifest.audio.frame_rate
        return Encoding(streams[0], streams[3], encoded[:, :-1], seconds)

    def generate(
        self,
        encoding: Encoding,
        lengths: np.ndarray,
        hertz: np.ndarray,
        sampler: Sampler,
        rng: np.random.Generator,
    ) -> np.ndarray:
        """(frames, width) features for phones of `lengths` frames."""
        manifest = self.manifest
        index, places = frame_places(
            encoding.phones, encoding.slurs, lengths, manifest.audio.frame_rate
        )
        mean, deviation = np.array([manifest.mean, manifest.deviation], np.float32)

        def run(window: slice) -> np.ndarray:
            hidden = encoding.hidden[index[window]]
            noise = rng.standard_normal((len(hidden), len(mean)), np.float32)
            features = self._sample(sampler, hidden, places[window], hertz[window], noise)
            return features * deviation + mean

        return _in_windows(run, len(index), *FRAME_WINDOW)

    def _sample(self, sampler: Sampler, *streams: np.ndarray) -> np.ndarray:
        """Normalised features, from the decoder's inputs and then noise."""
        aux, condition = self._decoder(*streams[:-1])

        def denoise(noisy: np.ndarray, sigma: float) -> np.ndarray:
            return self._denoiser(noisy, np.full((1, 1), sigma, np.float32), aux, condition)[0]

        return sampler.sample(denoise, aux, streams[-1])


def _in_windows(
    run: Callable[[slice], np.ndarray], count: int, size: int, overlap: int
) -> np.ndarray:
    """Keep time linear and inputs as short as in training, however long the phrase is."""
    first = run(slice(0, size))
    rows = np.empty((count, first.shape[1]), np.float32)
    rows[:size] = first
    # Each window is least sure at its edge, so the fade keeps to the middle of the overlap.
    fade = np.linspace(-0.5, 1.5, overlap).clip(0, 1)[:, None]
    for start in range(size - overlap, count - overlap, size - overlap):
        window = run(slice(start, start + size))
        window[:overlap] = fade * window[:overlap] + (1 - fade) * rows[start : start + overlap]
        rows[start : start + size] = window
    return rows
