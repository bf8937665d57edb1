"""Write Markdown in which users' text stays text."""

import re
from collections.abc import Iterable, Sequence

NO_VALUE = "–"
"""What a table shows where there is no figure."""
# An underscore between letters or digits, as in most file names, marks nothing.
_SPECIAL = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])")


def markdown_text(text: object) -> str:
    """One line, with nothing in it that Markdown or a terminal would obey."""
    line = "".join(char if char.isprintable() else "\ufffd" for char in " ".join(str(text).split()))
    return _SPECIAL.sub(r"\\\g<0>", line)


def markdown_table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    lines = (header, ["---"] * len(header), *rows)
    return "\n".join(f"| {' | '.join(map(markdown_text, line))} |" for line in lines)
