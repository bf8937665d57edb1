"""What is measured, and the results.json in which a system's figures are kept."""

import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from espnet_bisinger.errors import InputError
from espnet_bisinger.files import read_text

RESULTS_FILE = "results.json"
FORMAT = 1
MOST_BYTES = 200_000_000


class Measure(NamedTuple):
    name: str
    style: str
    lower_is_better: bool

    @property
    def title(self) -> str:
        return f"{self.name}\u00a0{'↓' if self.lower_is_better else '↑'}"


MEASURES = {
    "mcd": Measure("MCD, dB", ".2f", True),
    "log_f0_rmse": Measure("Log-F0 RMSE", ".3f", True),
    "voicing_error": Measure("Voicing error", ".1%", True),
    "semitone_accuracy": Measure("Semitone accuracy", ".1%", False),
    "similarity": Measure("Speaker similarity", ".3f", False),
    "lyric_error": Measure("Lyric error", ".1%", True),
    "in_tune": Measure("Notes in tune", ".1%", False),
    "pitch_error": Measure("Pitch error, cents", ".1f", True),
    "onset_error": Measure("Onset error, ms", ".1f", True),
}


class Figure(NamedTuple):
    """A line's value, and how many tokens or notes it is the mean of."""

    value: float
    weight: int = 1


@dataclass(frozen=True)
class LineResult:
    """`problem` says why the audio was given the worst figures instead of being measured.

    `notes` are (start, end, MIDI number, lyric). `reference_digest` tells recordings apart.
    """

    name: str
    language: str
    singer: str
    audio: Path
    figures: dict[str, Figure] = field(default_factory=dict)
    text: str = ""
    heard: str = ""
    notes: tuple[tuple[float, float, int, str], ...] = ()
    reference: Path | None = None
    reference_digest: str = ""
    problem: str = ""

    @property
    def task(self) -> tuple:
        """Equal for two systems only if they were asked for the same thing."""
        return self.name, self.text, self.notes, self.reference_digest


@dataclass(frozen=True)
class Results:
    title: str
    whisper: str
    lines: tuple[LineResult, ...]

    def to_json(self, folder: Path) -> str:
        """Paths are kept relative to `folder`, so that an experiment can be moved."""
        return json.dumps(
            {"format": FORMAT, **asdict(self)},
            default=lambda path: os.path.relpath(path.resolve(), folder.resolve()),
            allow_nan=False,
        )

    @classmethod
    def read(cls, folder: Path) -> "Results":
        path = folder / RESULTS_FILE
        if not path.is_file():
            raise InputError(f"{folder}: no {RESULTS_FILE}; run stage 10, or bisinger evaluate -o")
        text = read_text(path, MOST_BYTES)
        try:
            stored = json.loads(text)
            if stored["format"] != FORMAT or not stored["lines"]:
                raise ValueError("no lines, or another version's format")
            lines = tuple(_line(folder, **fields) for fields in stored["lines"])
            return cls(stored["title"], stored["whisper"], lines)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise InputError(f"{path}: not a results file: {error}") from error


def _line(
    folder: Path, audio: str, reference: str | None, figures: dict, notes: list, **fields: Any
) -> LineResult:
    return LineResult(
        audio=folder / audio,
        reference=folder / reference if reference else None,
        figures={key: Figure(float(value), int(n)) for key, (value, n) in figures.items()},
        notes=tuple((float(a), float(b), int(midi), str(lyric)) for a, b, midi, lyric in notes),
        **fields,
    )
