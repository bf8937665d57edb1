"""What holds for every score: seeded random songs, damaged files and resaved files."""

import random
import re
import subprocess
import sys
from contextlib import suppress
from itertools import accumulate, pairwise

import pytest
from score_files import SAMPLES, keys, midi, musicxml, note, rows, saved, sound, ust, words

from espnet_bisinger.errors import InputError
from espnet_bisinger.score import read_score

TEXT_SAMPLES = [name for name, content in SAMPLES.items() if isinstance(content, str)]
PITCHES = {"A3": 57, "C4": 60, "E4": 64, "G5": 79}


def assert_well_formed(score):
    assert all(0 <= n.start < n.end <= score.seconds and n.lyric for n in score.notes)
    assert all(a.end <= b.start for a, b in pairwise(score.notes))


@pytest.mark.parametrize("seed", range(10))
def test_musicxml_and_ust_give_the_times_of_a_random_song(tmp_path, seed):
    rng = random.Random(seed)
    song = [
        (rng.choice(list(PITCHES)), rng.randint(1, 24) / 12, rng.randint(40, 200), f"la{index}")
        for index in range(30)
    ]
    times = list(accumulate((beats * 60 / bpm for _, beats, bpm, _ in song), initial=0))
    files = {
        "a.xml": musicxml(*(sound(tempo=t) + note(p, b, word) for p, b, t, word in song)),
        "a.ust": ust(*((round(b * 480), word, PITCHES[p], f"Tempo={t}") for p, b, t, word in song)),
    }
    for name, content in files.items():
        score = read_score(saved(tmp_path, name, content))
        assert [n.start for n in score.notes] + [score.seconds] == pytest.approx(times)
        assert [(n.midi, n.lyric) for n in score.notes] == [(PITCHES[p], w) for p, _, _, w in song]


@pytest.mark.parametrize("seed", range(20))
def test_any_pile_of_midi_notes_becomes_one_line_with_every_word(tmp_path, seed):
    rng = random.Random(seed)
    starts = [rng.randrange(0, 9600, rng.choice([1, 240])) for _ in range(40)]
    pile = keys(*((start, start + rng.randint(1, 1500), rng.randint(50, 70)) for start in starts))
    texts = [f"word{index}" for index in range(20)]
    score = read_score(saved(tmp_path, "a.mid", midi(words(texts) + pile)))
    assert_well_formed(score)
    assert [word for n in score.notes for word in n.lyric.split() if word != "-"] == texts


def damaged(content, rng):
    if isinstance(content, str) and rng.random() < 0.7:
        value = rng.choice(list(re.finditer(r'[\w.]+|"[^"]*"', content)))
        odd = rng.choice(["", "0", "-1", "1e14", "1e-9", "NaN", "null", "[]", "{}", '""', "²"])
        return content[: value.start()] + odd + content[value.end() :]
    data = bytearray(content.encode() if isinstance(content, str) else content)
    for _ in range(rng.randint(1, 3)):
        data[rng.randrange(len(data))] = rng.randrange(256)
    return bytes(data)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_is_read_or_refused(tmp_path, name):
    rng = random.Random(name)
    for _ in range(200):
        with suppress(InputError):
            assert_well_formed(read_score(saved(tmp_path, name, damaged(SAMPLES[name], rng))))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", TEXT_SAMPLES)
def test_a_file_resaved_on_windows_reads_the_same(tmp_path, name, encoding):
    resaved = SAMPLES[name].replace("\n", "\r\n").encode(encoding)
    clean = read_score(saved(tmp_path, name, SAMPLES[name]))
    assert rows(read_score(saved(tmp_path, f"歌 #1 {name.upper()}", resaved))) == rows(clean)


def test_an_hour_without_a_rest_keeps_its_exact_length(tmp_path):
    text = musicxml(*[note("C4", 4 / 3, "la") * 3] * 1800)
    score = read_score(saved(tmp_path, "a.xml", text))
    assert (len(score.notes), score.seconds) == (5400, pytest.approx(3600, abs=1e-6))
    assert all(a.end == b.start for a, b in pairwise(score.notes))


def test_importing_the_package_loads_no_parser():
    code = "import sys, espnet_bisinger.score; print({'lxml', 'mido', 'yaml'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
