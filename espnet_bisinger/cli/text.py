"""Show text that came from a file."""

import unicodedata


def printable(text: str) -> str:
    """One line, with control characters escaped so that a terminal does not obey them."""
    if text.isprintable():
        return text
    return "".join(
        char if char.isprintable() or unicodedata.category(char) == "Zs" else ascii(char)[1:-1]
        for char in text
    )


def columns(text: str) -> int:
    """The width of `text`, in which a Chinese character counts twice."""
    if text.isascii():
        return len(text)
    return sum(
        1 + (unicodedata.east_asian_width(char) in "WF")
        for char in text
        if not unicodedata.combining(char)
    )
