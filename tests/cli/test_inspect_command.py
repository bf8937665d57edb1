import io
import json
import os
import sys
from pathlib import Path

import pytest

SCORE = "moonlight.musicxml"


def column(result, key):
    return [note[key] for note in result.json["notes"]]


def test_json_holds_the_sung_notes_and_nothing_else(bisinger):
    notes = "C4:0.5 D4:0.25 rest:0.25 E4:1 rest:1"
    keys = ("start", "end", "midi", "lyric", "language", "phones")
    rows = [
        (0, 0.5, 60, "光", "zh", ["G", "UW", "AE"]),
        (0.5, 0.75, 62, "-", "zh", ["AE", "NG"]),
        (1, 2, 64, "light", "en", ["L", "AY", "T"]),
    ]
    result = bisinger("inspect", "--lyrics", "光 - light", "--notes", notes, "--json")
    assert result.json == {"seconds": 3, "notes": [dict(zip(keys, r, strict=True)) for r in rows]}


def test_the_options_of_sing_apply_and_nothing_is_written(bisinger):
    options = ("--tempo", 50, "--transpose", -12, "--seed", 3, "--plot", "-o", "a.wav")
    result = bisinger("inspect", SCORE, *options, "--json")
    assert (result.json["seconds"], column(result, "midi")[0]) == (19.2, 52)
    assert not list(Path().glob("a.*"))


@pytest.mark.parametrize(("language", "phones"), [("en", "SH IY"), ("zh", "SH ER")])
def test_language_decides_latin_letters(bisinger, language, phones):
    result = bisinger("inspect", "--lyrics=she", "--notes=C4:1", "--language", language, "--json")
    assert (column(result, "language"), column(result, "phones")) == ([language], [phones.split()])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("option", ["--lyrics", "--lyrics-file"])
def test_a_lyrics_file_replaces_the_scores_words(bisinger, option, encoding):
    text = Path("morning.txt").read_text(encoding="utf-8")
    Path("words").write_text(text, encoding=encoding, newline="\r\n")
    lyrics = column(bisinger("inspect", SCORE, option, "words", "--json"), "lyric")
    assert lyrics == "太 阳 出 来 了 - 啊 sing a morn- ing song -".split()


def test_lyrics_longer_than_any_file_name_are_text(bisinger):
    result = bisinger("inspect", SCORE, "--lyrics", "la" + " " * 5000 + "la " * 12, "--json")
    assert column(result, "lyric") == ["la"] * 13


def test_several_scores_give_a_line_each(bisinger, choir):
    result = bisinger("inspect", SCORE, "gone.mid", choir("b.xml", V=("C4", "la")), "--json")
    songs = [json.loads(line) for line in result.out.splitlines()]
    assert [(song["file"], song["seconds"]) for song in songs] == [(SCORE, 9.6), ("b.xml", 1)]
    assert result.status == 1


def test_parts(bisinger, choir):
    score = choir("duet.xml", Alto=("E4", "la", "la"), Tenor=("A3", "oh", "oh"))
    assert "Tenor" in bisinger("inspect", score).lines[0]
    for part in ("tenor", 2):
        assert column(bisinger("inspect", score, "--part", part, "--json"), "midi") == [57, 57]
    together = bisinger("inspect", score, "--part", "all", "--json")
    assert column(together, "part") == ["Alto", "Tenor", "Alto", "Tenor"]


def test_the_table_lines_up_under_chinese(bisinger):
    assert bisinger("inspect", SCORE).out.splitlines()[1:3] == [
        "place  start  end    pitch  lyric  language  phones",
        "bar 1  0.000  0.600  E4     月     zh        Y UH EH",
    ]


def test_control_characters_do_not_reach_the_terminal(bisinger, choir):
    result = bisinger("inspect", choir("a\x1b[2J.xml", V=("C4", "la\u202e")))
    assert result.status == 0
    assert all(line.isprintable() for line in result.out.split("\n") + result.lines)


@pytest.mark.parametrize("form", [(), ("--json",)])
def test_a_stdout_without_chinese_gets_escapes(bisinger, monkeypatch, form):
    buffer = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(buffer, "cp1252"))
    assert bisinger("inspect", SCORE, *form).status == 0
    assert rb"\u6708" in buffer.getvalue()


def test_a_closed_pipe_is_quiet(bisinger, monkeypatch):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        monkeypatch.setattr(sys, "stdout", pipe)
        result = bisinger("inspect", "--lyrics", "la", "--notes", "A3:1")
    assert (result.status, result.lines) == (141, [])
