"""A tiny voice, trained by the recipe's stages on tones that stand for phonemes."""

import zlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import soundfile

from espnet_bisinger.lyrics.indonesian_speech import spoken_words
from espnet_bisinger.recipe import clustergen, speech, speech_data
from espnet_bisinger.recipe.layout import FILES

RATE = 16_000
WORDS = "sama misi masa lima sumi alis".split()


def tone(phone, hertz, rng):
    time = np.arange(round((0.12 if phone in "aiu" else 0.07) * RATE)) / RATE
    if phone == "s":
        return rng.normal(0, 0.02, len(time))
    harmonics, formant = hertz * np.arange(1, 20), 400 + zlib.crc32(phone.encode()) % 2500
    weights = 100 / harmonics + np.exp(-(((harmonics - formant) / 300) ** 2))
    return 0.05 * weights @ np.sin(2 * np.pi * harmonics[:, None] * time)


def record(path, text, rng):
    """A statement is at 150 Hz, and a question at 200."""
    words, hertz = spoken_words(text, "text")[0], 200 if "?" in text else 150
    tones = [tone(p, hertz, rng) for word in words for s in word.syllables for p in s.phones]
    samples = np.pad(np.concatenate(tones), RATE // 8)
    soundfile.write(path, samples + rng.normal(0, 1e-4, len(samples)), RATE)


@pytest.fixture(scope="session")
def spoken_run(tmp_path_factory):
    root, rng = tmp_path_factory.mktemp("speech") / "suara #1", np.random.default_rng(0)
    (corpus := root / "corpus").mkdir(parents=True)
    rows = ["id\tspeaker\tsentence"]
    for number in range(36):
        text = f"{WORDS[number % 6]} {WORDS[number // 6]}{'.?'[number % 5 < 2]}"
        record(corpus / f"take {number}.wav", text, rng)
        rows.append(f"take {number}\tani\t{text}")
    record(corpus / "untold.wav", "sama", rng)
    soundfile.write(corpus / "silent.wav", np.zeros(RATE), RATE)
    (corpus / "transcripts.tsv").write_text("\n".join([*rows, "silent\tani\tsama"]))
    config, sizes = (FILES / f"conf/tuning/{name}_indonesian.yaml" for name in ("train", "data"))
    data, frames, labels, exp = (root / name for name in ("data", "frames", "labels", "exp"))
    exp.mkdir()
    with pytest.MonkeyPatch.context() as patch:  # Spawning a worker takes seconds.
        pool = "espnet_bisinger.parallel.ProcessPoolExecutor"
        patch.setattr(pool, lambda *_, **__: ThreadPoolExecutor(1))
        speech_data.data(sizes, [f"folder:{corpus}"], "", root / "cache", root, data, False, 1)
        speech.features(config, data, frames, 1)
    speech.align(config, data, "", frames, labels)
    speech.train(config, data, "", frames, labels, exp, 1)
    clustergen.pack(exp, data / "CARD.md")
    return root
