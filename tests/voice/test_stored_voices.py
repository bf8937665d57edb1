import json
from pathlib import Path

import pytest

from espnet_bisinger import Voice, parse_notes, underlay
from espnet_bisinger.voice.folder import FORMAT


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_voice_of_every_format_sings_as_it_did(version):
    folder = Path(__file__).parent / f"stored/format{version}"
    assert json.loads((folder / "voice.json").read_bytes())["format"] == version
    samples = Voice.load(folder).sing(
        underlay(parse_notes("C4:0.5 E4:0.5 G4:1"), "我 sing 歌", "t")
    )
    levels = samples[:48_000].reshape(20, -1).std(axis=1)
    assert levels == pytest.approx(json.loads((folder / "levels.json").read_bytes()), rel=0.02)
