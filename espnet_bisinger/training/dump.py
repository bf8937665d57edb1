"""Stages 2 to 4: features and ids for ESPnet's loader, the length filter, and the token list."""

import json
import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np

from espnet_bisinger.audio.analysis import analyse
from espnet_bisinger.audio.files import read_audio
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.corpus.rehearsal import REHEARSED
from espnet_bisinger.corpus.speech import SPEECH_SETTINGS, load_frames
from espnet_bisinger.corpus.tables import read_table, write_table
from espnet_bisinger.errors import InputError
from espnet_bisinger.files import whole_file, whole_folder
from espnet_bisinger.lyrics.phones import LANGUAGES
from espnet_bisinger.parallel import parallel_map
from espnet_bisinger.voice.beats import SILENCE
from espnet_bisinger.voice.model import Singer
from espnet_bisinger.voice.tokens import STYLES, TOKENS

logger = logging.getLogger(__name__)

TABLES = ("wav.scp", "text", "label", "score.scp", "utt2sid", "utt2lid", "feats.scp", "pitch.scp")
SECONDS = (0.1, 20.0)
RANGE_PERCENTILES = (1, 99)


def describe_singers(data: Path) -> list[Singer]:
    """Each singer's name, range and most song-like style; the one with the most notes first."""
    singers, styles = read_table(data / "utt2spk"), read_table(data / "utt2style")
    notes: dict[str, list[int]] = defaultdict(list)
    styles_of: dict[str, set[str]] = defaultdict(set)
    for name, score in read_table(data / "score.scp").items():
        notes[singers[name]] += [
            row[3] for row in json.loads(Path(score).read_bytes())["note"] if row[3]
        ]
        styles_of[singers[name]].add(styles[name])
    described = []
    for singer in sorted(notes, key=lambda name: (name.startswith(REHEARSED), -len(notes[name]))):
        low, high = np.percentile(notes[singer], RANGE_PERCENTILES, method="nearest").tolist()
        style = min(styles_of[singer], key=("singing", "pseudo-singing", "speech").index)
        described.append(Singer(singer, low, high, style))
    return described


def write_singers(path: Path, singers: Sequence[Singer]) -> None:
    with whole_file(path) as draft:
        draft.write_text(json.dumps(list(map(asdict, singers)), indent=1))


def read_singers(path: Path) -> list[Singer]:
    return [Singer(**fields) for fields in json.loads(path.read_bytes())]


def dump_features(
    data: Path, folder: Path, singers: Sequence[str], settings: AudioSettings, jobs: int
) -> None:
    audio, labels = read_table(data / "wav.scp"), read_table(data / "label")
    exact = (data / "frames.scp").exists() and settings == SPEECH_SETTINGS
    sources = audio | (read_table(data / "frames.scp") if exact else {})
    with whole_folder(folder) as draft:
        for stream in ("feats", "pitch"):
            (draft / stream).mkdir()
            write_table(draft / f"{stream}.scp", {n: folder / stream / f"{n}.npy" for n in audio})
        items = [(name, Path(sources[name]), labels[name]) for name in audio]
        snapped = parallel_map(
            partial(_dump, draft, settings), items, jobs, f"Features ({data.name})"
        )
        write_table(draft / "label", dict(zip(audio, snapped, strict=True)))
        for table in ("wav.scp", "text", "score.scp"):
            write_table(draft / table, read_table(data / table))
        _write_ids(data, draft, singers)


def _dump(folder: Path, settings: AudioSettings, item: tuple[str, Path, str]) -> str:
    """Save features and log F0. Return the label moved onto frames, so that all lengths agree."""
    name, source, label = item
    if source.suffix == ".npz":
        frames = load_frames(source)
    else:
        frames = analyse(read_audio(source, settings.rate), settings)
    np.save(folder / "feats" / f"{name}.npy", frames.features)
    np.save(folder / "pitch" / f"{name}.npy", np.log(frames.hertz)[:, None])
    fields, count = label.split(), len(frames.hertz)
    edges = [0, *(min(settings.frames(float(start)), count) for start in fields[3::3]), count]
    spans = zip(pairwise(np.divide(edges, settings.frame_rate)), fields[2::3], strict=True)
    return " ".join(f"{start:.5f} {end:.5f} {phone}" for (start, end), phone in spans)


def _write_ids(data: Path, folder: Path, singers: Sequence[str]) -> None:
    styles = read_table(data / "utt2style")
    sids = {
        name: f"{singers.index(singer)} {STYLES.index(styles[name])}"
        for name, singer in read_table(data / "utt2spk").items()
    }
    lids = {
        name: " ".join(str(LANGUAGES.index(language)) for language in languages.split())
        for name, languages in read_table(data / "languages").items()
    }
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
