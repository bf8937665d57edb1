"""Decide which recordings make up which trial."""

import math
import os
import random
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from espnet_bisinger.corpus.tables import read_table
from espnet_bisinger.errors import InputError
from espnet_bisinger.evaluation.folders import audio_by_name
from espnet_bisinger.evaluation.listening.forms import RIGHT, WRONG

MOST_SYSTEMS = 26
"""The versions in a preference trial are lettered."""
MOST_CLIPS = 5000
PASS_PERCENT = 90
"""The pronunciation paper admits raters on 18 of 20."""


@dataclass(frozen=True)
class Design:
    form: str
    systems: Mapping[str, Path]
    question: str | None = None
    original: Path | None = None
    texts: Path | None = None
    screening: Path | None = None
    pass_mark: int | None = None
    lines: int | None = None
    seed: int = 0


@dataclass(frozen=True)
class Line:
    """Versions of one line: by system, or for screening one version under its correct answer."""

    name: str
    versions: dict[str, Path]
    original: Path | None = None
    screening: bool = False
    text: str = ""

    @property
    def files(self) -> list[Path]:
        return [*self.versions.values(), *filter(None, [self.original])]


def choose_lines(design: Design) -> tuple[list[Line], list[str]]:
    """The test's lines, and a note on those that are left out."""
    if len(design.systems) > MOST_SYSTEMS:
        raise InputError(f"{len(design.systems)} systems are over the limit of {MOST_SYSTEMS}")
    if design.form == "preference" and len(design.systems) < 2:
        raise InputError("a preference test needs two systems or more")
    lines, notes = _shared_lines(design)
    if design.lines:
        if design.lines > len(lines):
            raise InputError(f"--lines {design.lines}: the folders share only {len(lines)} lines")
        lines = random.Random(design.seed).sample(lines, design.lines)
    if design.screening:
        lines += [
            Line(name, {answer: path}, screening=True)
            for answer in (RIGHT, WRONG)
            for name, path in _recordings(design.screening / answer).items()
        ]
    if (clips := sum(len(line.files) for line in lines)) > MOST_CLIPS:
        raise InputError(f"{clips:,} clips are over the limit of {MOST_CLIPS:,}; use --lines")
    return _with_texts(lines, design.texts) if design.texts else lines, notes


def pass_mark(design: Design, lines: list[Line]) -> int:
    screening = sum(line.screening for line in lines)
    mark = design.pass_mark or math.ceil(screening * PASS_PERCENT / 100)
    if mark > screening:
        raise InputError(f"--pass-mark {mark}: --screening gives only {screening} clips")
    return mark


def _shared_lines(design: Design) -> tuple[list[Line], list[str]]:
    """Systems can be compared only on the same lines."""
    systems = {name: _recordings(_audio_folder(path)) for name, path in design.systems.items()}
    folders = {design.systems[name]: found for name, found in systems.items()}
    names = sorted({name for found in systems.values() for name in found})
    originals = {}
    if design.original:
        folders[design.original] = originals = _recordings(design.original)
    notes = [
        f"{folder} lacks these lines, so they are left out for all: {', '.join(missing)}"
        for folder, found in folders.items()
        if (missing := [name for name in names if name not in found])
    ]
    lines = [
        Line(name, {system: found[name] for system, found in systems.items()}, originals.get(name))
        for name in names
        if all(name in found for found in folders.values())
    ]
    if not lines:
        raise InputError(f"{', '.join(map(str, folders))}: no file name is in all of these")
    return lines, notes


def _audio_folder(path: Path) -> Path:
    """An experiment keeps its test lines in sung/."""
    return path / "sung" if os.path.isdir(path / "sung") else path  # noqa: PTH112  It never raises.


def _recordings(folder: Path) -> dict[str, Path]:
    if not (found := audio_by_name(folder)):
        raise InputError(f"{folder}: no WAV or FLAC files")
    return found


def _with_texts(lines: list[Line], table: Path) -> list[Line]:
    texts = read_table(table)
    for line in lines:
        if line.name not in texts:
            raise InputError(f"{table}: no row of {line.name}, a space and its text")
    return [replace(line, text=texts[line.name]) for line in lines]
