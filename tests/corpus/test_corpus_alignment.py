import sys

import numpy as np
import pytest
from corpus_files import SEE_ME, load, record, short_textgrid, spans, sung, write

from espnet_bisinger import InputError
from espnet_bisinger.audio.analysis import Frames
from espnet_bisinger.audio.pitch import to_hertz
from espnet_bisinger.corpus import speech
from espnet_bisinger.corpus.notes import sung_tunes
from espnet_bisinger.corpus.utterance import Recording
from espnet_bisinger.lyrics.phones import Syllable

SYLLABLES = [("S", "AA"), ("M", "IY"), ("L", "UW"), ("M", "AA"), ("S", "IY")]


@pytest.mark.parametrize("training_seconds", [1000, 9])
def test_the_aligner_recovers_known_boundaries(tmp_path, in_process, monkeypatch, training_seconds):
    monkeypatch.setattr(speech, "TRAINING_SECONDS", training_seconds)
    rng, recordings, truth = np.random.default_rng(1), [], []
    for number in range(10):
        chosen = [SYLLABLES[at] for at in rng.permutation(5)]
        phones = [phone for syllable in chosen for phone in syllable]
        sounds = [(p, rng.integers(8, 17) / 100, None if p == "S" else 55) for p in phones]
        rows = [("SP", 0.2, 0), *sounds, ("SP", 0.2, 0)]
        record(audio := tmp_path / f"{number}.wav", rows)
        words = tuple((Syllable(each, 1, "en"),) for each in chosen)
        recordings.append(Recording(str(number), audio, "one", "", words))
        truth += [start for start, _, _ in spans(rows)[1:-1]]
    aligned = speech.align_speech(recordings, tmp_path, 1)
    found = [edge / 100 for each in aligned for s in each.syllables for edge in s.edges[:-1]]
    assert np.mean(np.abs(np.subtract(found, truth)) < 0.035) > 0.9


def test_vibrato_and_a_scoop_are_one_note_and_a_step_is_two():
    time = np.arange(200) / 100
    midi = np.where(time < 1.2, 60, 62) + 0.6 * np.sin(2 * np.pi * 5.5 * time)
    midi[:6] -= 3
    midi[50:53] += 12
    syllable = speech.SpokenSyllable(Syllable(("AA",), 0, "en"), (0, 200))
    (tune,), _ = sung_tunes([syllable], Frames(np.ones((200, 68)), to_hertz(midi)), ())
    assert [number for _, number in tune] == [60, 62]
    assert tune[1][0] == pytest.approx(120, abs=3)


def test_mfa_is_given_a_corpus_and_its_answer_is_read(tmp_path, monkeypatch):
    """With real worker processes, so that everything they are sent must be picklable."""
    for name in ("aligned", "lost"):
        record(tmp_path / f"c/{name}.wav", SEE_ME)
        write(tmp_path / f"c/{name}.txt", "see me")
    phones = [(a, b, "" if p == "SP" else f"en{p.upper()}") for a, b, p in spans(SEE_ME)]
    stand_in = f"""#!{sys.executable}
from pathlib import Path
assert Path("words.dict").read_text() == "w0\\tenS enIY\\nw1\\tenM enIY\\n"
assert Path("corpus/s0/u0.lab").read_text() == "w0 w1" and Path("corpus/s0/u0.wav").exists()
Path("aligned/s0").mkdir(parents=True)
Path("aligned/s0/u0.TextGrid").write_text({short_textgrid(phones=phones)!r})
"""
    write(tmp_path / "mfa", stand_in)
    (tmp_path / "mfa").chmod(0o755)
    monkeypatch.setenv("MFA", str(tmp_path / "mfa"))
    corpus = load("folder", tmp_path / "c", aligner="mfa")
    assert sung(corpus.utterances[0]) == [("S IY", 60), ("M IY", 64)]
    assert corpus.utterances[0].edges == (0, 0.2, 0.3, 0.7, 0.8, 1.2, 1.4)
    assert corpus.left_out == [("c/lost", "the aligner could not match the audio to its words")]


def test_a_missing_mfa_is_reported_before_any_work(tmp_path, monkeypatch):
    record(tmp_path / "a.wav", SEE_ME)
    monkeypatch.setenv("MFA", str(tmp_path / "absent"))
    with pytest.raises(InputError, match="conda-forge"):
        load("folder", tmp_path, aligner="mfa")
