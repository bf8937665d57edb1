"""OpenUtau projects: YAML, with stretches of notes placed on tracks."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import yaml

from espnet_bisinger.errors import InputError
from espnet_bisinger.score import limits
from espnet_bisinger.score.fields import not_negative, number, of_kind, positive
from espnet_bisinger.score.score import Note
from espnet_bisinger.score.sheet import Part, Sheet
from espnet_bisinger.score.utau import TICKS_PER_BEAT, sung_text

_TOP = "the project"


def read(data: bytes) -> Sheet:
    project = of_kind(dict, _load(data), "the content", "not an OpenUtau project")
    notes: dict[int, list[Note]] = defaultdict(list)
    end = 0.0
    for count, stretch in enumerate(_entries(project, "voice_parts", _TOP), 1):
        place = f"voice part {count}"
        track = round(not_negative(stretch.get("track_no", 0), "track_no", place))
        for note, is_sung in _notes(stretch, place):
            end = max(end, note.end)
            if is_sung:
                notes[track].append(note)
    limits.PARTS.check(count := max(notes, default=-1) + 1)
    tracks = dict(enumerate(_entries(project, "tracks", _TOP) if "tracks" in project else []))
    names = [tracks.get(track, {}).get("track_name", "") for track in range(count)]
    parts = [Part(of_kind(str, name, "track_name", _TOP), notes[i]) for i, name in enumerate(names)]
    return Sheet(parts, _tempos(project), end)


def _load(data: bytes) -> Any:
    # The base loader builds only lists, dicts and strings, so the lyrics "no" and "on" stay words.
    try:
        _check_size(yaml.parse(data, yaml.CBaseLoader))
        return yaml.load(data, yaml.CBaseLoader)
    except yaml.YAMLError as error:
        raise InputError(f"not valid YAML: {' '.join(str(error).split())}") from error


def _check_size(events: Iterator[Any]) -> None:
    """Refuse alias bombs, and nesting that would overflow the C loader's stack."""
    values = 0
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    for event in events:
        values += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        limits.YAML_VALUES.check(values)
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, values))
            limits.YAML_DEPTH.check(len(opened))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = values - before


def _entries(parent: dict[str, Any], key: str, place: str) -> list[dict[str, Any]]:
    entries = of_kind(list, parent.get(key), key, place)
    return [of_kind(dict, entry, f"each of {key}", place) for entry in entries]


def _notes(stretch: dict[str, Any], stretch_place: str) -> Iterator[tuple[Note, bool]]:
    offset = number(stretch.get("position", 0), "position", stretch_place)
    for count, entry in enumerate(_entries(stretch, "notes", stretch_place), 1):
        place = f"{stretch_place}, note {count}"
        position = number(entry.get("position"), "position", place)
        start = not_negative(offset + position, "position", place)
        end = start + positive(entry.get("duration"), "duration", place)
        midi = round(number(entry.get("tone"), "tone", place))
        text = sung_text(of_kind(str, entry.get("lyric"), "lyric", place))
        note = Note(start / TICKS_PER_BEAT, end / TICKS_PER_BEAT, midi, text or "", place)
        yield note, text is not None


def _tempos(project: dict[str, Any]) -> dict[float, float]:
    # Since version 0.6 the list holds the tempo, and `bpm` is a stale leftover.
    if project.get("tempos"):
        marks = _entries(project, "tempos", _TOP)
    else:
        marks = [{"position": 0, "bpm": project["bpm"]}] if "bpm" in project else []
    tempos = {}
    for count, mark in enumerate(marks, 1):
        tick = not_negative(mark.get("position"), "position", f"tempo {count}")
        tempos[tick / TICKS_PER_BEAT] = positive(mark.get("bpm"), "bpm", f"tempo {count}")
    return tempos
