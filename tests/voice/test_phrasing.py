import numpy as np
import pytest

from espnet_bisinger import parse_notes, pronounce, underlay
from espnet_bisinger.voice.phrases import split_phrases
from espnet_bisinger.voice.phrasing import phrasing


@pytest.mark.parametrize(
    ("lyrics", "notes", "fall"),
    [
        ("moon", "C4:2", 18),
        ("miss", "C4:2", 6),
        ("moon shine", "C4:2 rest:0.2 C4:1", 6),
    ],
)
def test_only_a_sustained_end_of_a_phrase_dies_away(lyrics, notes, fall):
    (beats,) = split_phrases(pronounce(underlay(parse_notes(notes), lyrics, "test")))
    times = np.arange(0, 215) / 100
    hertz = np.full(len(times), 261.6)
    takes = [phrasing(beats, times, hertz, np.random.default_rng(seed)) for seed in range(30)]
    assert np.mean(takes, axis=0)[200] == pytest.approx(-fall, abs=0.5)
