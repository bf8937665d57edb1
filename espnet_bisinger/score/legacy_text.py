"""Lyrics from MIDI and UST files, which do not say what encoding they are in."""

import re
from contextlib import suppress

# Each codec's name for people, and the two-byte codes of its everyday characters. Most bytes are
# valid in all three, but in a wrong one they come out as rare characters.
_CODECS = {
    "gb18030": ("GBK", re.compile(rb"[\xa1\xa3\xb0-\xd7][\xa1-\xfe]")),
    "cp950": ("Big5", re.compile(rb"[\xa1\xa4-\xc5].", re.DOTALL)),
    "cp932": ("Shift-JIS", re.compile(rb"[\x81-\x83\x88-\x97].", re.DOTALL)),
}
# Short lyrics can be everyday characters in both GBK and Big5; the commonest ones decide.
_COMMONEST = frozenset(
    "的一是不了在人有我你他她这這中大来來上个個到说說们們为為子和地出道也时時年得就那要下以生"
    "会會自着著去之过過家对對里裡后後小么麼心多天而能好都然没沒日于起还還成事只作当當想看无無"
    "开開手用方又如前所见見头頭面同三已老从從长長知月明光风風雨花山水海春夜梦夢爱愛情歌啊啦"
)
# A Western letter and its neighbour can pass for one Asian character inside a Latin word.
_INSIDE_A_WORD = re.compile(r"(?<=[A-Za-z])[^\x00-\x7f]|[^\x00-\x7f](?=[a-z])")
_LEAST_PLAUSIBLE = 0.4


def decode_lyrics(lyrics: list[bytes]) -> tuple[list[str], list[str]]:
    """The lyrics as text, all in one encoding, and a notice if that had to be guessed."""
    with suppress(UnicodeDecodeError):
        return [lyric.decode("utf-8-sig") for lyric in lyrics], []
    scores = {codec: _plausibility(b"\n".join(lyrics), codec) for codec in _CODECS}
    codec = max(scores, key=scores.__getitem__)
    name = _CODECS[codec][0]
    if scores[codec] < _LEAST_PLAUSIBLE:
        codec, name = "cp1252", "Windows-1252"
    notice = f"the lyrics are not UTF-8; read as {name}"
    return [lyric.decode(codec, "replace") for lyric in lyrics], [notice]


def _plausibility(data: bytes, codec: str) -> float:
    text = data.decode(codec, "replace")
    wide = [character for character in _INSIDE_A_WORD.sub("", text) if not character.isascii()]
    everyday = _CODECS[codec][1]
    points = sum(
        bool(everyday.fullmatch(character.encode(codec, "replace"))) + (character in _COMMONEST)
        for character in wide
    )
    return points / max(1, sum(not character.isascii() for character in text))
