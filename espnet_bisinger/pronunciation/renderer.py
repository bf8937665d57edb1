"""Turn `Speech` into sound. The renderer is given no text, tag or accent, and makes no pitch."""

from pathlib import Path

import numpy as np

from espnet_bisinger.audio import world
from espnet_bisinger.audio.synthesis import synthesize
from espnet_bisinger.pronunciation.speech import AUDIO, LENGTH, USUAL_FRAMES, Speech, to_pitch
from espnet_bisinger.voice.network import Network

RENDERER = "renderer.onnx"
PLACE_WIDTH = 4
LONGEST_EDGE = 8
"""Frames of silence before and after a sentence."""


def renderer_inputs(speech: Speech) -> tuple[np.ndarray, ...]:
    """The phones and their prosody; then each frame's phone, and its place and pitch there."""
    lengths = speech.lengths
    owners = np.repeat(np.arange(len(lengths)), lengths)
    age = np.arange(len(owners)) - (np.cumsum(lengths) - lengths)[owners] + 0.5
    left = lengths[owners] - age
    places = [age / lengths[owners], np.exp(-age / 3), np.exp(-left / 3), to_pitch(speech.hertz)]
    return speech.phones, speech.prosody, owners, np.stack(places, axis=1, dtype=np.float32)


class Renderer:
    def __init__(self, folder: Path) -> None:
        self._network = Network(folder / RENDERER)

    def __call__(self, speech: Speech, seed: int = 0) -> np.ndarray:
        prosody = speech.prosody.copy()
        edge = np.log(LONGEST_EDGE / USUAL_FRAMES)
        prosody[[0, -1], LENGTH] = np.minimum(prosody[[0, -1], LENGTH], edge)
        speech = Speech(speech.phones, prosody)
        (features,) = self._network(*renderer_inputs(speech))
        features[:, world.VOICING] = features[:, world.VOICING] > 0.5
        return synthesize(features, speech.hertz, AUDIO, np.random.default_rng(seed)).clip(-1, 1)
