"""From audio to `Speech`: each phone's length by forced alignment, and its measured pitch."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np
import scipy.fft

from espnet_bisinger.audio.analysis import bridge, track_pitch
from espnet_bisinger.audio.mel import log_mel
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.corpus.aligner import Aligner, Chain
from espnet_bisinger.corpus.speech import with_differences
from espnet_bisinger.pronunciation.speech import (
    AUDIO,
    PHONES,
    USUAL_FRAMES,
    USUAL_HERTZ,
    Speech,
    pitch_times,
    sounds,
    to_pitch,
)

MEL = AudioSettings("mel", AUDIO.rate, AUDIO.hop, bands=40)
QUIETEST = -4.0
"""In log10 of a mel value. Below it lies only the synthesiser's own noise floor."""
CEPSTRA = 13
PITCH_RANGE = (120.0, 700.0)


@dataclass(frozen=True)
class Observation:
    """`hertz` is 0 where a frame is unvoiced."""

    mel: np.ndarray
    hertz: np.ndarray


def spectra(samples: np.ndarray) -> np.ndarray:
    """(frames, bands), with silence at 0."""
    mel = log_mel(samples.astype(np.float32), MEL)[: len(samples) // MEL.hop]
    return np.maximum(mel - QUIETEST, 0)


def observe(samples: np.ndarray) -> Observation:
    return Observation(spectra(samples), track_pitch(samples.astype(float), AUDIO, PITCH_RANGE))


def chain(mel: np.ndarray, phones: Sequence[str]) -> Chain:
    """A long vowel is one unit, as nothing in the sound marks its middle."""
    units = [sound for sound, _ in groupby(sounds(phones))]
    still = scipy.fft.dct(mel, norm="ortho")[:, :CEPSTRA]
    loud = np.flatnonzero(still[:, 0] >= still[:, 0].max() / 4)
    inner = np.linspace(loud[0], loud[-1], len(units) - 1)
    return Chain(
        name=" ".join(phones),
        features=with_differences(still),
        units=units,
        optional=[False] * len(units),
        first_guess=np.searchsorted(inner, np.arange(len(mel))),
        windows=np.tile([0.0, np.inf], (len(units), 1)),
    )


def measure(aligner: Aligner, observation: Observation, phones: Sequence[str]) -> Speech:
    shares = [len(list(run)) for _, run in groupby(sounds(phones))]
    unit_ends = np.cumsum([0, *aligner.lengths(chain(observation.mel, phones))])
    ends = np.interp(np.arange(len(phones) + 1), np.cumsum([0, *shares]), unit_ends).round()
    lengths = np.maximum(np.diff(ends), 1)
    voiced, frames = observation.hertz > 0, np.arange(len(observation.hertz))
    hertz = bridge(observation.hertz, voiced) if voiced.any() else np.full(len(frames), USUAL_HERTZ)
    pitch = np.interp(pitch_times(lengths), frames, to_pitch(hertz))
    voicing = np.diff(np.cumsum([0, *voiced])[ends.astype(int)]) / lengths
    prosody = np.column_stack([np.log(lengths / USUAL_FRAMES), pitch, voicing])
    return Speech(np.array([PHONES.index(phone) for phone in phones]), prosody.astype(np.float32))


def save_aligner(aligner: Aligner, path: Path) -> None:
    np.savez(path, units=list(map(str, aligner.numbers)), weights=aligner.weights)


def load_aligner(path: Path) -> Aligner:
    stored = np.load(path)
    numbers = {unit: number for number, unit in enumerate(stored["units"].tolist(), 1)}
    return Aligner(numbers, stored["weights"])
