"""BiSinger: one voice that sings Mandarin, English and both in a line.

Singing: a file -> `score` -> `lyrics` -> `voice` -> `audio`.
Training, run by `recipe`: recordings -> `corpus` -> `training` of `models` -> a packed voice.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from espnet_bisinger.errors import InputError
from espnet_bisinger.lyrics import Registry, pronounce, read_registry, underlay
from espnet_bisinger.score import Note, Score, parse_notes, read_melody, read_parts, read_score

if TYPE_CHECKING:
    from espnet_bisinger.speaker import load_speaker
    from espnet_bisinger.voice.sampler import Sampler
    from espnet_bisinger.voice.voice import Performance, Voice

__all__ = [
    "InputError",
    "Note",
    "Performance",
    "Registry",
    "Sampler",
    "Score",
    "Voice",
    "load_speaker",
    "parse_notes",
    "pronounce",
    "read_melody",
    "read_parts",
    "read_registry",
    "read_score",
    "underlay",
]

# Imported on first use: reading a score, or printing --help, needs no numpy or ONNX Runtime.
_SLOW = {
    "Performance": "voice.voice",
    "Sampler": "voice.sampler",
    "Voice": "voice.voice",
    "load_speaker": "speaker",
}


def __getattr__(name: str) -> Any:
    if name not in _SLOW:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_SLOW[name]}"), name)
