"""Sing one phrase: timing, pitch, features, sound."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

import numpy as np

from espnet_bisinger.audio import mel, world
from espnet_bisinger.audio.synthesis import synthesize
from espnet_bisinger.lyrics.phones import VOICELESS, VOWELS
from espnet_bisinger.voice.acoustic import AcousticModel
from espnet_bisinger.voice.beats import SILENCE, Beat
from espnet_bisinger.voice.contour import pitch_contour
from espnet_bisinger.voice.manifest import Singer
from espnet_bisinger.voice.sampler import Sampler
from espnet_bisinger.voice.timing import fit

VOICING_RAMP = (0.3, 0.7)
"""A network is unsure of voicing near its edges, and half pulses with half noise sound hoarse."""
FADE_SECONDS = 0.05


@dataclass(frozen=True)
class SungPhrase:
    """`edges` are the phones' frames from the score's time 0, which the first may precede.

    `hertz` is NaN in rests.
    """

    edges: np.ndarray
    hertz: np.ndarray
    samples: np.ndarray


def render(
    model: AcousticModel,
    beats: Sequence[Beat],
    singer: Singer,
    sampler: Sampler,
    rng: np.random.Generator,
) -> SungPhrase:
    audio = model.manifest.audio
    edges, hertz, features = predict(model, beats, singer, sampler, rng)
    samples = synthesize(features, hertz, audio, rng)
    # A voice trained on real recordings has the room's noise in its rests.
    fade = np.linspace(0, 1, round(FADE_SECONDS * audio.rate), dtype=np.float32)
    samples[: len(fade)] *= fade
    samples[-len(fade) :] *= fade[::-1]
    return SungPhrase(edges, np.where(_frames_of({SILENCE}, beats, edges), np.nan, hertz), samples)


def predict(
    model: AcousticModel,
    beats: Sequence[Beat],
    singer: Singer,
    sampler: Sampler,
    rng: np.random.Generator,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The phones' frame edges, and each frame's hertz and WORLD features."""
    audio = model.manifest.audio
    encoding = model.encode(beats, singer)
    edges = fit(beats, encoding.seconds, audio.frame_rate)
    hertz = pitch_contour(beats, np.arange(edges[0], edges[-1]) / audio.frame_rate, rng)
    features = model.generate(encoding, np.diff(edges), hertz, sampler, rng)
    if audio.features == "mel":
        voiced = ~_frames_of(VOICELESS | {SILENCE}, beats, edges)
        features = mel.to_world(features, hertz, voiced, audio)
    voicing = np.interp(features[:, world.VOICING], VOICING_RAMP, (0, 1))
    features[:, world.VOICING] = np.maximum(voicing, _frames_of(VOWELS, beats, edges))
    return edges, hertz, features


def _frames_of(wanted: Container[str], beats: Sequence[Beat], edges: np.ndarray) -> np.ndarray:
    return np.repeat([phone in wanted for beat in beats for phone in beat.phones], np.diff(edges))
