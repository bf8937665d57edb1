"""What `inspect` shows of a registry."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from espnet_bisinger.cli.text import printable
from espnet_bisinger.lyrics.registry import Registry
from espnet_bisinger.lyrics.router import Outcome

MOST_ABSENT_SHOWN = 50
_ABSENT = "it does not occur"


def entry_fields(registry: Registry, outcomes: Sequence[Outcome]) -> dict[str, Any]:
    shown, more = _with_absent(registry, outcomes)
    fields = [
        each.entry._asdict() | {"place": each.where, "fired": each.fired, "reason": each.reason}
        for each in shown
    ]
    return {"registry": fields, "more_absent_entries": more}


def entry_lines(registry: Registry, outcomes: Sequence[Outcome]) -> list[str]:
    shown, more = _with_absent(registry, outcomes)
    lines = [
        *map(str, shown),
        *[f"{registry.path}: {more:,} more entries do not occur"] * (more > 0),
    ]
    return list(map(printable, lines))


def _with_absent(registry: Registry, outcomes: Sequence[Outcome]) -> tuple[list[Outcome], int]:
    """Also the first entries that are not in the text, and how many more there are."""
    met = {outcome.entry for outcome in outcomes}
    absent = (entry for entry in registry if entry not in met)
    listed = [
        Outcome(entry, str(registry.path), False, _ABSENT)
        for entry in islice(absent, MOST_ABSENT_SHOWN)
    ]
    return [*outcomes, *listed], registry.size - len(met) - len(listed)
