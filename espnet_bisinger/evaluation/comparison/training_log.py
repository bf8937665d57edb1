"""How long an experiment trained, and how its loss fell, from ESPnet's logs."""

import math
import re
from pathlib import Path
from typing import NamedTuple

from espnet_bisinger.errors import InputError
from espnet_bisinger.files import read_text

_UNITS = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800}
_RESULTS = re.compile(r"INFO: (\d+)epoch results: (.*)")
_DURATION = re.compile(r"\btime=(.*?), total_count")
_AMOUNT = re.compile(rf"(\d+\.?\d*) ({'|'.join(_UNITS)})")
_LOSS = re.compile(r"\b(?:generator_)?loss=(-?\d+\.\d+(?:e[-+]\d+)?)")


class Epoch(NamedTuple):
    """A loss that was not logged as a number is NaN."""

    seconds: float
    train: float
    valid: float


def read_epochs(folder: Path) -> list[Epoch]:
    epochs: list[Epoch] = []
    # On each start the launcher renames the earlier logs: train.1.log, and before it train.2.log.
    earlier = sorted(folder.glob("train.[0-9]*.log"), key=lambda path: (len(path.name), path.name))
    for path in [*reversed(earlier), *folder.glob("train.log")]:
        for number, results in _RESULTS.findall(path.read_text("utf-8", "replace")):
            # A run that starts again replaces the epochs that it repeats.
            epochs[int(number) - 1 :] = [_epoch(results)]
    return epochs


def _epoch(results: str) -> Epoch:
    amounts = _AMOUNT.findall(" ".join(_DURATION.findall(results)))
    train, _, valid = results.partition("[valid]")
    losses = [float(found[1]) if (found := _LOSS.search(s)) else math.nan for s in (train, valid)]
    return Epoch(sum(float(amount) * _UNITS[unit] for amount, unit in amounts), *losses)


def training_seconds(folder: Path, epochs: list[Epoch]) -> float | None:
    """The time that the experiment states, or else the epochs' by the clock."""
    path = folder / "training_seconds"
    if not path.exists():
        return sum(epoch.seconds for epoch in epochs) if epochs else None
    stated = read_text(path, 100).strip()
    if not re.fullmatch(r"\d+(\.\d+)?", stated):
        raise InputError(f"{path}: expected a number of seconds, such as 540.5, not {stated!r}")
    return float(stated)
