"""Keep the results of slow work under names that change whenever its inputs do."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from espnet_bisinger.files import whole_file


def digest(*inputs: object) -> str:
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:16]


def remembered(path: Path, compute: Callable[[], Any]) -> Any:
    """The JSON value in `path`, computed first if it is not there."""
    if not path.exists():
        with whole_file(path) as draft:
            draft.write_text(json.dumps(compute()))
    return json.loads(path.read_bytes())
