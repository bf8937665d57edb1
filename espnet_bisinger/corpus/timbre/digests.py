"""Name files after all that went into them, so that a stale one is never taken."""

import hashlib
from pathlib import Path

from espnet_bisinger.corpus.utterance import Utterance

LENGTH = 16


def digest(*ingredients: str | int) -> str:
    return hashlib.sha256(repr(ingredients).encode()).hexdigest()[:LENGTH]


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def sound_digest(utterance: Utterance) -> str:
    """By content, because the recipe writes the same pseudo-singing anew on every run."""
    return digest(*(file_digest(path) for path in (utterance.audio, utterance.frames) if path))
