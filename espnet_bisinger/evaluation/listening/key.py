"""The key to a test: which system each clip came from. Raters never get it."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from espnet_bisinger.errors import InputError
from espnet_bisinger.evaluation.listening.forms import FORMS
from espnet_bisinger.files import read_text, whole_file

KEY_FILE = "key.json"
FORMAT = 1
MOST_BYTES = 50_000_000


@dataclass(frozen=True)
class Trial:
    """One question put to a rater."""

    line: str
    clips: dict[str, str]
    """The system behind each clip. For a screening trial, the correct answer instead."""
    original: str | None = None
    screening: bool = False

    @property
    def source(self) -> str:
        """What is behind the clip, in the forms that have one to a trial."""
        (source,) = self.clips.values()
        return source


@dataclass(frozen=True)
class Key:
    test: str
    form: str
    question: str
    systems: list[str]
    trials: dict[str, Trial]
    pass_mark: int
    loudness: float
    notes: list[str]
    """What was left out or amiss when the test was built, for the report to repeat."""

    def choices(self, trial: str) -> list[str]:
        clips = self.trials[trial].clips if self.form == "preference" else {}
        return [*clips, *FORMS[self.form].choices]


def write_key(key: Key, folder: Path) -> None:
    text = json.dumps({"format": FORMAT, **asdict(key)}, indent=1)
    with whole_file(folder / KEY_FILE) as draft:
        draft.write_text(text, encoding="utf-8")


def read_key(test: Path) -> Key:
    """From a test's folder, or from the key file itself."""
    path = test / KEY_FILE if test.is_dir() else test
    text = read_text(path, MOST_BYTES)
    try:
        fields = json.loads(text)
        if fields.pop("format") != FORMAT or fields["form"] not in FORMS:
            raise ValueError
        trials = {name: Trial(**trial) for name, trial in fields.pop("trials").items()}
        return Key(**fields, trials=trials)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(f"{path}: not a key that this bisinger listen wrote") from error
