import json
from pathlib import Path

import numpy as np
import pytest

from espnet_bisinger import Voice, parse_notes, pronounce, underlay
from espnet_bisinger.voice.acoustic import AcousticModel
from espnet_bisinger.voice.folder import FORMAT
from espnet_bisinger.voice.phrases import split_phrases

LINE = underlay(parse_notes("C4:0.5 E4:0.5 G4:1"), "我 sing 歌", "test")


def phone_levels(folder):
    """What the networks alone decide: the rules for pitch and phrasing may get better."""
    model, (beats,) = AcousticModel(folder), split_phrases(pronounce(LINE))
    encoding = model.encode(beats, model.manifest.singers[0])
    lengths = np.full(len(encoding.phones), 10)
    hertz = np.full(lengths.sum(), 300, np.float32)
    rng = np.random.default_rng(0)
    features = model.generate(encoding, lengths, hertz, model.manifest.sampler, rng)
    return [*encoding.seconds, *features.reshape(len(lengths), -1).mean(axis=1)]


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_voice_of_every_format_sings_as_it_did(version):
    folder = Path(__file__).parent / f"stored/format{version}"
    assert json.loads((folder / "voice.json").read_bytes())["format"] == version
    as_released = json.loads((folder / "levels.json").read_bytes())
    assert phone_levels(folder) == pytest.approx(as_released, rel=1e-3)
    samples = Voice.load(folder).sing(LINE)
    assert len(samples) == 51_600
    assert samples.std() > 0.001
