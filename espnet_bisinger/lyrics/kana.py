"""Japanese readings: katakana, with ' where the pitch falls and / between accent phrases."""

import re

_SMALL = "[ァィゥェォャュョヮ]"
_MORA = f"(?:(?!{_SMALL})[ァ-ヴー]{_SMALL}?)"
_PHRASE = f"(?!ー){_MORA}++(?:'{_MORA}*+)?"
_READING = re.compile(f"{_PHRASE}(?:/{_PHRASE})*")


def fault(surface: str, reading: str) -> str | None:
    if _READING.fullmatch(reading):
        return None
    return "a reading is katakana, with / between phrases and at most one ' in each, as in ハ'シ"
