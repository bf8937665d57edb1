import json
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pytest
import soundfile

from espnet_bisinger.audio import world
from espnet_bisinger.audio.analysis import track_pitch
from espnet_bisinger.audio.files import write_audio
from espnet_bisinger.audio.pitch import to_hertz
from espnet_bisinger.audio.synthesis import synthesize
from espnet_bisinger.corpus.speech import SPEECH_SETTINGS
from espnet_bisinger.corpus.timbre import Builtin, SoVitsSvc, builtin, convert_corpus, so_vits_svc
from espnet_bisinger.corpus.utterance import Utterance
from espnet_bisinger.errors import InputError
from espnet_bisinger.voice.beats import Beat, rest

BANDS = world.band_hertz(SPEECH_SETTINGS)
FORMANTS = {"AA": 1000, "EH": 1800, "IY": 2900}
VOWEL_FRAMES = 300

# Takes the options of so-vits-svc, names its results likewise, and sings a tone at the shift.
STAND_IN_SCRIPT = """
import argparse, numpy, soundfile
parser = argparse.ArgumentParser()
for name in "model_path", "config_path", "f0_predictor", "wav_format":
    parser.add_argument("--" + name, required=True)
for name, kind in ("clean_names", str), ("trans", int), ("spk_list", str):
    parser.add_argument("--" + name, type=kind, nargs="+", required=True)
args = parser.parse_args()
assert open(args.model_path).read() != "broken", "bad weights"
print(*args.spk_list, *args.trans, file=open("calls", "a"))
for name, shift in zip(args.clean_names, args.trans):
    time = numpy.arange(round(soundfile.info("raw/" + name).duration * 44100)) / 44100
    tone = 0.5 * numpy.sin(2 * numpy.pi * 220 * 2 ** (shift / 12) * time)
    for speaker in args.spk_list:
        path = f"results/{name}_{shift}key_{speaker}_sovits_{args.f0_predictor}.{args.wav_format}"
        soundfile.write(path, tone, 44100)
"""


