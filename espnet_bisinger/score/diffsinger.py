"""DiffSinger `.ds` files: JSON phrases, each with rows of notes, words and phones."""

import re
from dataclasses import replace
from typing import Any

from espnet_bisinger.errors import InputError
from espnet_bisinger.score import limits
from espnet_bisinger.score.fields import load_json, named_pitch, not_negative, of_kind, positive
from espnet_bisinger.score.marks import CJK, SILENCES
from espnet_bisinger.score.opencpop import INITIALS, to_pinyin, with_reading
from espnet_bisinger.score.score import CONTINUE, Note
from espnet_bisinger.score.sheet import BEATS_PER_SECOND, DEFAULT_TEMPO, Part, Sheet, summarise

# A name may carry its other spelling (G#4/Ab4) or an offset in cents (B3+34).
_NOTE_NAME = re.compile(r"(.+?\d)(?:/\S+?)?([+-]\d{1,4})?")
_WORD = re.compile(rf"[{CJK}]|[^\s{CJK}]+")
_NO_PITCH = -1000


def read(data: bytes) -> Sheet:
    content = load_json(data)
    notes: list[Note] = []
    end = 0.0
    for count, entry in enumerate(content if isinstance(content, list) else [content], 1):
        place = f"phrase {count}"
        phrase = of_kind(dict, entry, "a phrase", place)
        # Without an offset a phrase follows the one before.
        seconds = not_negative(phrase.get("offset", end / BEATS_PER_SECOND), "offset", place)
        row = _row(phrase, seconds * BEATS_PER_SECOND, place)
        end = max([end, *(note.end for note in row)])
        notes += _lay_words(row, phrase, place)
        limits.NOTES.check(len(notes))
    if all(note.midi == _NO_PITCH for note in notes):
        raise InputError("the score has no notes")
    unpitched = [note.place for note in notes if note.midi == _NO_PITCH]
    notices = summarise("a syllable on a rest takes the pitch of a note beside it", unpitched)
    return Sheet([Part("", _borrow_pitches(notes), notices)], {0.0: DEFAULT_TEMPO}, end)


def _items(phrase: dict[str, Any], key: str, place: str, default: str | None = None) -> list[str]:
    return of_kind(str, phrase.get(key, default), key, place).split()


def _row(phrase: dict[str, Any], beat: float, place: str) -> list[Note]:
    """A phrase's notes and rests, with `CONTINUE` on the slurs and no other lyrics yet."""
    # Early files have other keys, and repeat a note for each of its phones.
    early = "note_dur_seq" in phrase
    names = _items(phrase, "note_seq", place)
    lengths = _items(phrase, "note_dur_seq" if early else "note_dur", place)
    slurs = _items(phrase, "is_slur_seq" if early else "note_slur", place, "0 " * len(names))
    phones = _items(phrase, "ph_seq", place) if early else names
    if not len(names) == len(lengths) == len(slurs) == len(phones):
        counts = f"{len(names)} notes, {len(lengths)} lengths and {len(slurs)} slur flags"
        raise InputError(f"{place}: {counts}" + f" for {len(phones)} phones" * early)
    limits.NOTES.check(len(names))
    row: list[Note] = []
    for name, length, slur, phone in zip(names, lengths, slurs, phones, strict=True):
        if early and phone in INITIALS:
            continue
        where = f"{place}, note {len(row) + 1}"
        check = not_negative if name == "rest" else positive
        end = beat + check(length, "the length", where) * BEATS_PER_SECOND
        row.append(Note(beat, end, _pitch(name, where), CONTINUE * (slur == "1"), where))
        beat = end
    return row


def _pitch(name: str, place: str) -> int:
    if name == "rest":
        return _NO_PITCH
    match = _NOTE_NAME.fullmatch(name)
    plain, cents = match.groups("0") if match else (name, "0")
    return named_pitch(plain, place) + round(int(cents) / 100)


def _lay_words(row: list[Note], phrase: dict[str, Any], place: str) -> list[Note]:
    words = iter(_words([note for note in row if not note.lyric], phrase, place))
    notes = []
    word = CONTINUE
    for note in row:
        lyric = note.lyric
        if not lyric:
            word = lyric = next(words)
        is_rest = note.midi == _NO_PITCH and lyric == CONTINUE
        if word not in SILENCES and not is_rest:
            notes.append(replace(note, lyric=lyric))
    return notes


def _words(attacks: list[Note], phrase: dict[str, Any], place: str) -> list[str]:
    """A word or a silence for each note that is not a slur, from the text or else the phones."""
    text = _WORD.findall(of_kind(str, phrase.get("text", ""), "text", place))
    words = [word for word in text if word not in SILENCES and any(map(str.isalnum, word))]
    phones = _items(phrase, "ph_seq", place, "")
    slurs = dict(enumerate(_items(phrase, "is_slur_seq", place, "")))
    sounds = [p for i, p in enumerate(phones) if p not in SILENCES and slurs.get(i) != "1"]
    pinyin = to_pinyin(sounds) or []
    # The text says best which notes are sung, if it lists the silences too.
    slots = [word not in SILENCES for word in text]
    if len(slots) != len(attacks) or sum(slots) != len(words):
        slots = [note.midi != _NO_PITCH for note in attacks]
    if len(words) == len(pinyin) == sum(slots):
        words = list(map(with_reading, words, pinyin))
    elif len(pinyin) == sum(slots):
        words = pinyin
    elif len(words) != sum(slots):
        raise InputError(
            f"{place}: {sum(slots)} notes start a syllable, but the text has {len(words)} "
            f"and the phones spell {len(pinyin)} in Mandarin"
        )
    sung = iter(words)
    return [next(sung) if slot else "SP" for slot in slots]


def _borrow_pitches(notes: list[Note]) -> list[Note]:
    """Give a syllable written on a rest the pitch before it, or at the start the first pitch."""
    midi = next(note.midi for note in notes if note.midi != _NO_PITCH)
    pitched = []
    for note in notes:
        midi = midi if note.midi == _NO_PITCH else note.midi
        pitched.append(replace(note, midi=midi))
    return pitched
