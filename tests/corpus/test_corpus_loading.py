import numpy as np
import pytest
import soundfile
from corpus_files import SEE_ME, diffsinger, load, record, sound, sung

from espnet_bisinger import InputError
from espnet_bisinger.corpus.load import combine

pytestmark = pytest.mark.usefixtures("in_process")


def test_labels_may_overrun_a_little(tmp_path):
    clips = {
        name: [*SEE_ME[:-1], ("SP", rest, 0)] for name, rest in (("near", 1.804), ("far", 2.4))
    }
    root = diffsinger(tmp_path / "c", **clips)
    for name in clips:
        record(root / f"wavs/{name}.wav", [*SEE_ME[:-1], ("SP", 1.8, 0)])
    corpus = load("diffsinger", root)
    assert len(corpus.utterances) == 1
    assert corpus.left_out == [("c/far", "the audio lasts 3.00 s but its labels 3.60 s")]


def test_every_format_comes_to_one_rate_and_level(tmp_path):
    formats = {"a": (16000, "PCM_16", 0.01), "b": (44100, "PCM_24", 0.1), "c": (48000, "FLOAT", 2)}
    root = diffsinger(tmp_path / "c", **dict.fromkeys(formats, SEE_ME))
    for name, (rate, subtype, level) in formats.items():
        stereo = np.column_stack([sound(SEE_ME, rate, level)] * 2)
        soundfile.write(root / f"wavs/{name}.wav", stereo, rate, subtype)
    corpus = load("diffsinger", root)
    levels = [soundfile.read(each.audio)[0][8000:16000].std() for each in corpus.utterances]
    assert levels == pytest.approx([0.08] * 3, rel=0.07)
    assert corpus.notices == [("c/a", "recorded at 16000 Hz, below the model's 24000 Hz")]


def test_the_phrases_of_a_song_keep_their_dynamics(tmp_path):
    root = diffsinger(tmp_path / "c", song_1=SEE_ME, song_2=SEE_ME)
    record(root / "wavs/song_2.wav", SEE_ME, level=0.1)
    loud, soft = (soundfile.read(u.audio)[0].std() for u in load("diffsinger", root).utterances)
    assert loud / soft == pytest.approx(2, rel=0.01)


def test_bad_audio_is_left_out_with_its_reason(tmp_path):
    causes = {
        "silent": "silent",
        "noise": "voiced",
        "nan": "not a number",
        "cut": "truncated",
        "text": "unreadable",
    }
    root = diffsinger(tmp_path / "c", good=SEE_ME, **dict.fromkeys(causes, SEE_ME))
    wavs, samples = root / "wavs", sound(SEE_ME)
    soundfile.write(wavs / "silent.wav", samples * 0, 24000)
    record(wavs / "noise.wav", [("s", 1.4, None)])
    soundfile.write(wavs / "nan.wav", np.append(samples, np.nan), 24000, "FLOAT")
    (wavs / "cut.wav").write_bytes((wavs / "good.wav").read_bytes()[:-1000])
    (wavs / "text.wav").write_text("not audio")
    corpus = load("diffsinger", root)
    assert len(corpus.utterances) == 1
    for name, cause in causes.items():
        assert cause in dict(corpus.left_out)[f"c/{name}"]
    (wavs / "good.wav").unlink()
    with pytest.raises(InputError, match="all 6 items were left out"):
        load("diffsinger", root)


@pytest.mark.parametrize("extra", [-1, 0, 1])
def test_lengths_agree_around_a_whole_hop(tmp_path, extra):
    root = diffsinger(tmp_path / "c", a=SEE_ME)
    soundfile.write(root / "wavs/a.wav", np.resize(sound(SEE_ME), 33600 + extra), 24000)
    assert load("diffsinger", root).utterances[0].edges[-1] == (1.39 if extra < 0 else 1.4)


@pytest.mark.parametrize("seed", range(3))
def test_any_song_keeps_its_notes_and_the_conventions(tmp_path, seed):
    """No rest at either end, phones shorter than a frame, and too long for one utterance."""
    rng, rows, expected = np.random.default_rng(seed), [], []
    for midi in rng.integers(55, 67, 22).tolist():
        rows += [("AP", 0.2, 0)] if seed and rows and rng.random() < 0.3 else []
        rows += [("l", rng.choice([0.001, 0.08]), midi), ("aa", rng.uniform(0.6, 1), midi)]
        expected.append(("L AA", midi))
    utterances = load("diffsinger", diffsinger(tmp_path / "c", a=rows)).utterances
    assert [beat for each in utterances for beat in sung(each)] == expected


def test_a_rerun_reuses_work_until_the_source_changes(tmp_path):
    root = diffsinger(tmp_path / "c", a=SEE_ME)
    (first,) = load("diffsinger", root).utterances
    made = first.audio.stat().st_mtime_ns, first.frames.stat().st_mtime_ns
    assert load("diffsinger", root).utterances == [first]
    assert made == (first.audio.stat().st_mtime_ns, first.frames.stat().st_mtime_ns)
    record(root / "wavs/a.wav", [(phone, length, midi and 57) for phone, length, midi in SEE_ME])
    assert sung(load("diffsinger", root).utterances[0]) == [("S IY", 57), ("M IY", 57)]


def test_corpora_of_the_same_name_stay_apart(tmp_path):
    corpora = [load("diffsinger", diffsinger(tmp_path / top / "c", a=SEE_ME)) for top in "xy"]
    first, second = combine(corpora).utterances
    assert (first.singer, second.singer) == ("c", "c-2")
    assert first.name != second.name
