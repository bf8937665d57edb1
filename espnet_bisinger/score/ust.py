"""UTAU projects: a row of notes and rests, each in a section of `key=value` lines."""

import json
import re

from espnet_bisinger.errors import InputError
from espnet_bisinger.score import limits
from espnet_bisinger.score.fields import not_negative, number, of_kind, positive
from espnet_bisinger.score.legacy_text import decode_lyrics
from espnet_bisinger.score.score import Note
from espnet_bisinger.score.sheet import Part, Sheet
from espnet_bisinger.score.utau import TICKS_PER_BEAT, sung_text

_NOT_NOTES = ("VERSION", "SETTING", "DELETE")


def read(data: bytes) -> Sheet:
    sections = _sections(data)
    lyrics, notices = decode_lyrics(
        [fields.get("Lyric", "").encode("utf-8", "surrogateescape") for _, fields in sections]
    )
    notes = []
    tempos = {}
    tick = 0.0
    for (name, fields), lyric in zip(sections, lyrics, strict=True):
        place = f"[#{name}]"
        start = tick / TICKS_PER_BEAT
        if tempo := fields.get("Tempo"):
            # UTAU writes numbers with the decimal sign of the computer it runs on.
            tempos[start] = positive(tempo.replace(",", "."), "the tempo", place)
        if name in _NOT_NOTES:
            continue
        of_kind(str, fields.get("Lyric"), "Lyric", place)
        text = sung_text(lyric)
        if not text or text == "r":
            tick += not_negative(fields.get("Length"), "Length", place)
            continue
        tick += positive(fields.get("Length"), "Length", place)
        midi = round(number(fields.get("NoteNum"), "NoteNum", place))
        notes.append(Note(start, tick / TICKS_PER_BEAT, midi, text, place))
    return Sheet([Part("", notes)], tempos, tick / TICKS_PER_BEAT, notices)


def _sections(data: bytes) -> list[tuple[str, dict[str, str]]]:
    """The sections before `[#TRACKEND]`. Names repeat (`[#INSERT]`), so configparser cannot."""
    try:
        # This honours a byte order mark, and keeps other bytes as they are for `decode_lyrics`.
        text = data.decode(json.detect_encoding(data), "surrogateescape")
    except UnicodeDecodeError as error:
        raise InputError(f"not a UST file: {error.reason}") from error
    sections: list[tuple[str, dict[str, str]]] = []
    for line in map(str.strip, re.split(r"[\r\n]+", text)):
        if line == "[#TRACKEND]":
            return sections
        if heading := re.fullmatch(r"\[#(\w+)\]", line):
            sections.append((heading[1], {}))
            limits.NOTES.check(len(sections))
        elif sections:
            key, _, value = line.partition("=")
            sections[-1][1][key.strip()] = value.strip()
    if sections:
        raise InputError(f"[#{sections[-1][0]}]: the file is cut short; [#TRACKEND] is missing")
    raise InputError("not a UST file: it has no [#SETTING] or note sections")
