"""Stages 2 to 4: features and ids for ESPnet's loader, the length filter, and the token list."""

import json
import logging
from collections import defaultdict
from collections.abc import Container, Sequence
from dataclasses import asdict
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
import soundfile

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
        rows = json.loads(Path(scores[name]).read_bytes())["note"]
        notes[singers[name]] += [row[3] for row in rows if row[3]]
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
    data: Path,
    folder: Path,
    settings: AudioSettings,
    edited: Container[str],
    share: slice,
    processes: int,
) -> None:
    """Save features and log F0 for one job's `share` of the utterances.

    Known frames are used as they are, but not where the audio has been `edited` since.
    """
    audio = read_table(data / "wav.scp")
    exact = (data / "frames.scp").exists() and settings == SPEECH_SETTINGS
    known = read_table(data / "frames.scp") if exact else {}
    items = [
        (name, Path(path if name in edited else known.get(name, path)))
        for name, path in audio.items()
    ]
    for stream in STREAMS:
        (folder / stream).mkdir(parents=True, exist_ok=True)
    dump = partial(_dump, folder, settings)
    list(parallel_map(dump, items[share], processes, f"Features ({data.name})"))


def _dump(folder: Path, settings: AudioSettings, item: tuple[str, Path]) -> None:
    name, source = item
    try:
        if source.suffix == ".npz":
            frames = load_frames(source)
        else:
            frames = analyse(read_audio(source, settings.rate), settings)
    except (InputError, soundfile.LibsndfileError) as error:
        raise InputError(f"{source}: {error}") from error
    np.save(folder / "feats" / f"{name}.npy", frames.features)
    np.save(folder / "pitch" / f"{name}.npy", np.log(frames.hertz)[:, None])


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


def check_tables(data: Path) -> None:
    """A user may have edited the tables. Removing a line from wav.scp leaves its utterance out."""
    names = read_table(data / "wav.scp")
    for table in ("text", "label", "score.scp", "languages", "utt2spk", "utt2style"):
        if missing := names.keys() - read_table(data / table).keys():
            raise InputError(f"{data / table}: no line for {min(missing)}, which is in wav.scp")


def _write_ids(data: Path, folder: Path, singers: Sequence[str]) -> None:
    styles, sung_by = read_table(data / "utt2style"), read_table(data / "utt2spk")
    sids = {
        name: f"{singers.index(sung_by[name])} {STYLES.index(styles[name])}"
        for name in read_table(data / "wav.scp")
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
