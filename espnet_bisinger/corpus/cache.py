"""Keep the results of slow work under names that change whenever its inputs do."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from espnet_bisinger.corpus.utterance import Utterance
from espnet_bisinger.files import whole_file

DIGEST_LENGTH = 16


def digest(*inputs: object) -> str:
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:DIGEST_LENGTH]


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def sound_digest(utterance: Utterance) -> str:
    """By content, because the recipe writes the same pseudo-singing anew on every run."""
    return digest(*(file_digest(path) for path in (utterance.audio, utterance.frames) if path))


def remembered(path: Path, compute: Callable[[], Any]) -> Any:
    """The JSON value in `path`, computed first if it is not there."""
    if not path.exists():
        with whole_file(path) as draft:
            draft.write_text(json.dumps(compute()))
    return json.loads(path.read_bytes())
