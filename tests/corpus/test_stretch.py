import numpy as np
import pytest

from espnet_bisinger.audio import world
from espnet_bisinger.corpus.melody import compose
from espnet_bisinger.corpus.speech import SpokenSyllable
from espnet_bisinger.corpus.stretch import stretch, without_fades
from espnet_bisinger.lyrics.phones import Syllable
from espnet_bisinger.voice.beats import rest, syllable_beats

CLOCK = world.APERIODICITY.start


def speech(frames):
    """Features in which one value is the frame's own number, to show where each was read."""
    features = np.zeros((frames, 68), np.float32)
    features[:, CLOCK] = np.arange(frames)
    return features


@pytest.mark.parametrize(("vowel", "held_at"), [("AA", 29), ("AY", 26.5)])
def test_only_the_steady_part_of_the_vowel_is_drawn_out(vowel, held_at):
    spoken = SpokenSyllable(Syllable(("S", vowel, "T"), 1, "en"), (0, 20, 40, 60))
    beats = [rest(0, 1, "en"), *syllable_beats(spoken.syllable, [(1, 3, 60)]), rest(3, 3.2, "en")]
    sung, edges = stretch(speech(70), [spoken], beats)
    assert edges.tolist() == [0, 78, 100, 278, 300, 320]
    assert sung[125:240, CLOCK] == pytest.approx(held_at, abs=3.5)
    assert sung[[100, 277], CLOCK] == pytest.approx([20, 39], abs=0.5)
    assert sung[100:278, world.VOICING].all()
    assert sung[:78, world.ENVELOPE] == pytest.approx(np.log(world.POWER_FLOOR))


@pytest.mark.parametrize("seed", range(20))
def test_any_tune_reads_the_speech_forwards_and_whole(seed):
    rng, spoken, now = np.random.default_rng(seed), [], 10
    for _ in range(8):
        edges = now + np.cumsum([0, *rng.integers(3, 15, 4)])
        spoken.append(SpokenSyllable(Syllable(("N", "UW", "AE", "N"), 2, "zh"), tuple(edges)))
        now = edges[-1] + rng.choice([0, 0, 12])
    beats = compose(spoken, (53, 72), rng)
    sung, edges = stretch(speech(now + 10), spoken, beats)
    assert sum(not (beat.is_rest or beat.slur) for beat in beats) == 8
    assert len(sung) == edges[-1] == round(100 * beats[-1].end)
    assert np.diff(sung[:, CLOCK]).min() > -0.51


@pytest.mark.parametrize(
    ("last", "quiet_from", "next_start", "end"),
    [("N", 25, 40, 25), ("N", 36, 40, 40), ("N", 36, 60, 36), ("T", 25, 60, 40)],
    ids=["silence in the phone", "closure of the next", "fade into a pause", "a stop's closure"],
)
def test_a_fade_is_no_part_of_the_phone_before_it(last, quiet_from, next_start, end):
    first = SpokenSyllable(Syllable(("AA", last), 0, "en"), (0, 15, 40))
    second = SpokenSyllable(Syllable(("AA",), 0, "en"), (next_start, next_start + 10))
    power = np.zeros(80)
    power[quiet_from:next_start] = -10
    kept = without_fades([first, second], power)
    assert [each.edges for each in kept] == [(0, 15, end), second.edges]
