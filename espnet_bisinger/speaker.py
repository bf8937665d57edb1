"""Load a speaking voice of any kind."""

from importlib import import_module
from pathlib import Path
from typing import Protocol

import numpy as np

from espnet_bisinger.errors import InputError
from espnet_bisinger.lyrics.registry import Registry
from espnet_bisinger.voice.folder import voice_kind

SPEAKERS = {
    "clustergen-speech": "espnet_bisinger.clustergen.speaker",
    "japanese-tags": "espnet_bisinger.pronunciation.speaker",
}
"""For each kind of voice that speaks, a module with `load(folder: Path) -> Speaker`."""


class Speaker(Protocol):
    @property
    def sample_rate(self) -> int: ...

    def speak(
        self, text: str, *, source: str = "text", registry: Registry | None = None, seed: int = 0
    ) -> np.ndarray:
        """Mono float32 samples. `text` may have many lines; messages call it `source`."""


def load_speaker(folder: str | Path) -> Speaker:
    kind = voice_kind(Path(folder))
    if kind not in SPEAKERS:
        raise InputError(f"{folder}: a {kind} voice does not speak; try bisinger sing")
    return import_module(SPEAKERS[kind]).load(Path(folder))