@dataclass(frozen=True)
class SpectrumEncoder:
    """Hears a coarse spectrum, and leaves a mark in `tally` for every call."""

    tally: Path
    name: str = "spectrum"

    def __call__(self, samples):
        with self.tally.open("a") as file:
            file.write("x")
        frames = samples[: len(samples) // 320 * 320].reshape(-1, 320) * np.hanning(320)
        power = np.abs(np.fft.rfft(frames)[:, :80]) ** 2
        return np.log(power.reshape(len(frames), 8, 10).mean(axis=2) + 1e-6)


def sing(folder, name, singer, midi, vowels=("AA", "EH", "IY"), size=1.0, ring=0.0):
    """Vowels of one formant each. `size` scales it, and `ring` adds a peak at 7 kHz."""

    def peak(hertz):
        return np.exp(-((np.log((BANDS + 1) / hertz) / 0.15) ** 2))

    rows = [
        [*(5 * peak(size * FORMANTS[v]) + ring * peak(7000) - 9), -30, -30, -30, 1] for v in vowels
    ]
    features = np.repeat(np.float32(rows), VOWEL_FRAMES, axis=0)
    hertz = np.full(len(features), to_hertz(midi), np.float32)
    audio, frames = folder / f"{name}.wav", folder / f"{name}.npz"
    write_audio(
        audio, synthesize(features, hertz, SPEECH_SETTINGS, np.random.default_rng(0)), 24000
    )
    np.savez(frames, features=features, hertz=hertz)
    notes = [Beat(3 * at, 3 * at + 3, midi, (v,), 0, "en") for at, v in enumerate(vowels)]
    edges = (0, *range(0, 3 * len(vowels) + 1, 3))
    beats = (rest(0, 0, "en"), *notes)
    return Utterance(name, audio, singer, "singing", "song", beats, edges, frames)


def pitch(utterance):
    samples, rate = soundfile.read(utterance.audio, 24000)
    assert rate == 24000
    return np.median(track_pitch(samples, SPEECH_SETTINGS))


def envelopes(utterance):
    return np.load(utterance.frames)["features"][VOWEL_FRAMES // 2 :: VOWEL_FRAMES, world.ENVELOPE]


def formants(utterance):
    return BANDS[envelopes(utterance)[:, BANDS < 5000].argmax(axis=1)]


@pytest.fixture
def source(tmp_path):
    return sing(tmp_path, "line", "Alto-1", 57)


@pytest.fixture
def targets(tmp_path):
    return [
        sing(tmp_path, "low", "Bass-1", 45, size=0.85, ring=3),
        sing(tmp_path, "high", "Soprano-1", 61, size=1.15),
    ]


@pytest.fixture
def converter(tmp_path, monkeypatch):
    monkeypatch.setattr(builtin, "parallel_map", lambda function, items, *_: map(function, items))
    return Builtin(SpectrumEncoder(tmp_path / "tally"))


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "so vits"
    folder.mkdir()
    (folder / "inference_main.py").write_text(STAND_IN_SCRIPT)
    (folder / "G.pth").write_text("weights")
    (folder / "config.json").write_text(json.dumps({"spk": {"Bass-1": 0, "Soprano-1": 1}}))
    return folder


def so_vits(checkout):
    return SoVitsSvc(checkout, checkout / "G.pth", checkout / "config.json", sys.executable)


def test_workers_shift_audio_and_notes_and_keep_the_labels(source, targets, tmp_path):
    source, tally = replace(source, frames=None), tmp_path / "tally"
    low, high = convert_corpus([source], targets, Builtin(SpectrumEncoder(tally)), tmp_path, 2)
    assert (low.name, low.singer, high.name) == ("Bass-1_line", "Bass-1", "Soprano-1_line")
    assert (low.song, low.style, low.edges) == ("song", "singing", source.edges)
    assert [beat.midi for beat in low.beats] == [0, 45, 45, 45]
    assert [beat.midi for beat in high.beats] == [0, 61, 61, 61]
    assert [beat.phones for beat in low.beats] == [beat.phones for beat in source.beats]
    assert (pitch(low), pitch(high)) == pytest.approx((110, 277.2), rel=0.005)
    assert np.load(low.frames)["hertz"] == pytest.approx(np.full(900, 110), rel=0.02)
    assert soundfile.info(low.audio).duration == 9
    assert tally.read_text() == "xxx"


def test_the_result_has_the_targets_formants_and_ring(source, targets, converter, tmp_path):
    low, high = convert_corpus([source], targets, converter, tmp_path, 1)
    assert formants(low) == pytest.approx([850, 1530, 2465], rel=0.05)
    assert formants(high) == pytest.approx([1150, 2070, 3335], rel=0.05)
    ring = envelopes(low)[:, np.argmin(abs(BANDS - 7000))] - envelopes(low)[:, -1]
    assert ring == pytest.approx(3, abs=0.3)


def test_a_brief_sound_that_the_target_never_sang_survives(source, targets, converter, tmp_path):
    frames = dict(np.load(source.frames))
    frames["features"][145:155, -3:] = -5, -5, 1
    frames["features"][145:155, 58:64] += 4
    np.savez(source.frames, **frames)
    (high,) = convert_corpus([source], targets[1:], converter, tmp_path, 1)
    hiss, plain, _ = envelopes(high)[:, -1] - envelopes(high)[:, 0]
    assert hiss - plain == pytest.approx(4, abs=0.5)


def test_a_rerun_redoes_only_what_is_missing_or_stale(source, targets, converter, tmp_path):
    def run():
        return convert_corpus([source], targets, converter, tmp_path / "out", 1)

    low, high = run()
    written = high.audio.stat().st_mtime_ns
    low.frames.unlink()
    sing(tmp_path, "line", "Alto-1", 57)
    assert run() == [low, high]
    assert low.frames.exists()
    sing(tmp_path, "low", "Bass-1", 45, size=0.9)
    new_low, _ = run()
    assert formants(new_low)[1] == pytest.approx(1620, rel=0.04)
    assert high.audio.stat().st_mtime_ns == written
    assert set((tmp_path / "out").glob("*.wav")) == {new_low.audio, high.audio}
    (tenor,) = convert_corpus(
        [source], targets[:1], converter, tmp_path / "out", 1, {"Bass-1": "tenor"}
    )
    assert pitch(tenor) == pytest.approx(174.6, rel=0.005)
    assert high.audio.exists()


def test_five_minutes_of_a_target_are_heard(source, converter, tmp_path):
    minutes = [
        replace(sing(tmp_path, f"t{midi}", "Bass-1", midi, ["AA"]), edges=(0, 60))
        for midi in range(40, 48)
    ]
    convert_corpus([source], minutes, converter, tmp_path, 1)
    assert (tmp_path / "tally").read_text() == "x" * (5 + 1)


def test_bad_corpora_are_refused_by_name(source, targets, converter, tmp_path):
    with pytest.raises(InputError, match="2 converted utterances would be named Bass-1_line"):
        convert_corpus([source, source], targets, converter, tmp_path, 1)
    write_audio(source.audio, np.zeros(24000), 24000)
    with pytest.raises(InputError, match=r"line\.wav: the audio has no voiced sound"):
        convert_corpus([replace(source, frames=None)], targets, converter, tmp_path, 1)


def test_so_vits_svc_is_called_in_batches(source, targets, checkout, tmp_path, monkeypatch):
    monkeypatch.setattr(so_vits_svc, "BATCH", 2)
    sources = [source, replace(source, name="b", singer="Tenor-1"), replace(source, name="c")]
    for _ in range(2):
        results = convert_corpus(sources, targets, so_vits(checkout), tmp_path / "out", 1)
    calls = ["Bass-1 -12 -8", "Bass-1 -12", "Soprano-1 4 8", "Soprano-1 4"]
    assert (checkout / "calls").read_text().splitlines() == calls
    hertz = [110, 277.2, 138.6, 349.2, 110, 277.2]
    assert list(map(pitch, results)) == pytest.approx(hertz, rel=0.005)
    assert {(each.frames, soundfile.info(each.audio).duration) for each in results} == {(None, 9)}
    assert not [*checkout.glob("raw/*"), *checkout.glob("results/*")]


def test_so_vits_svc_failures_name_their_cause(source, targets, checkout, tmp_path):
    with pytest.raises(InputError, match="no speaker Alto-1; it has Bass-1, Soprano-1"):
        convert_corpus([source], [source], so_vits(checkout), tmp_path, 1)
    (checkout / "G.pth").write_text("broken")
    with pytest.raises(InputError, match="status 1: AssertionError: bad weights"):
        convert_corpus([source], targets, so_vits(checkout), tmp_path, 1)
    (checkout / "inference_main.py").write_text("")
    with pytest.raises(InputError, match=r"did not write .*0\.wav_-12key_Bass-1_sovits_pm\.wav"):
        convert_corpus([source], targets, so_vits(checkout), tmp_path, 1)
    (checkout / "config.json").write_text("{}")
    with pytest.raises(InputError, match="not a so-vits-svc config"):
        so_vits(checkout)
    (checkout / "G.pth").unlink()
    with pytest.raises(InputError, match=r"G\.pth: so-vits-svc needs this file"):
        so_vits(checkout)
