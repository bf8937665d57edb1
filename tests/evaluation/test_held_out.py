import json
from pathlib import Path

import numpy as np
import pytest
import soundfile

from espnet_bisinger import Voice, parse_notes
from espnet_bisinger.corpus.datadir import write_data_directory
from espnet_bisinger.corpus.utterance import Utterance
from espnet_bisinger.evaluation.held_out import held_out
from espnet_bisinger.lyrics import pronounce, underlay
from espnet_bisinger.recipe.scoring import plan, sing_lines
from espnet_bisinger.voice.phrases import split_phrases

TESTSET = Path(__file__).parents[2] / "egs/bisinger/testset"
NOTES = "rest:0.5 C4:0.25 D4:0.25 E4:0.25 G4:0.25 rest:0.25 E4:0.25 C4:0.25 D4:0.25"
SCORE = underlay(parse_notes(NOTES), "光 - - 亮 streams - hmm", "lyrics")


@pytest.fixture
def dev(tmp_path):
    """The labelled times are nonsense, for they must not be used."""
    (beats,) = split_phrases(pronounce(SCORE))
    edges = (0.0,) * (1 + sum(len(beat.phones) for beat in beats))
    audio = tmp_path / "recording.flac"
    soundfile.write(audio, np.linspace(0, 0.4, 64_000), 16_000)
    utterances = [
        Utterance(style, audio, "tenor", style, "song", tuple(beats), edges)
        for style in ("singing", "speech")
    ]
    write_data_directory(tmp_path / "dev", utterances)
    return tmp_path / "dev"


def test_a_dev_utterance_gives_back_the_score_that_it_was_made_from(dev):
    (utterance,) = held_out(dev)
    assert (utterance.name, utterance.language) == ("singing", "mix")
    assert split_phrases(utterance.notes()) == split_phrases(pronounce(SCORE))


def test_an_utterance_that_wav_scp_no_longer_lists_is_not_sung(dev):
    (dev / "wav.scp").write_text((dev / "wav.scp").read_text().partition("\n")[2])
    assert held_out(dev) == []


def test_jobs_share_the_lines_and_dev_is_sung_by_its_own_singer(dev, tmp_path):
    voice, out = Voice.load(), tmp_path / "sung"
    plan(TESTSET, 3, dev, 20, out)
    for job in (1, 2):
        sing_lines(voice, out, job, 2, at_once=job)
    shares = [list(json.loads((out / f"singers.{job}.json").read_bytes())) for job in (1, 2)]
    assert shares == [["en_01.wav", "zh_01.wav"], ["mix_01.wav", "dev/singing.wav"]]
    # Both run from 0.2 s before the first note to 0.1 s after the last.
    sung, reference = (
        soundfile.read(out / f"{part}/singing.wav")[0] for part in ("dev", "reference")
    )
    assert sung == pytest.approx(voice.sing(SCORE, singer="tenor")[7200:62_400], abs=1e-4)
    assert reference[[0, -1]] == pytest.approx([0.03, 0.26], abs=1e-3)
