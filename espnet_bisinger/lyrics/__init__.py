"""From written lyrics to the phones sung on each note."""

from espnet_bisinger.lyrics.registry import Registry, read_registry
from espnet_bisinger.lyrics.sung import SungNote, pronounce
from espnet_bisinger.lyrics.typed import underlay

__all__ = ["Registry", "SungNote", "pronounce", "read_registry", "underlay"]
