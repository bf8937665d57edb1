"""Notes typed on the command line: `C4:0.5 D#4:0.5 rest:0.5 Bb3:1`."""

import re
import unicodedata

from espnet_bisinger.errors import InputError
from espnet_bisinger.score.fields import named_pitch, positive
from espnet_bisinger.score.score import Note
from espnet_bisinger.score.sheet import BEATS_PER_SECOND, DEFAULT_TEMPO, Part, Sheet


def read(text: str) -> Sheet:
    # A Chinese keyboard types full-width colons and commas.
    plain = unicodedata.normalize("NFKC", text)
    # A comma before a digit is a decimal comma, which is refused by name instead of split.
    items = re.sub(r"[;|、]|,(?!\d)", " ", plain).split()
    notes = []
    beat = 0.0
    for count, item in enumerate(items, 1):
        place = f"note {count}"
        name, colon, seconds = item.partition(":")
        if not colon:
            raise InputError(f"{place}: write {item!r} as pitch:seconds, such as C4:0.5")
        end = beat + positive(seconds, "the length", place) * BEATS_PER_SECOND
        if name.lower() not in ("rest", "r"):
            notes.append(Note(beat, end, named_pitch(name, place), "", place))
        beat = end
    return Sheet([Part("", notes)], {0.0: DEFAULT_TEMPO}, beat)
