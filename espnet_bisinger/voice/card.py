"""A voice's card, which says what it learned from."""

from collections.abc import Sequence
from pathlib import Path

from espnet_bisinger.files import whole_file

CARD = "CARD.md"
_OPENING = """# BiSinger voice

`voice.json` lists its singers and their ranges. Its pitch curves and breaths are made by rule.

It was trained on:
"""


def write_card(origins: Sequence[str], starting_voice: Path | None, path: Path) -> None:
    text = _OPENING + "".join(f"\n- {origin}" for origin in origins) + "\n"
    if starting_voice:
        earlier = (starting_voice / CARD).read_text(encoding="utf-8").removeprefix(_OPENING)
        text += f"\nIts starting voice was trained on:\n{earlier}"
    with whole_file(path) as draft:
        draft.write_text(text, encoding="utf-8")
