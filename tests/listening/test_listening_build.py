import json
from collections import defaultdict
from pathlib import Path

import numpy as np
import pyloudnorm
import pytest
import soundfile

from espnet_bisinger.evaluation.listening.loudness import level

LINES = ["line_one", "line_two", "line_three"]


def key(test="test"):
    return json.loads(Path(test, "key.json").read_text())


def clips():
    """(line, system, path) of each clip."""
    return [
        (trial["line"], system, Path(f"test/page/audio/{clip}.wav"))
        for trial in key()["trials"].values()
        for clip, system in trial["clips"].items()
    ]


@pytest.mark.parametrize("form", ["mos", "preference", "dmos"])
def test_the_page_is_blind_and_the_key_is_true(listen, tones, form):
    tones("system_ours/sung", LINES, 300, seconds=0.45, rate=24000)
    tones("system_theirs", LINES, 900, seconds=0.7, suffix=".flac")
    tones("system_real", [*LINES, "line_unused"], 600, seconds=0.1)
    original = ["--original", "system_real"] if form == "dmos" else []
    assert listen(form, "system_ours", "system_theirs", *original, "-o", "test")[::2] == (0, "")
    for path in Path("test/page").rglob("*.*"):
        assert not any(word in bytes(path) + path.read_bytes() for word in (b"system_", b"line_"))
    headers = defaultdict(set)
    for line, system, path in clips():
        headers[line].add((path.stat().st_size, path.read_bytes()[:44]))
        samples, rate = soundfile.read(path)
        hertz = np.abs(np.fft.rfft(samples)).argmax() * rate / len(samples)
        assert hertz == pytest.approx(300 if system == "system_ours" else 900, abs=3)
        assert samples[-100:].any()
    assert len(clips()) == 6 and [len(found) for found in headers.values()] == [1, 1, 1]
    by_name = sorted(Path("test/page/audio").iterdir())
    assert by_name == sorted(by_name, key=lambda path: path.stat().st_mtime_ns)
    listed = json.loads(Path("test/page/trials.js").read_text()[len("const TEST = ") : -2])
    assert [trial["id"] for trial in listed["trials"]] == sorted(key()["trials"])
    assert all(trial["clips"] == sorted(trial["clips"]) for trial in listed["trials"])


def test_a_seed_repeats_the_lines_but_never_the_names(listen, tones):
    tones("a", range(12))
    for test, seed in ("x", 1), ("y", 1), ("z", 2):
        listen("mos", "a", "--lines", 3, "--seed", seed, "-o", test)
    x, y, z = ({trial["line"] for trial in key(test)["trials"].values()} for test in "xyz")
    assert len(x) == 3 and x == y != z
    assert not key("x")["trials"].keys() & key("y")["trials"].keys()


@pytest.mark.parametrize("rate", [24000, 48000])
def test_the_meter_reads_the_standards_tone(rate):
    """BS.1770: a full-scale 997 Hz sine in one channel reads -3.01."""
    tone = np.sin(2 * np.pi * 997 * np.arange(rate) / rate)
    assert level(tone, rate).lufs == pytest.approx(-3.01, abs=0.05)


@pytest.mark.parametrize("click", [False, True])
def test_clips_are_equally_loud_and_none_clips(listen, tones, click):
    tones("faint", ["x"], 100, gain=0.002, seconds=1)
    tones("loud", ["x"], 3000, gain=1.0, seconds=1)
    noise = np.random.default_rng(0).normal(0, 0.003, 16000)
    noise[8000] = click
    soundfile.write(Path(tones("noise", []), "x.wav"), noise, 16000)
    listen("mos", "faint", "loud", "noise", "-o", "test")
    loudness = key()["loudness"]
    assert loudness < -30 if click else loudness == -23
    for _, _, path in clips():
        samples, rate = soundfile.read(path)
        found = pyloudnorm.Meter(rate, "DeMan").integrated_loudness(samples)
        assert found == pytest.approx(loudness, abs=0.05)
        assert np.abs(samples).max() < 0.9


def test_missing_and_silent_files_are_named(listen, tones):
    tones("a", "xyz")
    tones("b", "x", gain=0)
    tones("b", "y", seconds=0)
    status, _, err = listen("mos", "a", "b", "-o", "test")
    assert status == 0 and "b lacks these lines, so they are left out for all: z" in err
    assert "b/x.wav is silent" in err and "b/y.wav is silent" in err
    peaks = [np.abs(soundfile.read(path)[0]).max() for _, name, path in clips() if name == "b"]
    assert len(peaks) == 2 and max(peaks) < 1e-4


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("mos nowhere", "nowhere: cannot be read"),
        ("mos empty", "empty: no WAV or FLAC files"),
        ("mos a other", "no file name is in all"),
        ("mos a other/a", "two systems are called a"),
        ("mos a broken", "broken/x.wav: not readable"),
        ("mos a --lines 2", "share only 1 lines"),
        ("preference a", "two systems or more"),
        ("pronunciation other --texts texts", "texts: no row of y"),
        ("pronunciation a --texts texts --screening a", "a/right: cannot be read"),
        ("pronunciation a --texts texts --pass-mark 3", "gives only 0 clips"),
    ],
)
def test_bad_input_gets_one_line_and_no_test(listen, tones, arguments, message):
    tones("a", "x")
    tones("other", "y")
    tones("empty", [])
    Path(tones("broken", []), "x.wav").write_text("not audio")
    Path("texts").write_text("x some words\n")
    status, _, err = listen(*arguments.split(), "-o", "test")
    assert status == 1 and message in err and err.count("\n") == 1
    assert not Path("test").exists()


def test_a_key_is_never_replaced(listen, tones):
    listen("mos", tones("a", "x"), "-o", "test")
    first = key()
    assert "new or empty folder" in listen("mos", "a", "-o", "test")[2]
    assert "must end in .md" in listen("results", "test", "a", "-o", "test/key.json")[2]
    assert key() == first
