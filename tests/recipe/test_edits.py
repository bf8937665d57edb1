import os

import pytest

from espnet_bisinger.errors import InputError
from espnet_bisinger.recipe.edits import edited_files
from espnet_bisinger.training.dump import check_tables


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


def test_a_line_missing_from_one_table_is_named(data):
    (data / "text").write_text("a AA\n")
    with pytest.raises(InputError, match="text: no line for b"):
        check_tables(data)
