"""What every kind of voice shares: a folder of plain data that `voice.json` describes."""

import json
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from espnet_bisinger.errors import InputError

FORMAT = 2
FILE_NAME = "voice.json"
ADDED_SINCE = {1: {"kind": "bisinger", "vocoder": "builtin"}, FORMAT: {}}
"""Each format that can be read, with the values of the keys that it lacks."""

Described = TypeVar("Described")


def write_manifest(folder: Path, kind: str, fields: Mapping[str, Any]) -> None:
    text = json.dumps({"format": FORMAT, "kind": kind, **fields}, indent=1, ensure_ascii=False)
    (folder / FILE_NAME).write_text(text + "\n", encoding="utf-8")


def voice_kind(folder: Path) -> str:
    return _read(folder, lambda fields: str(fields["kind"]))


def read_manifest(folder: Path, kind: str, build: Callable[..., Described]) -> Described:
    """Call `build` with the manifest's own keys. Whatever it finds wrong is blamed on the file."""

    def checked(fields: dict[str, Any]) -> Described:
        if (found := fields.pop("kind")) != kind:
            raise ValueError(f"it is a {found} voice, and a {kind} voice is needed")
        return build(**fields)

    return _read(folder, checked)


def _read(folder: Path, build: Callable[[dict[str, Any]], Described]) -> Described:
    path = folder / FILE_NAME
    if not path.is_file():
        raise InputError(f"{folder}: not a voice, as it has no {FILE_NAME}")
    try:
        fields = json.loads(path.read_bytes())
        version = fields.pop("format")
        if version not in ADDED_SINCE:
            raise ValueError(f"its format is {version}, and this release reads 1 to {FORMAT}")
        return build(ADDED_SINCE[version] | fields)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(f"{path}: not a manifest that can be used ({error})") from error
