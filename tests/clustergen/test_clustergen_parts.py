import numpy as np
import pysptk
import pytest
from sklearn.tree import DecisionTreeRegressor

from espnet_bisinger.audio.pitch import to_midi
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.audio.synthesis import Pulses
from espnet_bisinger.clustergen import growing, phonetics, prosody
from espnet_bisinger.clustergen.analysis import analyse
from espnet_bisinger.clustergen.frames import CEPSTRA, NO_NOISE, NOISE, PITCH, VOICING
from espnet_bisinger.clustergen.mlsa import vocode
from espnet_bisinger.clustergen.model import Labelled, Phones
from espnet_bisinger.clustergen.notes import held_in_the_middle
from espnet_bisinger.clustergen.training import move_labels, moved_edges
from espnet_bisinger.clustergen.trajectories import METHODS, States
from espnet_bisinger.lyrics.indonesian_phonemes import PHONEMES, SILENCE
from espnet_bisinger.lyrics.indonesian_speech import spoken_words
from espnet_bisinger.lyrics.phones import PHONES

AUDIO = AudioSettings(rate=16_000, hop=80)
VOWEL = np.concatenate([[-4], np.random.default_rng(0).normal(size=24) / np.arange(1, 25)])


def steady(hertz, voiced=1, noise=NO_NOISE, count=100):
    return np.tile([to_midi(hertz), voiced, noise, noise, noise, *VOWEL], (count, 1))


def test_the_arrays_predict_what_scikit_learn_does(monkeypatch):
    monkeypatch.setattr(growing, "SHRINKAGE", 0)
    rng = np.random.default_rng(0)
    keys, targets = rng.integers(3, size=600), rng.normal(size=(600, 4))
    rows, unseen = rng.normal(size=(2, 600, 5)).astype(np.float32)
    predicted = growing.grow(keys, rows, targets, 5, 2).predict(keys, unseen)
    for own in keys == np.arange(3)[:, None]:
        theirs = DecisionTreeRegressor(min_samples_leaf=5, random_state=0)
        expected = theirs.fit(rows[own], targets[own]).predict(unseen[own])
        assert predicted[own] == pytest.approx(expected, abs=1e-5)


def test_the_vocoder_is_sptks_mlsa_filter(monkeypatch):
    monkeypatch.setattr("espnet_bisinger.clustergen.mlsa.level_correction", lambda *_: 1)
    ours = vocode(steady(150), AUDIO, np.random.default_rng(0))
    pulses = Pulses(np.full(100, 150.0), AUDIO).samples(0, 100).astype(float)
    sptk = pysptk.synthesis.Synthesizer(pysptk.synthesis.MLSADF(24, 0.42, pd=5), AUDIO.hop)
    theirs = sptk.synthesis(pulses, np.tile(pysptk.mc2b(VOWEL, 0.42), (100, 1)))
    middle = slice(1000, 7000)
    assert (ours - theirs)[middle].std() < 0.01 * theirs[middle].std()


@pytest.mark.parametrize("pitch_adaptive", [False, True])
def test_analysis_recovers_what_was_vocoded(pitch_adaptive):
    frames = np.vstack([steady(120), steady(120, voiced=0)])
    samples = vocode(frames, AUDIO, np.random.default_rng(0)).astype(float)
    found = analyse(samples, AUDIO, 24, pitch_adaptive)
    voiced, unvoiced = found[10:90], found[110:190]
    assert voiced[:, PITCH] == pytest.approx(to_midi(120), abs=0.1)
    assert voiced[:, VOICING].all() and not unvoiced[:, VOICING].any()
    for part in (voiced, unvoiced):
        assert part[:, CEPSTRA].mean(axis=0) == pytest.approx(VOWEL, abs=0.3)


def test_mixed_excitation_is_measured_only_by_the_adaptive_analysis():
    def noise_found(noise, pitch_adaptive):
        samples = vocode(steady(150, noise=noise), AUDIO, np.random.default_rng(0)).astype(float)
        return np.median(analyse(samples, AUDIO, 24, pitch_adaptive)[:, NOISE][:, 0])

    assert noise_found(-0.3, True) > noise_found(NO_NOISE, True) + 0.3
    assert noise_found(-0.3, False) == NO_NOISE


@pytest.mark.parametrize("name", METHODS)
def test_each_model_gives_back_a_smooth_course_that_it_has_learned(name):
    lengths = np.random.default_rng(0).integers(0, 8, 40)
    states = States(np.zeros(40, int), np.arange(40, dtype=np.float32)[:, None], lengths)
    course = np.sin(np.arange(lengths.sum()) / 12)[:, None]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(growing, "SHRINKAGE", 0)
        trees = growing.grow(*METHODS[name].examples(states, course), 1, 1)
    assert METHODS[name].generate(states, trees) == pytest.approx(course, abs=0.06)


def test_moving_labels_finds_the_true_boundaries():
    rng = np.random.default_rng(0)
    numbers, true = rng.integers(2, size=200), rng.integers(6, 10, (200, 3))
    sounds = rng.normal(size=(2, 3, 30))[numbers].reshape(600, 30).repeat(true.ravel(), axis=0)
    slips = np.append(rng.integers(-2, 3, 599), 0)
    guessed = np.diff(np.cumsum(true) + slips, prepend=0).reshape(200, 3)
    phones = Phones.of(["ai"[number] for number in numbers], np.zeros((200, 0)))
    moved = move_labels(Labelled(phones, guessed, sounds), "ai", 20, 1)
    assert np.mean(guessed == true) < 0.3
    assert np.array_equal(moved.lengths, true)


@pytest.mark.parametrize("seed", range(5))
def test_no_state_is_moved_away_and_no_frame_is_lost(seed):
    rng = np.random.default_rng(seed)
    edges = np.append(0, np.cumsum(rng.integers(1, 3, 300)))
    moved = moved_edges(edges, rng.normal(size=(300, 2)), rng.normal(size=(edges[-1], 2)))
    assert np.diff(moved).min() >= 1 and (moved[0], moved[-1]) == (0, edges[-1])
    totals = rng.integers(0, 50, 100)
    lengths = held_in_the_middle(rng.uniform(1, 9, (100, 3)), totals)
    assert lengths.min() >= 0 and np.array_equal(lengths.sum(axis=1), totals)


def test_every_phone_has_features_of_its_own():
    for phones in (PHONES, set(PHONEMES) - {SILENCE}):
        assert len({tuple(phonetics.FEATURES[phone]) for phone in phones}) == len(phones)
    assert phonetics.nearest("z", ["a", "m", "s", "k"]) == 2


@pytest.mark.parametrize(
    ("text", "mood"),
    [
        ("Dia tahu siapa kamu.", prosody.STATEMENT),
        ("Siapakah kamu?", prosody.OPEN_QUESTION),
        ("Apakah dia datang?", prosody.CLOSED_QUESTION),
        ("Dia datang?", prosody.CLOSED_QUESTION),
    ],
)
def test_questions_are_told_apart(text, mood):
    assert prosody.mood(spoken_words(text, "text")[0]) == mood
