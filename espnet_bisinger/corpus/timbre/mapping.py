"""Carry WORLD frames from one voice to another, by way of frames with the same content.

Each frame is looked up among the source singer's frames and among the target's. The result is
the target's usual spectrum for that sound and pitch, plus whatever set the frame apart from the
source singer's usual one. That remainder carries the sounds that the target never sang.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d

from espnet_bisinger.audio import world
from espnet_bisinger.corpus.speech import SPEECH_SETTINGS
from espnet_bisinger.corpus.timbre import encoder

STEP = round(SPEECH_SETTINGS.frame_rate / encoder.FRAME_RATE)
AUDIBLE_RANGE = 9.0
"""In log power below an utterance's loudest frame: about 40 dB."""
PROFILE_FRAMES = 6000
NEIGHBOUR_SHARE = 0.12
"""A share, so that both singers' spectra are blurred alike and the remainder restores what the
blur took. A large one, because a few wrongly matched vowels garble the word."""
SMOOTHING_FRAMES = 4
OCTAVE_WEIGHT = 0.5
VOICING_WEIGHT = 0.5
"""Distances beside that of content, which has length 1."""
QUERY_BLOCK = 64
FORMANT_RATIOS = np.exp(np.linspace(-0.3, 0.3, 25))
FORMANT_BANDS = slice(6, 48)
"""From 220 Hz to 5.4 kHz."""
RATIO_STRIDE = RATIO_NEIGHBOURS = 4


@dataclass(frozen=True)
class Heard:
    """An utterance's WORLD frames, and (frames, width) `content` for every `STEP`th of them."""

    features: np.ndarray
    hertz: np.ndarray
    content: np.ndarray


@dataclass(frozen=True)
class Profile:
    """A singer's frames to look up. `mean` and `spread` take the singer out of content."""

    mean: np.ndarray
    spread: np.ndarray
    keys: np.ndarray
    shapes: np.ndarray


def learn_profile(material: Sequence[Heard]) -> Profile:
    audible = np.flatnonzero(np.concatenate([_audible(each.features) for each in material]))
    kept = audible[:: -(-len(audible) // PROFILE_FRAMES)]
    features = np.concatenate([each.features[::STEP] for each in material])[kept]
    hertz = np.concatenate([each.hertz[::STEP] for each in material])[kept]
    content = np.concatenate([each.content for each in material])[kept].astype(np.float32)
    mean, spread = content.mean(axis=0), content.std(axis=0) + 1e-6  # A value may never vary.
    return Profile(
        mean, spread, _keys((content - mean) / spread, hertz, features), _shape(features)
    )


def formant_ratio(singer: Profile, target: Profile) -> float:
    """The stretch of the frequency axis under which the singers' spectra vary most alike."""
    voiced = np.flatnonzero(singer.keys[:, -1] > 0)[::RATIO_STRIDE]
    own = singer.shapes[voiced]
    matched = _look_up(target, singer.keys[voiced], RATIO_NEIGHBOURS)
    own, matched = own - own.mean(axis=0), (matched - matched.mean(axis=0))[:, FORMANT_BANDS]

    def likeness(ratio: float) -> float:
        warped = (own @ _warp(ratio))[:, FORMANT_BANDS]
        return float(np.vdot(warped, matched) / (np.linalg.norm(warped) + 1e-9))

    return float(max(FORMANT_RATIOS, key=likeness))


def remainder(heard: Heard, singer: Profile) -> np.ndarray:
    """How each frame differs from the singer's usual one. It serves for every target."""
    return _shape(heard.features) - _usual_shapes(heard, singer, singer, heard.hertz)


def convert_features(
    heard: Heard,
    detail: np.ndarray,
    singer: Profile,
    target: Profile,
    ratio: float,
    hertz: np.ndarray,
) -> np.ndarray:
    """The target's features at `hertz`, with the source's `remainder`, loudness and voicing."""
    features = heard.features.copy()
    features[:, : world.VOICING] = _usual_shapes(heard, singer, target, hertz)
    features[:, : world.VOICING] += detail @ _warp(ratio)
    features[:, world.ENVELOPE] += _level(heard.features) - _level(features)
    features[:, world.ENVELOPE] = features[:, world.ENVELOPE].clip(min=np.log(world.POWER_FLOOR))
    features[:, world.APERIODICITY] = features[:, world.APERIODICITY].clip(max=0)
    return features


def _usual_shapes(heard: Heard, singer: Profile, among: Profile, hertz: np.ndarray) -> np.ndarray:
    content = (heard.content - singer.mean) / singer.spread
    keys = _keys(content, hertz[::STEP], heard.features[::STEP])
    shapes = _look_up(among, keys, math.ceil(NEIGHBOUR_SHARE * len(among.keys)))
    every_frame = np.repeat(shapes, STEP, axis=0)[: len(hertz)]
    return gaussian_filter1d(every_frame, SMOOTHING_FRAMES, axis=0)


def _keys(content: np.ndarray, hertz: np.ndarray, features: np.ndarray) -> np.ndarray:
    direction = content / (np.linalg.norm(content, axis=1, keepdims=True) + 1e-9)
    pitch, voicing = OCTAVE_WEIGHT * np.log2(hertz), VOICING_WEIGHT * features[:, world.VOICING]
    return np.column_stack([direction, pitch, voicing]).astype(np.float32)


def _look_up(profile: Profile, keys: np.ndarray, neighbours: int) -> np.ndarray:
    """The mean shape of each key's nearest frames."""
    count, lengths = min(neighbours, len(profile.keys)), (profile.keys**2).sum(axis=1)
    shapes = []
    for start in range(0, len(keys), QUERY_BLOCK):
        distances = lengths - 2 * keys[start : start + QUERY_BLOCK] @ profile.keys.T
        nearest = np.argpartition(distances, count - 1, axis=1)[:, :count]
        shapes.append(profile.shapes[nearest].mean(axis=1))
    return np.concatenate(shapes)


def _warp(ratio: float) -> np.ndarray:
    """The matrix that moves a shape's formants up by `ratio`, and leaves its aperiodicity."""
    bands = world.band_hertz(SPEECH_SETTINGS)
    matrix = np.eye(SPEECH_SETTINGS.width - 1, dtype=np.float32)
    matrix[: len(bands), : len(bands)] = world.interpolation(bands, bands / ratio)
    return matrix


def _audible(features: np.ndarray) -> np.ndarray:
    power = world.log_power(features[::STEP], SPEECH_SETTINGS)
    return power > power.max() - AUDIBLE_RANGE


def _shape(features: np.ndarray) -> np.ndarray:
    """The envelope at unit power, and aperiodicity."""
    envelope = features[:, world.ENVELOPE] - _level(features)
    return np.hstack([envelope, features[:, world.APERIODICITY]]).astype(np.float32)


def _level(features: np.ndarray) -> np.ndarray:
    return world.log_power(features, SPEECH_SETTINGS)[:, None]
