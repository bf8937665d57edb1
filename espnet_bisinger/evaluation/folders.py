"""Find the files of a folder by name, and choose among them."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from espnet_bisinger.errors import InputError
from espnet_bisinger.score import SUFFIXES

logger = logging.getLogger(__name__)

Item = TypeVar("Item")

AUDIO_SUFFIXES = (".wav", ".flac")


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
