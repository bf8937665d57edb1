"""ESPnet's score JSON: a tempo, and a table of notes timed in seconds."""

from espnet_bisinger.errors import InputError
from espnet_bisinger.score import limits
from espnet_bisinger.score.fields import load_json, not_negative, number, of_kind, positive
from espnet_bisinger.score.marks import SILENCES
from espnet_bisinger.score.opencpop import to_pinyin, with_reading
from espnet_bisinger.score.score import Note
from espnet_bisinger.score.sheet import Part, Sheet, summarise

_TOP = "not an ESPnet score"
_PAUSES = SILENCES | {"", "—", "P", "pau", "sil", "<SP>", "<AP>"}


def read(data: bytes) -> Sheet:
    score = of_kind(dict, load_json(data), "the content", _TOP)
    rows = of_kind(list, score.get("note"), '"note"', _TOP)
    items = of_kind(list, score.get("item_list"), '"item_list"', _TOP)
    columns = [of_kind(str, item, "a column's name", _TOP) for item in items]
    tempo = positive(score.get("tempo"), "the value", '"tempo"')
    limits.NOTES.check(len(rows))
    notes, unsung = [], []
    beats = 0.0
    for count, row in enumerate(rows, 1):
        place = f"note {count}"
        if len(of_kind(list, row, "a note", place)) != len(columns):
            raise InputError(f"{place}: {len(row)} values for the {len(columns)} of item_list")
        values = dict(zip(columns, row, strict=True))
        start, end = (not_negative(values.get(key), key, place) for key in ("st", "et"))
        midi = round(number(values.get("midi"), "midi", place))
        lyric = of_kind(str, values.get("lyric"), "lyric", place)
        beats = max(beats, end * tempo / 60)
        if midi == 0 and lyric not in _PAUSES:
            unsung.append(place)
        elif midi != 0 and lyric not in SILENCES:
            positive(end - start, "the length", place)
            text = _text(lyric, of_kind(str, values.get("phn") or "", "phn", place))
            notes.append(Note(start * tempo / 60, end * tempo / 60, midi, text, place))
    notices = summarise("a lyric on a rest is not sung", unsung)
    return Sheet([Part("", notes, notices)], {0.0: tempo}, beats)


def _text(lyric: str, phones: str) -> str:
    """Mandarin recipes write a syllable's phones as its lyric (`g_an`), or beside a character."""
    if spelled := to_pinyin(lyric.split("_")):
        return " ".join(spelled) if "_" in lyric else lyric
    pinyin = to_pinyin(phones.split("_")) or []
    return with_reading(lyric, pinyin[0]) if len(pinyin) == 1 else lyric
