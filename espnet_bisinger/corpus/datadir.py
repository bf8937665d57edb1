"""Write utterances as an ESPnet singing data directory, and read its scores back."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from pathlib import Path

from espnet_bisinger.corpus.tables import read_corpus_text, write_table
from espnet_bisinger.corpus.utterance import Utterance
from espnet_bisinger.errors import InputError
from espnet_bisinger.files import whole_folder
from espnet_bisinger.voice.beats import Beat

SLUR_LYRIC = "—"
"""The only lyric that ESPnet takes for a slur."""
NOMINAL_TEMPO = 120
"""ESPnet requires a tempo, but reads all times in seconds."""


@dataclass(frozen=True, slots=True)
class ScoreRow:
    """A note of a file in `score.scp`. A rest's `midi` is 0."""

    start: float
    end: float
    midi: int
    phones: tuple[str, ...]
    slur: bool


def read_score_rows(path: Path) -> list[ScoreRow]:
    text = read_corpus_text(path)
    try:
        score = json.loads(text)
        notes = [dict(zip(score["item_list"], row, strict=True)) for row in score["note"]]
        return [
            ScoreRow(
                float(note["st"]),
                float(note["et"]),
                int(note["midi"]),
                tuple(note.get("phn", "").split("_")),
                note["lyric"] == SLUR_LYRIC,
            )
            for note in notes
        ]
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
        raise InputError(f"{path}: not an ESPnet score") from error


def read_beats(score: Path, languages: Sequence[str]) -> list[Beat]:
    """`languages` has a code for each phone. A score does not say which is held: `held` is 0."""
    rows = read_score_rows(score)
    *firsts, count = accumulate((len(row.phones) for row in rows), initial=0)
    if count != len(languages):
        raise InputError(f"{score}: it has {count} phones, but languages for {len(languages)}")
    return [
        Beat(row.start, row.end, row.midi, row.phones, 0, languages[first], row.slur)
        for row, first in zip(rows, firsts, strict=True)
    ]


def write_data_directory(folder: Path, utterances: Sequence[Utterance]) -> None:
    tables: dict[str, dict[str, object]] = defaultdict(dict)
    by_singer = defaultdict(list)
    with whole_folder(folder) as draft:
        (draft / "scores").mkdir()
        for utterance in utterances:
            score = Path("scores", f"{utterance.name}.json")
            (draft / score).write_text(_score(utterance.beats), encoding="utf-8")
            for table, value in {**_rows(utterance), "score.scp": folder / score}.items():
                tables[table][utterance.name] = value
            by_singer[utterance.singer].append(utterance.name)
        tables["spk2utt"] = {singer: " ".join(sorted(names)) for singer, names in by_singer.items()}
        for table, rows in tables.items():
            write_table(draft / table, rows)


def _rows(utterance: Utterance) -> dict[str, object]:
    phones = [phone for beat in utterance.beats for phone in beat.phones]
    spans = zip(pairwise(utterance.edges), phones, strict=True)
    rows: dict[str, object] = {
        "wav.scp": utterance.audio,
        "text": " ".join(phones),
        "label": " ".join(f"{start:.4f} {end:.4f} {phone}" for (start, end), phone in spans),
        "languages": " ".join(beat.language for beat in utterance.beats for _ in beat.phones),
        "utt2spk": utterance.singer,
        "utt2style": utterance.style,
    }
    return rows | ({"frames.scp": utterance.frames} if utterance.frames else {})


def _score(beats: Sequence[Beat]) -> str:
    notes = []
    for beat in beats:
        phones = "_".join(beat.phones)
        lyric = SLUR_LYRIC if beat.slur else phones
        notes.append([round(beat.start, 4), round(beat.end, 4), lyric, beat.midi, phones])
    items = ["st", "et", "lyric", "midi", "phn"]
    return json.dumps({"tempo": NOMINAL_TEMPO, "item_list": items, "note": notes})
