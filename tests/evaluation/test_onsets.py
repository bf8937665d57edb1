import numpy as np
import pytest

from espnet_bisinger import parse_notes
from espnet_bisinger.evaluation.onsets import REACH, marked_onsets, onset_delays
from espnet_bisinger.lyrics import pronounce, underlay

RATE = 16_000


def onsets(lyrics, notes):
    return marked_onsets(pronounce(underlay(parse_notes(notes), lyrics, "lyrics")))


def test_only_vowels_with_an_edge_are_measured():
    found = onsets("see you on - a day oh", "C4:1 C4:1 C4:1 D4:1 C4:1 C4:1 rest:1 C4:1")
    assert found.tolist() == [(0, True), (1, False), (2, False), (4, True), (5, True), (7, True)]


@pytest.mark.parametrize("delay", [-0.1, -0.03, 0, 0.05, 0.12])
def test_a_known_delay_is_found(delay):
    """Each vowel is a buzz, after a hiss that is as loud."""
    time = np.arange(2 * RATE) / RATE
    buzz = sum(np.sin(2 * np.pi * 262 * n * time) / n for n in range(1, 20))
    hiss = np.diff(np.random.default_rng(0).normal(size=len(time)), 4, prepend=[0] * 4) / 8
    place = (time - delay) % 0.5
    samples = np.where(place < 0.35, buzz, hiss) * (time - delay > 0.35)
    marked = onsets("sea so sue", "rest:0.5 C4:0.5 C4:0.5 C4:0.5")
    assert onset_delays(samples, RATE, marked) == pytest.approx([delay] * 3, abs=0.011)
    assert onset_delays(0 * samples, RATE, marked).tolist() == [REACH] * 3
