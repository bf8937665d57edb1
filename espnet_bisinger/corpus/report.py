"""Describe a prepared corpus in Markdown: how much of what, and what was left out."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from espnet_bisinger.audio.pitch import note_name
from espnet_bisinger.corpus.utterance import Utterance
from espnet_bisinger.files import whole_file
from espnet_bisinger.lyrics.phones import PHONES
from espnet_bisinger.markup import markdown_table

RARE = 10
"""A phone heard fewer times than this will be sung poorly."""


def write_report(
    utterances: Sequence[Utterance],
    left_out: Sequence[tuple[str, str]],
    path: Path,
    notices: Sequence[tuple[str, str]] = (),
) -> None:
    hours = sum(each.edges[-1] for each in utterances) / 3600
    sections = [
        f"# Corpus\n\n{len(utterances)} utterances, {hours:.3f} hours; {len(left_out)} left out.",
        _table("Hours", "Singer|Language|Style|Utterances|Hours", _hours(utterances)),
        _table("Phones", f"Language|Heard|Never|Under {RARE} times", _coverage(utterances)),
        _table("Pitch", "Singer|Lowest|5%|Median|95%|Highest", _ranges(utterances)),
        _table("Left out", "Reason|Count|Items", _by_remark(left_out)),
        _table("Notices", "Notice|Count|Items", _by_remark(notices)),
    ]
    with whole_file(path) as draft:
        draft.write_text("\n\n".join(sections) + "\n", encoding="utf-8")


def _hours(utterances: Sequence[Utterance]) -> Iterable[Sequence[object]]:
    groups = defaultdict(list)
    for each in utterances:
        language = "+".join(sorted({beat.language for beat in each.beats}))
        groups[each.singer, language, each.style].append(each.edges[-1])
    return [(*key, len(groups[key]), f"{sum(groups[key]) / 3600:.3f}") for key in sorted(groups)]


def _coverage(utterances: Sequence[Utterance]) -> Iterable[Sequence[object]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for beat in (beat for each in utterances for beat in each.beats):
        counts[beat.language].update(beat.phones[beat.slur :])
    for language, count in sorted(counts.items()):
        never = [phone for phone in PHONES if not count[phone]]
        rare = [phone for phone in PHONES if 0 < count[phone] < RARE]
        heard = f"{len(PHONES) - len(never)} of {len(PHONES)}"
        yield language, heard, " ".join(never), " ".join(rare)


def _ranges(utterances: Sequence[Utterance]) -> Iterable[Sequence[object]]:
    notes: dict[str, list[int]] = defaultdict(list)
    for each in utterances:
        notes[each.singer] += [beat.midi for beat in each.beats if not beat.is_rest]
    for singer in sorted(notes):
        marks = np.percentile(notes[singer], (0, 5, 50, 95, 100), method="nearest")
        yield singer, *map(note_name, marks.tolist())


def _by_remark(remarks: Sequence[tuple[str, str]]) -> Iterable[Sequence[object]]:
    names = defaultdict(list)
    for name, remark in remarks:
        names[remark].append(name)
    return [(remark, len(own), ", ".join(own)) for remark, own in names.items()]


def _table(title: str, columns: str, rows: Iterable[Sequence[object]]) -> str:
    body = list(rows)
    return f"## {title}\n\n" + (markdown_table(columns.split("|"), body) if body else "None.")
