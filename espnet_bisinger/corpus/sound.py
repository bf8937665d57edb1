"""Check a corpus's audio, and bring it to the model's rate and level."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import soundfile
import soxr

from espnet_bisinger.audio.files import write_audio
from espnet_bisinger.corpus.cache import digest, remembered
from espnet_bisinger.corpus.item import Item
from espnet_bisinger.corpus.speech import SPEECH_SETTINGS
from espnet_bisinger.errors import InputError

VOWEL_RMS = 0.08
HIGHEST_PEAK = 0.98
WINDOW_SECONDS = 0.03
SHORTEST_SECONDS = 0.1
SILENT_RMS = 1e-4
VOWEL_RANGE = 0.25
"""Windows with this share of the RMS of the loud ones are mostly vowels."""


@dataclass(frozen=True)
class Survey:
    """`level` is the RMS of vowels, the first of which starts at `onset` seconds."""

    seconds: float
    rate: int
    level: float
    peak: float
    onset: float
    offset: float


def survey(item: Item, folder: Path) -> Survey:
    path = folder / f"{digest(_identity(item))}.json"
    return Survey(**remembered(path, lambda: asdict(measure(*_read(item)))))


def common_gain(surveys: Sequence[Survey]) -> float:
    """In whole decibels, so that one more phrase seldom makes the others' cached work stale."""
    wanted = 20 * np.log10(VOWEL_RMS / np.median([each.level for each in surveys]))
    allowed = 20 * np.log10(HIGHEST_PEAK / max(each.peak for each in surveys))
    return float(10 ** (min(np.rint(wanted), np.floor(allowed)) / 20))


def convert(item: Item, gain: float, folder: Path) -> Path:
    """A mono file of whole hops, whose stem stands for its content."""
    path = folder / f"{digest(_identity(item), gain, SPEECH_SETTINGS)}.wav"
    if not path.exists():
        samples = gain * soxr.resample(*_read(item), SPEECH_SETTINGS.rate)
        whole = len(samples) - len(samples) % SPEECH_SETTINGS.hop
        write_audio(path, samples[:whole], SPEECH_SETTINGS.rate)
    return path


def _identity(item: Item) -> tuple[object, ...]:
    status = item.audio.stat()
    return str(item.audio), status.st_size, status.st_mtime_ns, item.span


def _read(item: Item) -> tuple[np.ndarray, int]:
    try:
        with soundfile.SoundFile(item.audio) as file:
            # libsndfile reads a cut-off WAV file as far as it goes, and says so only in its log.
            # A length of 2**32 - 1 is what a program writes when it does not know the length.
            if re.search(r"data : (?!4294967295)\d+ \(should be", file.extra_info):
                raise InputError("the audio file is truncated")
            start, end = (round(time * file.samplerate) for time in item.span or (0, 0))
            file.seek(start)
            channels = file.read(end - start if item.span else -1, "float32", always_2d=True)
            return channels.mean(axis=1), file.samplerate
    except soundfile.LibsndfileError as error:
        raise InputError(f"the audio is truncated or unreadable: {error.error_string}") from error


def measure(samples: np.ndarray, rate: int) -> Survey:
    if not np.isfinite(samples).all():
        raise InputError("the audio has a sample that is not a number")
    if len(samples) < SHORTEST_SECONDS * rate:
        raise InputError(f"the audio is shorter than {SHORTEST_SECONDS} s")
    window = round(WINDOW_SECONDS * rate)
    levels = samples[: len(samples) // window * window].reshape(-1, window).std(axis=1)
    if levels.max() < SILENT_RMS:
        raise InputError("the audio is silent")
    loud = np.percentile(levels[levels >= SILENT_RMS], 95)
    vowels = np.flatnonzero(levels > VOWEL_RANGE * loud)
    onset, offset = ((vowels[[0, -1]] + (0, 1)) * window / rate).tolist()
    level, peak = float(np.median(levels[vowels])), float(np.abs(samples).max())
    return Survey(len(samples) / rate, rate, level, peak, onset, offset)
