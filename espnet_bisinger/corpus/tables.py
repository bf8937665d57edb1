"""Kaldi-style tables: one `key value` line for each key, sorted."""

from collections.abc import Mapping
from pathlib import Path

from espnet_bisinger.errors import InputError


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not UTF-8 text; save it as UTF-8") from error


def write_table(path: Path, rows: Mapping[str, object]) -> None:
    path.write_text("".join(f"{key} {rows[key]}\n" for key in sorted(rows)), encoding="utf-8")


def read_table(path: Path) -> dict[str, str]:
    rows = {}
    for number, line in enumerate(read_text(path).splitlines(), 1):
        fields = line.strip().split(maxsplit=1)
        if len(fields) == 1 or (fields and fields[0] in rows):
            raise InputError(f"{path}, line {number}: {fields[0]} is repeated or has no value")
        if fields:
            rows[fields[0]] = fields[1]
    return rows
