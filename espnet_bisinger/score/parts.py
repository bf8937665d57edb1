"""Which part of a sheet is sung."""

from espnet_bisinger.errors import InputError
from espnet_bisinger.score.sheet import Part


def choose_part(parts: list[Part], wanted: str | int | None) -> tuple[Part, list[str]]:
    """The part with that name or number, else the first with lyrics, else the first with notes."""
    if wanted is not None:
        return _find(parts, str(wanted)), []
    numbered = list(enumerate(parts, 1))
    candidates = [(number, part) for number, part in numbered if part.texted] or [
        (number, part) for number, part in numbered if part.notes
    ]
    first, *others = candidates
    notice = f"singing part {_listed([first])}; --part chooses another: {_listed(others)}"
    return first[1], [notice] if others else []


def _find(parts: list[Part], wanted: str) -> Part:
    key = wanted.strip().casefold()
    numbered = [part for number, part in enumerate(parts, 1) if str(number) == key]
    if matches := numbered or [part for part in parts if part.name.casefold() == key]:
        # Of two parts with one name, the first with lyrics is meant.
        return max(matches, key=lambda part: part.texted)
    raise InputError(f"no part {wanted!r}; the parts are {_listed(list(enumerate(parts, 1)))}")


def _listed(parts: list[tuple[int, Part]]) -> str:
    return ", ".join(
        f"{number} ({part.name})" if part.name else str(number) for number, part in parts
    )
