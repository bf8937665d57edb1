"""Sing one phrase: timing, pitch, features, sound."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from espnet_bisinger.audio import mel, world
from espnet_bisinger.audio.synthesis import synthesize
from espnet_bisinger.lyrics.phones import CONSONANTS, VOICELESS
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
    encoding = model.encode(beats, singer)
    edges = fit(beats, encoding.seconds, audio.frame_rate)
    lengths = np.diff(edges)
    hertz = pitch_contour(beats, np.arange(edges[0], edges[-1]) / audio.frame_rate, rng)
    features = model.generate(encoding, lengths, hertz, sampler, rng)

    phones = [phone for beat in beats for phone in beat.phones]
    silent = np.repeat([phone == SILENCE for phone in phones], lengths)
    if audio.features == "mel":
        voiceless = np.repeat([phone in VOICELESS for phone in phones], lengths)
        features = mel.to_world(features, hertz, ~(silent | voiceless), audio)
    vowel = ~(silent | np.repeat([phone in CONSONANTS for phone in phones], lengths))
    voicing = np.interp(features[:, world.VOICING], VOICING_RAMP, (0, 1))
    features[:, world.VOICING] = np.maximum(voicing, vowel)

    samples = synthesize(features, hertz, audio, rng)
    # A voice trained on real recordings has the room's noise in its rests.
    fade = np.linspace(0, 1, round(FADE_SECONDS * audio.rate), dtype=np.float32)
    samples[: len(fade)] *= fade
    samples[-len(fade) :] *= fade[::-1]
    return SungPhrase(edges, np.where(silent, np.nan, hertz), samples)
