from pathlib import Path

import numpy as np
import pytest

from espnet_bisinger.corpus.prepare import DEV_SET, TRAIN_SET, write_sets
from espnet_bisinger.corpus.report import write_report
from espnet_bisinger.corpus.tables import read_table
from espnet_bisinger.corpus.utterance import Utterance
from espnet_bisinger.voice.beats import Beat, rest


def utterance(name, singer, song, midi=60):
    beats = rest(0, 1, "en"), Beat(1, 17, midi, ("L", "AA"), 1, "en"), rest(17, 18, "en")
    return Utterance(name, Path("a.wav"), singer, "singing", song, beats, (0, 0.9, 1, 17, 18))


def split(utterances, folder):
    write_sets(utterances, folder)
    tables = (read_table(folder / name / "utt2spk") for name in (TRAIN_SET, DEV_SET))
    return [[each for each in utterances if each.name in table] for table in tables]


@pytest.mark.parametrize("seed", range(10))
def test_songs_stay_whole_and_every_singer_trains(tmp_path, seed):
    rng = np.random.default_rng(seed)
    utterances = [utterance(f"u{n}", f"s{n % 2}", f"song{rng.integers(12)}") for n in range(40)]
    utterances += [utterance(f"solo{n}", f"guest{n}", f"{seed} own {n}") for n in range(10)]
    train, dev = split(utterances, tmp_path)
    assert len(train) + len(dev) == 50 and 0 < len(dev) <= 10
    assert {each.song for each in train}.isdisjoint(each.song for each in dev)
    assert len({each.singer for each in train}) == 12


@pytest.mark.parametrize(
    ("count", "songs", "sizes"), [(10, 1, [9, 1]), (10, 2, [9, 1]), (1, 1, [1, 1])]
)
def test_too_few_songs_still_give_two_sets(tmp_path, caplog, count, songs, sizes):
    utterances = [utterance(f"u{n}", "one", f"song{n % songs}") for n in range(count)]
    assert [len(each) for each in split(utterances, tmp_path)] == sizes
    assert "Too few songs" in caplog.text


def test_the_report_counts_and_keeps_names_as_text(tmp_path):
    utterances = [utterance(f"u{n}", "ann", "song", 57 + n) for n in range(5)]
    write_report(utterances, [("<b>|x\n*y*", "the audio is silent")], tmp_path / "r.md")
    report = (tmp_path / "r.md").read_text(encoding="utf-8")
    assert "| ann | en | singing | 5 | 0.025 |" in report
    assert "| en | 2 of 39 | AE AH " in report and "| AA L |" in report
    assert "| ann | A3 | A3 | B3 | C#4 | C#4 |" in report
    assert r"| the audio is silent | 1 | \<b\>\|x \*y\* |" in report
