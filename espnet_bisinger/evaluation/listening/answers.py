"""Read the answer files that raters send back."""

import json
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from espnet_bisinger.errors import InputError
from espnet_bisinger.evaluation.listening.key import Key
from espnet_bisinger.files import read_text

MOST_BYTES = 10_000_000
# Notepad and mail programs add .txt.
SUFFIXES = (".json", ".txt")
_FIELDS = {"rater": str, "sitting": str, "revision": int, "answers": dict}


@dataclass(frozen=True)
class Sheet:
    """One download of one rater's answers."""

    path: Path
    rater: str
    sitting: str
    """Drawn when the rater starts, so that two people of one name can be told apart."""
    revision: int
    """Rises with each answer given or changed. Unlike a date, it needs no correct clock."""
    answers: dict[str, str]


def read_sheets(paths: Sequence[Path], key: Key) -> tuple[list[Sheet], list[str]]:
    """Each rater's latest sheet, and a note on each file that is left out."""
    sheets, notes = [], []
    for path in dict.fromkeys(file for given in paths for file in _files(given)):
        if path not in paths and path.suffix.lower() not in SUFFIXES:
            notes.append(f"{path}: left out, as its name does not end in .json or .txt")
        elif sheet := _read_sheet(path, key):
            sheets.append(sheet)
        else:
            notes.append(f"{path}: left out, as it is not an answer file of this test")
    if not sheets:
        raise InputError(f"{', '.join(map(str, paths))}: no answer file of test {key.test}")
    latest: dict[str, Sheet] = {}
    for sheet in sorted(sheets, key=lambda sheet: -sheet.revision):
        kept = latest.setdefault(sheet.sitting, sheet)
        if kept.revision == sheet.revision and kept.answers != sheet.answers:
            raise InputError(f"{sheet.path}: differs from its copy {kept.path}; remove one")
        if kept is not sheet:
            relation = "a copy" if kept.answers == sheet.answers else "an earlier download"
            notes.append(f"{sheet.path}: left out, as it is {relation} of {kept.path}")
    return _one_for_each_name(list(latest.values())), notes


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(
        file for file in path.rglob("*") if file.is_file() and not file.name.startswith(".")
    )


def _read_sheet(path: Path, key: Key) -> Sheet | None:
    """None for a foreign file. One that names this test and is damaged must not just be skipped."""
    text = read_text(path, MOST_BYTES)
    if key.test not in text:
        return None
    advice = "ask the rater to download it again"
    try:
        fields = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"{path}, line {error.lineno}: damaged ({error.msg}); {advice}") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"{path}: damaged; {advice}") from error
    if not isinstance(fields, dict) or fields.get("test") != key.test or "trials" in fields:
        return None
    for name, kind in _FIELDS.items():
        if not isinstance(fields.get(name), kind):
            raise InputError(f'{path}: "{name}" is missing or damaged; {advice}')
    answers = {trial: str(answer).strip() for trial, answer in fields["answers"].items()}
    for trial, answer in answers.items():
        if trial not in key.trials:
            raise InputError(f"{path}: this test has no trial {trial[:40]!r}; {advice}")
        if answer not in key.choices(trial):
            raise InputError(f"{path}, trial {trial}: {answer[:40]!r} is not a choice; {advice}")
    return Sheet(path, fields["rater"].strip(), fields["sitting"], fields["revision"], answers)


def _one_for_each_name(sheets: list[Sheet]) -> list[Sheet]:
    """A second try would count one person twice, or let them retake the screening."""
    named: dict[str, Sheet] = {}
    for sheet in sheets:
        name = unicodedata.normalize("NFKC", " ".join(sheet.rater.split())).casefold()
        if (first := named.setdefault(name, sheet)) is not sheet:
            raise InputError(
                f"{first.path} and {sheet.path}: {sheet.rater!r} started the test twice; "
                'remove one file or, if they are two people, change "rater" in one'
            )
    return [named[name] for name in sorted(named)]
