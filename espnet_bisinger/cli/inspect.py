"""`bisinger inspect`."""

import json
import math
import sys
from argparse import Namespace
from typing import Any

from espnet_bisinger.audio.pitch import note_name
from espnet_bisinger.cli.arguments import wants_all_parts
from espnet_bisinger.cli.entries import entry_fields, entry_lines
from espnet_bisinger.cli.messages import collecting_notices, show
from espnet_bisinger.cli.songs import Source, for_each_song, load_registry, read_song
from espnet_bisinger.cli.text import columns, printable
from espnet_bisinger.cli.voices import load_voice
from espnet_bisinger.lyrics import SungNote
from espnet_bisinger.lyrics.sung import pronounce_and_explain
from espnet_bisinger.score import Score
from espnet_bisinger.voice.singers import choose_singer

HEADINGS = ("place", "start", "end", "pitch", "lyric", "language", "phones")
DECIMALS = 6


def run(options: Namespace) -> bool:
    registry = load_registry(options)
    voice, _ = load_voice(options)

    def inspect(_: int, source: Source) -> None:
        with collecting_notices(most_of_a_kind=math.inf):
            parts = read_song(source, options, registry)
            explained = [pronounce_and_explain(part, options.language, registry) for part in parts]
            singers = [
                choose_singer(voice.manifest.singers, part, options.singer).name for part in parts
            ]
        sung = [notes for notes, _ in explained]
        outcomes = [outcome for _, own in explained for outcome in own]
        if options.json:
            song = _song(parts, sung, len(options.scores) > 1, wants_all_parts(options))
            song |= entry_fields(registry, outcomes) if registry else {}
            show(json.dumps(song, ensure_ascii=sys.stdout.encoding != "utf-8"))
        else:
            entries = entry_lines(registry, outcomes) if registry else []
            show("\n".join([*map(_table, parts, sung, singers), *entries]))

    return for_each_song(options, inspect)


def _song(
    parts: list[Score], sung: list[list[SungNote]], name_file: bool, name_parts: bool
) -> dict[str, Any]:
    notes = [
        _fields(note) | ({"part": part.part or str(number)} if name_parts else {})
        for number, (part, line) in enumerate(zip(parts, sung, strict=True), 1)
        for note in line
    ]
    return {
        **({"file": parts[0].source} if name_file else {}),
        "seconds": round(parts[0].seconds, DECIMALS),
        "notes": sorted(notes, key=lambda note: note["start"]),
    }


def _fields(sung: SungNote) -> dict[str, Any]:
    return {
        "start": round(sung.note.start, DECIMALS),
        "end": round(sung.note.end, DECIMALS),
        "midi": sung.note.midi,
        "lyric": sung.note.lyric,
        "language": sung.language,
        "phones": sung.phones,
    }


def _table(part: Score, sung: list[SungNote], singer: str) -> str:
    name = ", ".join(filter(None, (part.source, part.part)))
    title = f"{name}: {len(sung)} notes, {part.seconds:.2f} s, sung by {singer}"
    rows = [HEADINGS, *map(_cells, sung)]
    widths = [max(map(columns, column)) for column in zip(*rows, strict=True)]
    lines = (
        "  ".join(
            cell + " " * (width - columns(cell)) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    )
    return "\n".join([printable(title), *lines, ""])


def _cells(sung: SungNote) -> tuple[str, ...]:
    note = sung.note
    times = f"{note.start:.3f}", f"{note.end:.3f}"
    cells = note.place, *times, note_name(note.midi), note.lyric, sung.language
    return (*map(printable, cells), " ".join(sung.phones))
