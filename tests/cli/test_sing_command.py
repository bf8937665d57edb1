import errno
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import soundfile

from espnet_bisinger import Voice
from espnet_bisinger.cli import messages

LA = ("--lyrics", "la", "--notes", "A3:0.6")
SCORE = "moonlight.musicxml"


def strength(path, hertz):
    """The spectrum's peak within a quarter tone of `hertz`."""
    samples, rate = soundfile.read(path)
    spectrum = np.abs(np.fft.rfft(samples * np.hanning(len(samples))))
    near = np.abs(np.fft.rfftfreq(len(samples), 1 / rate) / hertz - 1) < 0.03
    return spectrum[near].max()


def files():
    return {str(path): path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize(("name", "kind"), [("a.wav", "WAV"), ("new/folder/a.FLAC", "FLAC")])
def test_the_suffix_chooses_the_format(bisinger, name, kind):
    assert bisinger("sing", *LA, "-o", name).status == 0
    info = soundfile.info(name)
    assert (info.format, info.subtype, info.channels) == (kind, "PCM_16", 1)
    assert 0.6 <= info.duration <= 1.1


@pytest.mark.parametrize("word", ["sa", "straw", "光"])
def test_a_song_may_open_with_a_consonant_at_time_zero(bisinger, word):
    assert bisinger("sing", "--lyrics", word, "--notes", "A3:0.5", "-o", "a.wav").status == 0
    assert 0.5 <= soundfile.info("a.wav").duration <= 1


def test_transposing_down_moves_the_pitch(bisinger):
    bisinger("sing", *LA, "--transpose", "-2", "-o", "a.wav")
    assert strength("a.wav", 196) > 3 * strength("a.wav", 220)


def test_all_parts_are_mixed(bisinger, choir):
    score = choir("duet.xml", Alto=("E4", "la"), Tenor=("A3", "la"))
    bisinger("sing", score, "-o", "first.wav")
    bisinger("sing", score, "--part", "all", "-o", "all.wav")
    assert strength("all.wav", 220) > 3 * strength("first.wav", 220)
    assert strength("all.wav", 329.6) > strength("first.wav", 329.6) / 3


def test_only_the_seed_and_sampler_change_a_take(bisinger):
    def take(*options):
        notes = "A3:0.3 rest:0.5 C4:0.3"
        bisinger("sing", "--lyrics", "sa la", "--notes", notes, "-o", "a.wav", *options)
        return Path("a.wav").read_bytes()

    assert take("--threads", 1) == take("--threads", 2)
    others = [("--seed", 1), ("--steps", 1), ("--sampler", "aux"), ("--sampler=plms", "--steps=5")]
    assert len({take(), *(take(*options) for options in others)}) == 5


def test_another_sampler_does_not_inherit_the_voices_steps(bisinger, monkeypatch):
    samplers = []

    def perform(self, parts, sampler, **options):
        samplers.append(sampler)
        raise KeyboardInterrupt

    monkeypatch.setattr(Voice, "perform", perform)
    bisinger("sing", *LA, "--sampler", "plms", "-o", "a.wav")
    assert (samplers[0].method, samplers[0].steps) == ("plms", None)


def test_a_batch_goes_on_after_a_bad_score_and_keeps_namesakes_apart(bisinger, choir):
    first, second = choir("a/x.xml", V=("C4", "la")), choir("b/X.xml", V=("C4", "la", "la"))
    third = choir("x-2.xml", V=("C4", "la", "la", "la"))
    Path("bad.mid").touch()
    result = bisinger("sing", first, "bad.mid", "-o", "out", second, "--format", "flac", third)
    assert result.status == 1
    assert "bisinger: error: bad.mid: the file is empty" in result.lines
    seconds = {path.name: int(soundfile.info(path).duration) for path in Path("out").iterdir()}
    assert seconds == {"x.flac": 1, "X-3.flac": 2, "x-2.flac": 3}


@pytest.mark.parametrize("out", ["songs", "v1.0/", "."])
def test_one_score_goes_into_a_folder(bisinger, choir, out):
    bisinger("sing", choir("op.1.xml", V=("C4", "la")), "-o", out)
    assert Path(out, "op.1.wav").is_file()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((*LA, "-o", "a.mp3"), "a.mp3: OUT ends in .wav or .flac"),
        ((*LA, "-o", "-"), "not written to stdout"),
        ((*LA, "-o", "morning.txt/a.wav"), "morning.txt/a.wav: cannot be written"),
        ((*LA, "-o", "x" * 300 + ".wav"), "cannot be written"),
        ((*LA, "--format", "flac"), "a.wav: the suffix disagrees"),
        ((*LA, "--plot", "a.doc"), "a.doc: the FILE of --plot"),
        ((*LA, "--seed", "-1"), "--seed: must be a whole number from 0"),
        ((*LA, "--threads", "0"), "--threads"),
        ((*LA, "--steps", "5000"), "not 5000"),
        ((*LA, "--sampler", "fast"), "shallow, plms, aux"),
        ((*LA, "--tempo", "nan"), "--tempo"),
        ((*LA, "--voice", "nowhere"), "nowhere: not a voice"),
        ((*LA, "--part", "2"), "no parts"),
        ((*LA, SCORE), "not both"),
        ((), "give a SCORE"),
        (("--notes", "C4:1"), "needs --lyrics"),
        (("--lyrics", "我 和 你 啊", "--notes", "C4:1 D4:1 E4:1"), "4 syllables for 3 notes"),
        (("--lyrics", "привет", "--notes", "C4:1"), "привет"),
        ((SCORE, SCORE), "OUT is a folder"),
        ((SCORE, SCORE, "-o", "out", "--singer", "nobody"), "no singer 'nobody'"),
        ((SCORE, "--part", "Tuba"), "moonlight.musicxml: no part 'Tuba'"),
        ((SCORE, "--lyrics", "gone.txt"), "gone.txt: cannot be read"),
        ((SCORE, "--lyrics-file", "gbk.txt"), "gbk.txt: not UTF-8"),
        ((SCORE, "--lyrics-file", "words.wav", "-o", "./words.wav"), "is an input"),
        (("gone\n.mid", "-o", "new/a.wav"), "cannot be read"),
    ],
)
def test_bad_input_gets_one_line_and_changes_no_file(bisinger, arguments, cause):
    Path("gbk.txt").write_text("我和你", encoding="gbk")
    Path("words.wav").write_text("la " * 13)
    Path("a.wav").write_text("an earlier take")
    before = files()
    result = bisinger("sing", "-o", "a.wav", *arguments)
    assert result.status != 0
    assert len(result.lines) == 1
    assert cause in result.lines[0]
    assert files() == before


