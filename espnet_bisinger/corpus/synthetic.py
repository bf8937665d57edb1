"""Keep features that were made, not analysed, as an utterance with audio."""

import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from espnet_bisinger.audio.analysis import Frames
from espnet_bisinger.audio.files import write_audio
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.audio.synthesis import synthesize
from espnet_bisinger.corpus.speech import SPEECH_SETTINGS, save_frames
from espnet_bisinger.corpus.utterance import Utterance
from espnet_bisinger.voice.beats import Beat


def save_utterance(
    folder: Path,
    name: str,
    singer: str,
    style: str,
    song: str,
    beats: Sequence[Beat],
    edges: np.ndarray,
    features: np.ndarray,
    hertz: np.ndarray,
    settings: AudioSettings = SPEECH_SETTINGS,
) -> Utterance:
    """`edges` are in frames. Analysing the audio would only blur `features`, so they are kept."""
    audio, frames = folder / f"{name}.wav", None
    rng = np.random.default_rng(zlib.crc32(name.encode()))
    write_audio(audio, synthesize(features, hertz, settings, rng), settings.rate)
    if settings == SPEECH_SETTINGS:
        frames = folder / f"{name}.npz"
        save_frames(frames, Frames(features, hertz))
    seconds = tuple((edges / settings.frame_rate).tolist())
    return Utterance(name, audio, singer, style, song, tuple(beats), seconds, frames)
