"""A sound as a page shows it: a small MP3, a spectrogram and a pitch curve."""

import base64
import io
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile
import soxr
from matplotlib import colormaps
from PIL import Image

from espnet_bisinger.audio.analysis import track_pitch
from espnet_bisinger.audio.pitch import to_midi
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.audio.spectrogram import DECIBELS, spectrogram
from espnet_bisinger.errors import InputError
from espnet_bisinger.evaluation.sounds import read_audible

SETTINGS = AudioSettings(rate=24_000, hop=480)
LONGEST_SECONDS = 30
MP3_COMPRESSION = 0.75
"""48 kbit/s. These players are for finding faults, and no listening test."""
WIDTH, HEIGHT = 420, 96


class Clip(NamedTuple):
    """`audio` and `spectrogram` are data URLs. `midi` has a value for each hop, NaN if unvoiced."""

    audio: str
    spectrogram: str
    seconds: float
    midi: np.ndarray


def make_clip(path: Path) -> Clip | str:
    """The clip, or why there is none."""
    try:
        samples, rate = read_audible(path)
    except InputError as error:
        return str(error).removeprefix(f"{path}: ")
    samples = soxr.resample(samples[: LONGEST_SECONDS * rate], rate, SETTINGS.rate)
    hertz = track_pitch(samples, SETTINGS)
    midi = to_midi(np.where(hertz > 0, hertz, np.nan))
    return Clip(_mp3(samples), _spectrogram(samples), len(samples) / SETTINGS.rate, midi)


def _mp3(samples: np.ndarray) -> str:
    file = io.BytesIO()
    soundfile.write(
        file,
        samples,
        SETTINGS.rate,
        format="MP3",
        compression_level=MP3_COMPRESSION,
        bitrate_mode="CONSTANT",
    )
    return _data_url("audio/mpeg", file)


def _spectrogram(samples: np.ndarray) -> str:
    times = np.linspace(0, len(samples) / SETTINGS.rate, WIDTH)
    decibels = spectrogram(samples, SETTINGS.rate, times)
    colours = colormaps["magma"](np.interp(decibels[::-1], DECIBELS, (0, 1)), bytes=True)
    file = io.BytesIO()
    Image.fromarray(colours[..., :3]).resize((WIDTH, HEIGHT)).save(file, "JPEG", quality=70)
    return _data_url("image/jpeg", file)


def _data_url(kind: str, file: io.BytesIO) -> str:
    return f"data:{kind};base64,{base64.b64encode(file.getvalue()).decode()}"
