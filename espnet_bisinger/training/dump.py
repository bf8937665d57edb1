"""Stages 2 to 4: the tables that ESPnet's loader reads, the length filter and the token list."""

import json
import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path

import numpy as np

from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.corpus.datadir import read_score_rows
from espnet_bisinger.corpus.tables import read_table, write_table
from espnet_bisinger.corpus.utterance import REHEARSED
from espnet_bisinger.errors import InputError
from espnet_bisinger.files import whole_file, whole_folder
from espnet_bisinger.lyrics.phones import LANGUAGES
from espnet_bisinger.voice.beats import SILENCE
from espnet_bisinger.voice.model import Singer
from espnet_bisinger.voice.tokens import STYLES, TOKENS

logger = logging.getLogger(__name__)

TABLES = ("wav.scp", "text", "label", "score.scp", "utt2sid", "utt2lid", "feats.scp", "pitch.scp")
STREAMS = ("feats", "pitch")
SECONDS = (0.1, 20.0)
LABEL_SLACK = 0.25
"""Seconds by which edited audio may differ in length from its label."""
RANGE_PERCENTILES = (1, 99)


def describe_singers(data: Path) -> list[Singer]:
    """Each singer's name, range and most song-like style; the one with the most notes first."""
    singers, styles = read_table(data / "utt2spk"), read_table(data / "utt2style")
    notes: dict[str, list[int]] = defaultdict(list)
    styles_of: dict[str, set[str]] = defaultdict(set)
    scores = read_table(data / "score.scp")
    for name in read_table(data / "wav.scp"):
        rows = read_score_rows(Path(scores[name]))
        notes[singers[name]] += [row.midi for row in rows if row.midi]
        styles_of[singers[name]].add(styles[name])
    described = []
    for singer in sorted(notes, key=lambda name: (name.startswith(REHEARSED), -len(notes[name]))):
        if not notes[singer]:
            raise InputError(f"{data / 'score.scp'}: the scores of {singer} have only rests")
        low, high = np.percentile(notes[singer], RANGE_PERCENTILES, method="nearest").tolist()
        style = min(styles_of[singer], key=("singing", "pseudo-singing", "speech").index)
        described.append(Singer(singer, low, high, style))
    return described


def write_singers(path: Path, singers: Sequence[Singer]) -> None:
    with whole_file(path) as draft:
        draft.write_text(json.dumps(list(map(asdict, singers)), indent=1))


def read_singers(path: Path) -> list[Singer]:
    return [Singer(**fields) for fields in json.loads(path.read_bytes())]


def write_tables(data: Path, folder: Path, singers: Sequence[str], settings: AudioSettings) -> None:
    """List the features that all the jobs have saved."""
    names, labels = read_table(data / "wav.scp"), read_table(data / "label")
    for stream in STREAMS:
        write_table(folder / f"{stream}.scp", {n: folder / stream / f"{n}.npy" for n in names})
    snapped = {}
    for name in names:
        count, fields = len(np.load(folder / "pitch" / f"{name}.npy")), labels[name].split()
        if abs((seconds := count / settings.frame_rate) - float(fields[-2])) > LABEL_SLACK:
            raise InputError(
                f"{data / 'label'}: {name} is labelled to {fields[-2]} s, "
                f"but its audio is {seconds:.2f} s long"
            )
        snapped[name] = _on_frames(fields, count, settings)
    write_table(folder / "label", snapped)
    for table in ("wav.scp", "text", "score.scp"):
        write_table(folder / table, read_table(data / table))
    _write_ids(data, folder, singers)


def _on_frames(label: Sequence[str], count: int, settings: AudioSettings) -> str:
    """Move a label's times onto frames, so that all lengths agree."""
    edges = [0, *(min(settings.frames(float(start)), count) for start in label[3::3]), count]
    spans = zip(pairwise(np.divide(edges, settings.frame_rate)), label[2::3], strict=True)
    return " ".join(f"{start:.5f} {end:.5f} {phone}" for (start, end), phone in spans)


def _write_ids(data: Path, folder: Path, singers: Sequence[str]) -> None:
    styles, sung_by = read_table(data / "utt2style"), read_table(data / "utt2spk")
    languages, sids, lids = read_table(data / "languages"), {}, {}
    for name in read_table(data / "wav.scp"):
        if sung_by[name] not in singers:
            raise InputError(f"{data / 'utt2spk'}: {sung_by[name]} has no utterance to train on")
        sids[name] = f"{singers.index(sung_by[name])} {STYLES.index(styles[name])}"
        lids[name] = " ".join(str(LANGUAGES.index(code)) for code in languages[name].split())
    write_table(folder / "utt2sid", sids)
    write_table(folder / "utt2lid", lids)


def keep_usable(source: Path, folder: Path) -> None:
    seconds = {
        name: float(label.split()[-2]) for name, label in read_table(source / "label").items()
    }
    kept = [name for name in seconds if SECONDS[0] <= seconds[name] <= SECONDS[1]]
    if not kept:
        raise InputError(f"{source}: no utterance is {SECONDS[0]} to {SECONDS[1]} s long")
    if left_out := sorted(seconds.keys() - kept):
        logger.warning("Left out, as not %g to %g s long: %s", *SECONDS, " ".join(left_out))
    with whole_folder(folder) as draft:
        for table in TABLES:
            rows = read_table(source / table)
            write_table(draft / table, {name: rows[name] for name in kept})


def trained_phones(dump: Path) -> dict[str, list[str]]:
    """The phones met in each language."""
    languages, met = read_table(dump / "utt2lid"), defaultdict(set)
    for name, text in read_table(dump / "text").items():
        for phone, language in zip(text.split(), languages[name].split(), strict=True):
            if phone != SILENCE:
                met[LANGUAGES[int(language)]].add(phone)
    return {language: sorted(phones) for language, phones in sorted(met.items())}


def write_tokens(dump: Path, path: Path) -> None:
    """The list is always the whole CMU set. ESPnet would turn any other phone into <unk>."""
    if unknown := sorted(set().union(*trained_phones(dump).values()) - set(TOKENS)):
        raise InputError(f"{dump / 'text'}: not CMU phones: {' '.join(unknown)}")
    with whole_file(path) as draft:
        draft.write_text("\n".join(TOKENS) + "\n")
