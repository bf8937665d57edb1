import os

import pytest

from espnet_bisinger.corpus.datadir import read_beats, write_data_directory
from espnet_bisinger.corpus.utterance import Utterance
from espnet_bisinger.errors import InputError
from espnet_bisinger.recipe.edits import check_tables, edited_files
from espnet_bisinger.training.dump import describe_singers
from espnet_bisinger.voice.beats import Beat, rest


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.wav", "b.wav", "a.json"):
        (tmp_path / name).write_text(name)
    (tmp_path / "wav.scp").write_text("a a.wav\nb b.wav\n")
    (tmp_path / "score.scp").write_text("a a.json\n")
    assert not edited_files(tmp_path)
    return tmp_path


def test_only_contents_count(data):
    os.utime(data / "a.wav", (0, 0))
    (data / "b.wav").unlink()
    assert not edited_files(data)


@pytest.mark.parametrize(
    ("file", "text", "edited"),
    [
        ("a.wav", "other", {"wav.scp a"}),
        ("a.json", "other", {"score.scp a"}),
        ("wav.scp", "a b.wav\nb b.wav\nc a.wav", {"wav.scp a", "wav.scp c"}),
    ],
)
def test_an_edit_is_found_until_it_is_undone(data, file, text, edited):
    original = (data / file).read_text()
    (data / file).write_text(text)
    assert edited_files(data).keys() == edited_files(data).keys() == edited
    (data / file).write_text(original)
    assert not edited_files(data)


BEATS = (
    rest(0, 0.2, "en"),
    Beat(0.2, 0.7, 60, ("AA", "M"), 0, "zh"),
    Beat(0.7, 0.9, 62, ("M",), 0, "zh", slur=True),
)


@pytest.fixture
def written(tmp_path):
    edges = (0, 0.2, 0.5, 0.7, 0.9)
    utterance = Utterance("a", tmp_path / "a.wav", "alto", "singing", "song", BEATS, edges)
    write_data_directory(tmp_path / "data", [utterance])
    return tmp_path / "data"


def test_a_directory_is_read_back_as_it_was_written(written):
    check_tables(written)
    assert tuple(read_beats(written / "scores/a.json", "en zh zh zh".split())) == BEATS
    assert [(each.low, each.high) for each in describe_singers(written)] == [(60, 62)]


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("text", "a SP", "b SP", "text: no line for a"),
        ("text", "AA", "AO", "label: a: expected a start, an end and a phone"),
        ("label", "0.5000", "0,5", "label: a: "),
        ("label", "0.5000", "0.1", "label: a: its times are out of order"),
        ("scores/a.json", "AA_M", "AO_M", "a.json: its phones are not those of a"),
        ("scores/a.json", "]]", "]", "a.json: not an ESPnet score"),
        ("languages", "en ", "", "a.json: it has 4 phones, but languages for 3"),
        ("languages", "en", "fr", "languages: a: fr is not one of"),
        ("utt2style", "singing", "sung", "utt2style: a: sung is not one of"),
    ],
)
def test_an_edit_that_cannot_be_trained_on_is_named(written, file, old, new, message):
    (written / file).write_text((written / file).read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        check_tables(written)
