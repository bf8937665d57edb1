import json
import shutil
import subprocess
import sys

import numpy as np
import parselmouth
import pytest

from espnet_bisinger import InputError, Sampler, Voice, parse_notes, pronounce, underlay
from espnet_bisinger.lyrics.phones import PHONES
from espnet_bisinger.voice import acoustic, phrasing
from espnet_bisinger.voice.manifest import SHIPPED_VOICE
from espnet_bisinger.voice.phrases import split_phrases
from espnet_bisinger.voice.render import PackedBiSinger
from espnet_bisinger.voice.singers import fitting_singer
from espnet_bisinger.voice.substitution import substitute

RATE = 24_000


@pytest.fixture(scope="module")
def voice():
    return Voice.load()


def score(lyrics, notes):
    return underlay(parse_notes(notes), lyrics, "test")


def between(samples, start, end):
    return samples[round(start * RATE) : round(end * RATE)].astype(float)


def midi_track(samples, start, end):
    pitch = parselmouth.Sound(between(samples, start, end), RATE).to_pitch(0.01, 60, 1200)
    return 69 + 12 * np.log2(np.maximum(pitch.selected_array["frequency"], 1) / 440)


def power_between(samples, low, high):
    power = np.abs(np.fft.rfft(samples * np.hanning(len(samples)))) ** 2
    hertz = np.fft.rfftfreq(len(samples), 1 / RATE)
    return power[(low < hertz) & (hertz < high)].sum() / power.sum()


@pytest.mark.parametrize("method", ["shallow", "plms", "aux"])
def test_a_mixed_line_is_in_tune_and_in_time(voice, method):
    line = score("我和你 from one world", "C4:0.5 D4:0.5 E4:1 rest:0.5 G4:0.5 E4:0.5 C4:1")
    samples = voice.sing(line, sampler=Sampler(method))
    assert 4.5 <= len(samples) / RATE <= 5
    for note in line.notes:
        sung = midi_track(samples, note.start + 0.1, note.end - 0.15)
        assert np.median(sung) == pytest.approx(note.midi, abs=0.2)


def test_phones_sound_like_themselves(voice):
    samples = voice.sing(score("see ah 需", "rest:1 A3:1 A3:1 A3:1"))
    assert power_between(between(samples, 0.91, 0.97), 4000, 12_000) > 0.7
    assert power_between(between(samples, 1.3, 1.7), 600, 1500) < 0.1
    assert power_between(between(samples, 2.3, 2.7), 600, 1500) > 0.3


@pytest.mark.parametrize("lyric", ["moon", "hmm", "嗯", "ooh", "laaa"])
def test_a_long_note_is_voiced_and_steady_throughout(voice, lyric):
    samples = voice.sing(score(lyric, "A3:12"))
    assert midi_track(samples, 0.3, 11.7) == pytest.approx(57, abs=0.9)
    assert between(samples, 0.5, 11.5).reshape(22, -1).std(axis=1).min() > 0.02


@pytest.mark.parametrize(("name", "midi"), [("E2", 40), ("C6", 84)])
def test_notes_out_of_range_are_sung_as_written_with_a_notice(voice, caplog, name, midi):
    samples = voice.sing(score("la", f"{name}:1"), singer="alto")
    assert np.median(midi_track(samples, 0.3, 0.8)) == pytest.approx(midi, abs=0.3)
    assert f"{name} is outside the range of alto" in caplog.text


def test_a_breath_comes_before_a_phrase_and_rests_are_silent(voice):
    samples = voice.sing(score("ah ah", "C4:1 rest:2 C4:1"))
    assert between(samples, 1.2, 2.5).std() == 0
    assert 0.002 < between(samples, 2.75, 2.92).std() / between(samples, 3.2, 3.8).std() < 0.1


def test_windows_of_a_long_phrase_leave_no_seam(voice, monkeypatch):
    (beats,) = split_phrases(pronounce(score("la mi " * 20, "C4:0.4 E4:0.4 " * 20)))
    model = PackedBiSinger(SHIPPED_VOICE)
    arguments = beats, voice.manifest.singers[0], Sampler("aux")
    windowed = model.predict(*arguments, np.random.default_rng(0)).features
    monkeypatch.setattr(acoustic, "FRAME_WINDOW", (10**6, 96))
    whole = model.predict(*arguments, np.random.default_rng(0)).features
    assert len(whole) > 1200
    assert np.abs(windowed - whole).max() < 1e-3


