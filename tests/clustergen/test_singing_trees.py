"""Trees learn from a few lines of the shipped voice, and sing another."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from espnet_bisinger import Voice, parse_notes, pronounce, underlay
from espnet_bisinger.corpus.datadir import write_data_directory
from espnet_bisinger.corpus.synthetic import save_utterance
from espnet_bisinger.evaluation.tuning import cents_off
from espnet_bisinger.recipe import clustergen, stages
from espnet_bisinger.recipe.layout import FILES
from espnet_bisinger.voice.manifest import SHIPPED_VOICE
from espnet_bisinger.voice.phrases import split_phrases
from espnet_bisinger.voice.render import PackedBiSinger


def song(lyrics, notes):
    return underlay(parse_notes(notes), lyrics, "lyrics")


def test_the_same_trees_sing_in_tune_and_on_time(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        "espnet_bisinger.parallel.ProcessPoolExecutor", lambda *_, **__: ThreadPoolExecutor(1)
    )
    teacher, rng, utterances = PackedBiSinger(SHIPPED_VOICE), np.random.default_rng(0), []
    for number in range(6):
        notes = " ".join(f"{name}4:0.4" for name in rng.permutation(list("CDEFG")))
        score = song(" ".join(rng.permutation("see me my sun moon".split())), f"rest:0.2 {notes}")
        (beats,) = split_phrases(pronounce(score))
        made = teacher.predict(beats, teacher.manifest.singers[0], teacher.manifest.sampler, rng)
        described = f"line{number}", "alto", "singing", "song", beats, made.edges - made.edges[0]
        utterances.append(save_utterance(Path(), *described, made.features, made.hertz))
    write_data_directory(Path("data/tr_no_dev"), utterances[1:])
    write_data_directory(Path("data/dev"), utterances[:1])
    config, exp = FILES / "conf/tuning/train_clustergen.yaml", Path("exp")
    stages.features(config, Path("data"), Path("raw"), 1, 1, 1)
    stages.tables(config, Path("data"), Path("raw"))
    exp.mkdir()
    clustergen.train(config, Path("raw"), Path("raw/singers.json"), exp, 1)
    clustergen.pack(exp, SHIPPED_VOICE / "CARD.md")

    score = song("my - moon me", "rest:0.5 A4:0.5 G4:0.5 C4:0.6 E4:0.5")
    samples = Voice.load(exp / "voice").sing(score)
    assert len(samples) / 24_000 == pytest.approx(2.75)
    assert cents_off(samples, 24_000, score.notes).max() < 50
    assert samples[:2400].std() < 0.05 * samples[36_000:48_000].std()
    assert "Synthetic audio" in (exp / "voice/CARD.md").read_text()
