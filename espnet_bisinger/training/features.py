"""Stage 2's long part: features and log F0 for each utterance, which jobs can share."""

from collections.abc import Container
from functools import partial
from pathlib import Path

import numpy as np
import soundfile

from espnet_bisinger.audio.analysis import analyse
from espnet_bisinger.audio.files import read_audio
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.corpus.speech import SPEECH_SETTINGS, load_frames
from espnet_bisinger.corpus.tables import read_table
from espnet_bisinger.errors import InputError
from espnet_bisinger.parallel import parallel_map
from espnet_bisinger.training.dump import STREAMS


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
