"""Measure the corpus once: spectra for the recogniser, and `Speech` for the other networks."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from espnet_bisinger.audio.files import read_audio
from espnet_bisinger.corpus.aligner import train_aligner
from espnet_bisinger.corpus.prepare import DEV_SET, SETS, TRAIN_SET
from espnet_bisinger.corpus.tables import read_table, write_table
from espnet_bisinger.parallel import parallel_map
from espnet_bisinger.pronunciation.hearing import (
    Observation,
    chain,
    measure,
    observe,
    save_aligner,
)
from espnet_bisinger.pronunciation.speech import AUDIO, WIDTH, Speech

ALIGNER, SPECTRA = "aligner.npz", "spectra.npz"
ALIGNER_SENTENCES = 400


def dump_speech(data: Path, folder: Path, jobs: int) -> None:
    sets = {part: read_table(data / part / "wav.scp") for part in SETS}
    paths = sets[TRAIN_SET] | sets[DEV_SET]
    phones = read_phones(data / TRAIN_SET) | read_phones(data / DEV_SET)
    observed = parallel_map(_observe, list(paths.values()), jobs, "Measuring")
    heard = dict(zip(paths, observed, strict=True))
    chosen = varied(phones, ALIGNER_SENTENCES)
    aligner = train_aligner([chain(heard[name].mel, phones[name]) for name in chosen])
    for part, names in sets.items():
        (folder / part / "speech").mkdir(parents=True, exist_ok=True)
        files = {name: folder / part / "speech" / f"{name}.npy" for name in names}
        for name, file in files.items():
            np.save(file, measure(aligner, heard[name], phones[name]).rows())
        write_table(folder / part / "speech.scp", files)
        shapes = {name: f"{len(phones[name])},{WIDTH}" for name in names}
        write_table(folder / part / "speech_shape", shapes)
        spectra = {name: heard[name].mel.astype(np.float16) for name in names}
        np.savez(folder / part / SPECTRA, allow_pickle=False, **spectra)
    save_aligner(aligner, folder / ALIGNER)


def read_phones(folder: Path) -> dict[str, list[str]]:
    return {name: line.split() for name, line in read_table(folder / "phones").items()}


def read_speech(folder: Path) -> dict[str, Speech]:
    files = read_table(folder / "speech.scp")
    return {name: Speech.from_rows(np.load(file)) for name, file in files.items()}


def varied(phones: Mapping[str, Sequence[str]], count: int) -> list[str]:
    """The sentences with the rarest phones, which hold the common ones too."""
    met = Counter(phone for sentence in phones.values() for phone in sentence)
    return sorted(phones, key=lambda name: min(met[phone] for phone in phones[name]))[:count]


def _observe(path: str) -> Observation:
    return observe(read_audio(Path(path), AUDIO.rate))