def test_a_refusal_comes_without_the_songs_notices(bisinger, choir):
    score = choir("duet.xml", Alto=("E4", "さ"), Tenor=("A3", "la"))
    (line,) = bisinger("sing", score, "-o", "a.wav").lines
    assert "duet.xml, bar 1: cannot sing 'さ'" in line


@pytest.mark.parametrize(
    ("failure", "status", "lines"),
    [
        (KeyboardInterrupt(), 130, []),
        (
            OSError(errno.ENOSPC, "No space"),
            1,
            ["bisinger: error: a.wav: cannot be written: No space"],
        ),
    ],
)
def test_a_write_cut_short_leaves_nothing(bisinger, monkeypatch, failure, status, lines):
    def write(path, *_):
        Path(os.fsdecode(path)).write_bytes(b"RIFF")
        raise failure

    monkeypatch.setattr(soundfile, "write", write)
    before = files()
    result = bisinger("sing", *LA, "-o", "a.wav")
    assert (result.status, result.lines, files()) == (status, lines, before)


def test_many_notices_of_a_kind_are_summed_up(bisinger):
    words = [f"glimmerang{letter}" for letter in "bdfgklmnpt"]
    notes = "A3:0.3 " * 10
    lines = bisinger("sing", "--lyrics", " ".join(words), "--notes", notes, "-o", "a.wav").lines
    guesses = [line for line in lines if "not in the dictionary" in line]
    assert len(guesses) == 6
    assert guesses[-1].endswith("(and 4 more like this)")


def test_progress_is_told_only_when_singing_is_slow(bisinger, monkeypatch):
    song = ("sing", "--lyrics", "la la", "--notes", "A3:0.3 rest:1 A3:0.3", "-o", "a.wav")
    monkeypatch.setattr(messages, "QUIET_SECONDS", 1000)
    assert bisinger(*song).lines == []
    monkeypatch.setattr(messages, "QUIET_SECONDS", 0)
    assert bisinger(*song).lines == ["bisinger: --notes: 50% sung, 1 of 2 phrases"]


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"numpy", "onnxruntime"}),
        (["sing", *LA, "-o", "a.wav"], {"matplotlib", "torch", "espnet2", "pypinyin"}),
    ],
)
def test_slow_modules_are_imported_only_when_needed(tmp_path, arguments, unwanted):
    command = [sys.executable, "-X", "importtime", "-m", "espnet_bisinger.cli", *arguments]
    environment = os.environ | {"HOME": str(tmp_path)}
    run = subprocess.run(
        command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True
    )
    assert not unwanted & {line.split("|")[-1].strip() for line in run.stderr.splitlines()}
