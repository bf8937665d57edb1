"""Limits that lie above any real song, so that a broken or hostile file is refused quickly."""

from dataclasses import dataclass

from espnet_bisinger.errors import InputError


@dataclass(frozen=True)
class Limit:
    most: int
    unit: str

    def check(self, amount: float, place: str = "") -> None:
        if not amount <= self.most:
            prefix = f"{place}: " if place else ""
            raise InputError(f"{prefix}over the limit of {self.most:,} {self.unit}")


FILE_BYTES = Limit(32_000_000, "bytes in a file")
UNPACKED_BYTES = Limit(FILE_BYTES.most, "bytes when unpacked")
MIDI_BYTES = Limit(4_000_000, "bytes in a MIDI file")
SECONDS = Limit(7200, "seconds (2 hours)")
NOTES = Limit(200_000, "notes")
BARS = Limit(20_000, "bars, repeats included")
PASSES = Limit(100, "passes through a repeat")
PARTS = Limit(128, "parts or voices")
VERSES = Limit(50, "lyric lines")
YAML_DEPTH = Limit(50, "levels of nesting")
YAML_VALUES = Limit(3_000_000, "values, aliases expanded")
