"""From written lyrics to the phones sung on each note.

`tokens` are gathered into `words`. `reading` applies the registry (`router`), finds each word's
language (`detection`) and asks that language's module for syllables, which `sung` lays on the
notes. `typed` first fits loose text to a melody; `indonesian_speech` and `japanese` serve speech.
"""

from espnet_bisinger.lyrics.registry import Registry, read_registry
from espnet_bisinger.lyrics.sung import SungNote, pronounce
from espnet_bisinger.lyrics.typed import underlay

__all__ = ["Registry", "SungNote", "pronounce", "read_registry", "underlay"]
