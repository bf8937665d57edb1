"""Checked conversions of the values in a file. Each error starts with the value's place."""

import json
import math
import re
import reprlib
from typing import Any, TypeVar

from espnet_bisinger.errors import InputError

T = TypeVar("T")

SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_ACCIDENTALS = {"#": 1, "♯": 1, "b": -1, "♭": -1}
_KINDS: dict[type, str] = {dict: "an object", list: "a list", str: "text"}


def number(value: Any, what: str, place: str) -> float:
    try:
        result = float(value)
    except (TypeError, ValueError, OverflowError):
        result = math.nan
    # The bound also keeps every later sum and product finite.
    if not abs(result) < 1e15:
        raise _wrong(value, what, "a number", place)
    return result


def positive(value: Any, what: str, place: str) -> float:
    if (result := number(value, what, place)) < 1e-9:
        raise _wrong(value, what, "above zero", place)
    return result


def not_negative(value: Any, what: str, place: str) -> float:
    if (result := number(value, what, place)) < 0:
        raise _wrong(value, what, "zero or more", place)
    return result


def of_kind(kind: type[T], value: Any, what: str, place: str) -> T:
    if not isinstance(value, kind):
        raise _wrong(value, what, _KINDS[kind], place)
    return value


def named_pitch(name: str, place: str) -> int:
    """The MIDI number of a name such as `C4`, `F#3` or `Bb3`."""
    match = re.fullmatch(r"([A-Ga-g])([#♯b♭]{0,2})(-1|[0-9]{1,2})", name)
    if not match:
        raise _wrong(name, "the pitch", "a name such as C4, F#3 or Bb3", place)
    step, accidentals, octave = match.groups()
    alteration = sum(_ACCIDENTALS[sign] for sign in accidentals)
    return 12 * (int(octave) + 1) + SEMITONES[step.upper()] + alteration


def load_json(data: bytes) -> Any:
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid JSON: {error}") from error


def _wrong(value: Any, what: str, expected: str, place: str) -> InputError:
    if value is None:
        return InputError(f"{place}: {what} is missing")
    return InputError(f"{place}: {what} must be {expected}, not {reprlib.repr(value)}")
