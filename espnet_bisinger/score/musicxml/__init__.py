"""MusicXML: `document` opens it, `bars` reads it as written, `performance` plays it through.

The playing follows the `repeats`, and takes each singer's line from the `voices` and `verses`.
"""

from espnet_bisinger.score.musicxml.bars import read_bars
from espnet_bisinger.score.musicxml.document import written_parts
from espnet_bisinger.score.musicxml.performance import perform
from espnet_bisinger.score.sheet import Sheet


def read(data: bytes, verse: int | None) -> Sheet:
    return perform([(name, read_bars(measures)) for name, measures in written_parts(data)], verse)
