"""Find the files of a folder by name, and read its sounds."""

import logging
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np
import soundfile

from espnet_bisinger.errors import InputError
from espnet_bisinger.score import SUFFIXES

logger = logging.getLogger(__name__)

Item = TypeVar("Item")

AUDIO_SUFFIXES = (".wav", ".flac")
LONGEST_SECONDS = 600


def files_by_name(folder: Path, suffixes: Sequence[str]) -> dict[str, Path]:
    """Sorted by name, without the suffix. Of files that share one, the earliest suffix wins."""
    try:
        paths = [path for path in folder.iterdir() if path.suffix.lower() in suffixes]
    except OSError as error:
        raise InputError(f"{folder}: cannot be read: {error.strerror}") from error
    found: dict[str, Path] = {}
    for path in sorted(paths, key=lambda path: (path.stem, suffixes.index(path.suffix.lower()))):
        # macOS leaves a hidden twin, ._NAME.wav, beside each file that it copies.
        if not path.name.startswith(".") and found.setdefault(path.stem, path) != path:
            logger.warning("%s: left out, for %s has its name", path, found[path.stem].name)
    return found


def audio_by_name(folder: Path) -> dict[str, Path]:
    return files_by_name(folder, AUDIO_SUFFIXES)


def scores_by_name(folder: Path) -> dict[str, Path]:
    """The test set's index.json describes its scores, and is not one."""
    scores = files_by_name(folder, SUFFIXES)
    return {name: path for name, path in scores.items() if path.name != "index.json"}


def spread(items: Sequence[Item], most: int) -> list[Item]:
    """At most so many, evenly spaced, so that each run of like items has its share."""
    count = min(most, len(items))
    return [items[index * len(items) // count] for index in range(count)]


def read_sound(path: Path) -> tuple[np.ndarray, int]:
    """Mono samples, at the file's own rate."""
    if not path.exists():
        raise InputError(f"{path}: missing")
    try:
        with soundfile.SoundFile(os.fsencode(path)) as file:
            if file.frames > LONGEST_SECONDS * file.samplerate:
                raise InputError(f"{path}: over the limit of {LONGEST_SECONDS} s")
            samples, rate = file.read(always_2d=True).mean(axis=1), file.samplerate
    except soundfile.LibsndfileError as error:
        raise InputError(f"{path}: not readable as audio: {error.error_string}") from error
    if not np.isfinite(samples).all():
        raise InputError(f"{path}: some samples are not numbers")
    return samples, rate
