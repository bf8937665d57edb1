import numpy as np
import pytest

from espnet_bisinger.audio import world
from espnet_bisinger.corpus.colour import sung_colour
from espnet_bisinger.corpus.speech import SPEECH_SETTINGS

BANDS = world.band_hertz(SPEECH_SETTINGS)


def test_only_a_high_voiced_note_raises_the_first_formant():
    features = np.zeros((3, 68), np.float32)
    features[:, world.ENVELOPE] = -abs(BANDS - 400) / 50
    features[:2, world.VOICING] = 1
    sung = sung_colour(features, np.array([150.0, 700.0, 700.0]))[:, world.ENVELOPE]
    assert BANDS[sung[:2].argmax(axis=1)] == pytest.approx([400, 560], abs=30)
    assert sung[2] == pytest.approx(features[2, world.ENVELOPE])
