import librosa
import numpy as np
import pytest
import scipy.signal

from espnet_bisinger.audio import mel, synthesis, world
from espnet_bisinger.audio.analysis import analyse, pyworld, track_pitch
from espnet_bisinger.audio.pitch import note_name, to_hertz, to_midi
from espnet_bisinger.audio.settings import AudioSettings

WORLD = AudioSettings()
MEL = AudioSettings("mel", hop=128, bands=80)


def vowel(hertz, samples=24_000):
    """A sawtooth through two formants, made with none of the code under test."""
    time = np.arange(samples) / 24_000
    wave = sum(np.sin(2 * np.pi * hertz * k * time) / k for k in range(1, int(11_000 / hertz)))
    for centre in (700, 1800):
        wave = wave + 3 * scipy.signal.lfilter(*scipy.signal.iirpeak(centre, 5, fs=24_000), wave)
    return 0.1 * wave / wave.std()


def band_decibels(samples):
    hertz, power = scipy.signal.welch(samples[2000:-2000], 24_000, nperseg=2048)
    return 10 * np.log10(np.histogram(hertz, [100, 500, 1100, 2300, 4700, 9000], weights=power)[0])


def sound(features, hertz, settings=WORLD):
    return synthesis.synthesize(features, hertz, settings, np.random.default_rng(0))


def test_pitch_units():
    assert to_hertz(60) == pytest.approx(261.6256, abs=1e-3)
    assert to_midi(880) == pytest.approx(81)
    assert [note_name(midi) for midi in (21, 60, 70)] == ["A0", "C4", "A#4"]


def test_resynthesis_keeps_the_spectrum_as_well_as_world_does():
    original = vowel(200)
    frames = analyse(original, WORLD)
    theirs = pyworld.synthesize(*pyworld.wav2world(original, 24_000), 24_000)
    ours = sound(frames.features, frames.hertz)
    assert band_decibels(ours) == pytest.approx(band_decibels(original), abs=1.5)
    assert band_decibels(ours) == pytest.approx(band_decibels(theirs), abs=2)


@pytest.mark.parametrize("hertz", [82.4, 220.0, 523.3, 1046.5])
def test_any_pitch_comes_out_as_asked_and_at_one_level(hertz):
    features = analyse(vowel(200), WORLD).features
    samples = sound(features, np.full(len(features), hertz, np.float32))
    assert np.median(track_pitch(samples, WORLD)) == pytest.approx(hertz, rel=0.003)
    assert samples.std() == pytest.approx(0.1, rel=0.2)


def test_blocks_join_exactly(monkeypatch):
    features = analyse(vowel(200), WORLD).features
    hertz = np.linspace(150, 400, len(features), dtype=np.float32)
    whole = sound(features, hertz)
    monkeypatch.setattr(synthesis, "BLOCK_FRAMES", 7)
    assert sound(features, hertz) == pytest.approx(whole, abs=1e-5)


def test_a_frame_sounds_at_its_own_time():
    features = np.zeros((50, WORLD.width), np.float32)
    features[:, world.ENVELOPE] = np.log(world.POWER_FLOOR)
    features[20, world.ENVELOPE] = 0
    energy = sound(features, np.full(50, 200, np.float32)) ** 2
    assert np.average(np.arange(len(energy)), weights=energy) == pytest.approx(20 * 240, abs=30)


@pytest.mark.parametrize("settings", [WORLD, MEL])
@pytest.mark.parametrize("extra", [-1, 0, 1])
def test_features_and_pitch_have_one_length(settings, extra):
    frames = analyse(vowel(200, 60 * settings.hop + extra), settings)
    assert frames.features.shape == (len(frames.hertz), settings.width)
    assert len(frames.hertz) == (59 if extra < 0 else 60)


def test_mel_centres_are_librosas():
    theirs = librosa.mel_frequencies(82, fmin=30, fmax=12_000)[1:-1]
    assert mel.centres(MEL) == pytest.approx(theirs)


def test_mel_features_can_be_sung():
    original = vowel(200)
    frames = analyse(original, MEL)
    features = mel.to_world(frames.features, frames.hertz, np.ones(len(frames.hertz)), MEL)
    samples = sound(features, frames.hertz, MEL)
    assert band_decibels(samples) == pytest.approx(band_decibels(original), abs=4)
