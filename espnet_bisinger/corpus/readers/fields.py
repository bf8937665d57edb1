"""The text files, lists and names that several layouts share."""

import re
from collections.abc import Collection, Iterable, Sequence, Sized
from itertools import accumulate, pairwise
from pathlib import Path

from espnet_bisinger.corpus.item import Script
from espnet_bisinger.corpus.labels import Label, labelled_script
from espnet_bisinger.errors import InputError
from espnet_bisinger.score.fields import named_pitch, not_negative, number


def same_length(**lists: Sized) -> None:
    if len({len(each) for each in lists.values()}) > 1:
        counts = ", ".join(f"{len(each)} {name}" for name, each in lists.items())
        raise InputError(f"the lists differ in length: {counts}")


def end_to_end(lengths: Iterable[object], place: str) -> list[tuple[float, float]]:
    seconds = (not_negative(length, "a length", place) for length in lengths)
    return list(pairwise(accumulate(seconds, initial=0.0)))


def note_number(name: str, place: str) -> int:
    """Read `G#4/Ab4`, or `B3+34` with its cents. A rest is 0."""
    if name.lower() == "rest":
        return 0
    return named_pitch(re.sub(r"/.*|(?<=\d)[+-][\d.]+$", "", name), place)


def songs_of(stems: Collection[str]) -> dict[str, str]:
    """`Hello_seg002` is a phrase of `hello`. So is `Hello1_seg002`, if there is a `Hello`."""
    songs = {stem: (re.sub(r"[\s_#-]+(seg)?\d+$", "", stem) or stem).casefold() for stem in stems}
    known = set(songs.values())
    return {
        stem: plain if (plain := song.rstrip("0123456789_- ")) in known else song
        for stem, song in songs.items()
    }


def visible(paths: Iterable[Path], root: Path) -> Sequence[Path]:
    """Sorted, and without the hidden files that archives and file managers leave."""
    return sorted(
        path for path in paths if not any(part[0] == "." for part in path.relative_to(root).parts)
    )


def script_by_phone(
    phones: Sequence[str], lengths: Sequence[object], notes: Sequence[int], slurs: Sequence[object]
) -> Script:
    """Mandarin with one entry for each phone. Note lengths add nothing to the phones' own."""
    same_length(phones=phones, lengths=lengths, notes=notes, slurs=slurs)
    spans = end_to_end(lengths, "the phone lengths")
    labels = [
        Label(*span, phone, number(slur, "a flag", "the slurs") > 0)
        for span, phone, slur in zip(spans, phones, slurs, strict=True)
    ]
    return labelled_script(labels, "zh", [(*at, n) for at, n in zip(spans, notes, strict=True)])