def test_the_seed_alone_decides_the_sound(voice):
    line = score("la la la", "C4:0.5 rest:1 " * 3)
    assert np.array_equal(voice.sing(line, threads=1), voice.sing(line, threads=2))
    assert not np.array_equal(voice.sing(line), voice.sing(line, seed=1))


def test_a_choir_does_not_clip(voice):
    assert np.abs(voice.perform([score("ah", "C4:1")] * 12).samples).max() < 1


def test_a_note_too_short_for_its_phones_is_reported(voice, caplog):
    voice.sing(score("oh strengths oh", "A4:0.5 A4:0.03 A4:0.5"))
    assert "note 2: too short" in caplog.text


def test_phones_that_were_never_learned_are_substituted(caplog):
    mandarin_only = {"zh": sorted(set(PHONES) - {"TH", "DH", "V", "OY", "ZH"})}
    notes = substitute(pronounce(score("the voice", "C4:1 C4:1")), mandarin_only, "song")
    assert [note.syllables[0].phones for note in notes] == [("Z", "AH"), ("W", "OW", "S")]
    assert {note.syllables[0].language for note in notes} == {"zh"}
    assert "DH as Z, OY as OW, V as W" in caplog.text


def test_a_damaged_or_newer_voice_is_refused(tmp_path):
    folder = shutil.copytree(SHIPPED_VOICE, tmp_path / "voice")
    (folder / "decoder.onnx").write_bytes(b"cut")
    with pytest.raises(InputError, match=r"decoder\.onnx"):
        Voice.load(folder)
    manifest = json.loads((folder / "voice.json").read_text())
    (folder / "voice.json").write_text(json.dumps(manifest | {"format": 99}))
    with pytest.raises(InputError, match="format is 99"):
        Voice.load(folder)


def test_singing_needs_no_torch_espnet_network_or_home(tmp_path):
    program = """
import sys
sys.modules.update(dict.fromkeys(["torch", "espnet2", "scipy", "librosa", "pyworld", "numba"]))
sys.addaudithook(lambda event, _: event.startswith("socket.") and sys.exit(event))
from espnet_bisinger import *
print(len(Voice.load().sing(underlay(parse_notes("C4:1 D4:1 E4:1"), "乐 zorbly", "test"))))
"""
    done = subprocess.run(
        [sys.executable, "-c", program], env={"HOME": str(tmp_path)}, capture_output=True
    )
    assert done.stdout.strip() == b"75600", done.stderr


@pytest.mark.parametrize("singer", ["soprano", "alto", "tenor", "bass"])
@pytest.mark.parametrize("lyric", ["hmm", "moon", "们"])
def test_a_nasal_before_a_rest_is_kept_up(voice, singer, lyric, monkeypatch):
    samples = voice.sing(score(lyric, "C4:3"), singer=singer)
    assert between(samples, 2.7, 2.8).std() > 0.02
    assert between(samples, 2.9, 2.95).std() > 0.004
    monkeypatch.setattr(phrasing, "TAPER", phrasing.RELEASE)  # The taper would hide an early stop.
    untapered = voice.sing(score(lyric, "C4:3"), singer=singer)
    assert between(untapered, 2.8, 2.9).std() > 0.02


def test_a_long_note_swells_and_is_released(voice):
    samples = voice.sing(score("ah", "rest:0.5 C4:3"))
    spans = (0.6, 0.9), (1.7, 2.3), (3.4, 3.5)
    start, middle, end = (20 * np.log10(between(samples, *span).std()) for span in spans)
    assert start + 0.5 < middle
    assert end < start - 3


@pytest.mark.parametrize(
    ("notes", "singer"),
    [
        ("G2:1 C3:1", "bass"),
        ("G3:1 B3:1", "tenor"),
        ("D4:1 G4:1", "alto"),
        ("A4:1 D5:1", "soprano"),
    ],
)
def test_the_singer_whose_range_suits_the_notes_sings(voice, notes, singer):
    assert fitting_singer(voice.manifest.singers, score("la la", notes), None).name == singer
