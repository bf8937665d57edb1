"""RESULTS.md, from the rows of the experiments."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from espnet_bisinger.evaluation.intervals import bootstrap, paired_difference
from espnet_bisinger.markup import markdown_table, markdown_text
from espnet_bisinger.pronunciation import mei
from espnet_bisinger.pronunciation.notation import ACCENT_TYPES, BREAK
from espnet_bisinger.pronunciation.renditions import AUDIBLE_SEMITONES, MOST_CARRIER_DRAWS
from espnet_bisinger.pronunciation.teachers import DRAGGED, MISREAD, PASSED
from espnet_bisinger.pronunciation.trial import ARMS, CEILING, KANA, NO_EDIT, TAG, Row


def results_page(results: Mapping[str, Any]) -> str:
    parts = [
        "# Pronunciation control",
        "An automatic measure, from audio, of a small backbone trained on synthetic speech. No one "
        "listened. In brackets are 95% bootstrap intervals over words. The ceiling is Mei's own "
        "phones, lengths and pitch, put through the same renderer and judge.",
        *_unseen(results["unseen"], results["pool"]),
        *_compounds(results["compounds"]),
        *_known(results["known"]),
        *_teachers(results["teachers"]),
        *_spot_check(results["spot_check"], results["whisper"]),
    ]
    return "\n\n".join(parts) + "\n"


def _right(rows: Sequence[Row], arm: str) -> list[bool]:
    return [row["heard"][arm] == row["reading"] for row in rows]


def _read(rows: Sequence[Row], arm: str) -> list[bool]:
    return [row["heard"][arm] is not None for row in rows]


def _mean(values: Sequence[float]) -> str:
    return f"{bootstrap(values):.2f}" if values else "none"


def _unseen(rows: Sequence[Row], pool: str) -> list[str]:
    followed = [[asked == heard for asked, heard in row["every_accent"].items()] for row in rows]
    requests = list(map(len, followed))
    return [
        f"## {len(rows)} unseen words, from the {pool} pool",
        "### In carriers where the accent is audible",
        f"Each word is in the first of {MOST_CARRIER_DRAWS} carriers in which Mei herself sets its "
        f"accent {AUDIBLE_SEMITONES:g} semitone apart from every other. The "
        f"{sum(not row['audible'] for row in rows)} words that have none stay in their first.",
        *_arms(rows),
        f"With no edit, {sum(row['refused'] for row in rows)} were refused for a kanji that the "
        f"backbone has never seen. Asked for every accent that each word could have "
        f"({sum(requests)} requests), which no guess can satisfy, the tag gives "
        f"{bootstrap(list(map(np.mean, followed)), requests):.2f}.",
        "### In the first carrier drawn, audible or not",
        *_arms([row | {"heard": row["first_carrier"]} for row in rows]),
    ]


def _arms(rows: Sequence[Row]) -> list[str]:
    groups = [[row for row in rows if row["type"] == kind] for kind in ACCENT_TYPES]

    def lead(group: Sequence[Row], arm: str) -> str:
        return f"{paired_difference(_right(group, TAG), _right(group, arm)):+.2f}" * (arm != TAG)

    header = ["Arm", "Reading right", "Reading and accent right", "Tag less this"]
    overall = [
        [arm, _mean(_read(rows, arm)), _mean(_right(rows, arm)), lead(rows, arm)] for arm in ARMS
    ]
    by_type = [[arm, *(_mean(_right(group, arm)) for group in groups)] for arm in ARMS]
    by_type.append([f"{TAG} less {KANA}", *(lead(group, KANA) for group in groups)])
    return [markdown_table(header, overall), markdown_table([header[2], *ACCENT_TYPES], by_type)]


def _compounds(rows: Sequence[Row]) -> list[str]:
    def line(label: str, arm: str, asked: str) -> list[str]:
        heard = [row["heard"][arm] for row in rows]
        exact = [each == row[asked] for each, row in zip(heard, rows, strict=True)]
        split = [BREAK in (each or "") for each in heard]
        return [label, _mean(_read(rows, arm)), _mean(split), _mean(exact)]

    lines = [
        line("tag with /", "split", "reading"),
        line("tag without /", "joined", "joined"),
        line(KANA, KANA, "reading"),
        line(CEILING, CEILING, "reading"),
    ]
    return [
        f"## The phrase mark, on {len(rows)} compounds of unseen words",
        "The judge chooses among the two-phrase rendition and every one-phrase rendition.",
        markdown_table(["Arm", "Reading right", "Heard as two phrases", "Heard as wanted"], lines),
    ]


def _known(rows: Sequence[Row]) -> list[str]:
    right = [row for row in rows if TAG in row["heard"]]
    moved = [row for row in right if TAG in row]
    lines = [
        [label, *(_mean([row[other][unit] for row in moved]) for unit in ("semitones", "mcd"))]
        for label, other in (("the same with a tag", TAG), ("Mei's own, for scale", mei.NAME))
    ]
    header = ["From the unedited take to", "Word's pitch (RMS semitones)", "Sentence's MCD (dB)"]
    return [
        "## Tagging a word that was already right",
        f"Of {len(rows)} words that the backbone learned and that taught no tag, it says "
        f"{_mean(_right(rows, NO_EDIT))} right unedited. Of those {len(right)}, "
        f"{_mean(_right(right, TAG))} are still right with a tag.",
        markdown_table(header, lines),
    ]


def _teachers(counts: Mapping[str, int]) -> list[str]:
    return [
        "## Teachers",
        f"{counts['words']} words in {counts['carriers']} carriers gave {counts[PASSED]} teachers, "
        f"{counts['redrawn']} of them on a redraw. The rate guard turned down {counts[DRAGGED]} "
        f"takes, and the recogniser {counts[MISREAD]}.",
    ]


def _spot_check(rows: Sequence[Row], whisper: str) -> list[str]:
    labels = {
        PASSED: "passed by the recogniser",
        mei.NAME: "the same sentences from Mei",
        MISREAD: "turned down by the recogniser",
    }
    groups = {label: [row for row in rows if row["group"] == key] for key, label in labels.items()}
    lines = [
        [
            label,
            len(group),
            *(_mean([row[key] for row in group]) for key in ("word_heard", "mora_error")),
        ]
        for label, group in groups.items()
    ]
    return [
        f"## The screen against {markdown_text(whisper)}",
        markdown_table(["Takes", "Number", "Whisper hears the word", "Mora error"], lines),
    ]
