"""Indonesian numbers and letter names as words."""

import re

NUMBER = (
    r"(?i:rp\.?[ ]?|ke-)?[0-9]+(?:[.,][0-9]+)*"
    r"(?i:%|-?an\b|(?:[ ](?:ribu|juta|miliar|milyar|triliun)\b)?)"
)
"""As in 17, 1.500, 3,5%, ke-2, 90-an and Rp 5 juta."""

_LETTER_NAMES = dict(
    zip(
        "abcdefghijklmnopqrstuvwxyz",
        "a bé cé dé é éf gé ha i jé ka él ém én o pé ki ér és té u vé wé éks yé zét".split(),
        strict=True,
    )
)
_SEPARATORS = {",": "koma", ".": "titik"}


def letter_names(letters: str) -> list[str]:
    return [_LETTER_NAMES[letter] for letter in letters]


def number_words(number: str) -> list[str]:
    opening, figure, closing = re.split("([0-9](?:.*[0-9])?)", number.lower())
    words = [
        word
        for part in re.findall(r"[1-9][0-9]{0,2}(?:\.[0-9]{3})+(?![0-9])|,[0-9]+|[0-9]+|\.", figure)
        for word in _part(part)
    ]
    if closing.endswith("an"):
        words[-1] += "an"
    elif closing:
        words.append("persen" if closing == "%" else closing)
    if opening == "ke-":
        words[0] = "ke" + words[0]
    return [*words, "rupiah"] if opening.startswith("rp") else words


def _part(part: str) -> list[str]:
    from num2words import num2words

    if part[0] in ".,0":  # decimals and telephone numbers go digit by digit
        return [_SEPARATORS.get(char) or num2words(int(char), lang="id") for char in part]
    return num2words(int(part.replace(".", "")), lang="id").split()
