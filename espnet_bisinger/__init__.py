"""BiSinger: one voice that sings Mandarin, English and both in a line."""

from espnet_bisinger.errors import InputError
from espnet_bisinger.lyrics import pronounce, underlay
from espnet_bisinger.score import Note, Score, parse_notes, read_melody, read_parts, read_score
from espnet_bisinger.voice.sampler import Sampler
from espnet_bisinger.voice.voice import Performance, Voice

__all__ = [
    "InputError",
    "Note",
    "Performance",
    "Sampler",
    "Score",
    "Voice",
    "parse_notes",
    "pronounce",
    "read_melody",
    "read_parts",
    "read_score",
    "underlay",
]
