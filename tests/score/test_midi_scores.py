import mido
import pytest
from score_files import keys, midi, quarters, rows, saved, sung, words

from espnet_bisinger.errors import InputError
from espnet_bisinger.score import read_melody, read_parts, read_score


@pytest.fixture
def read(tmp_path):
    def read(*tracks, reader=read_score, **options):
        return reader(saved(tmp_path, "song.mid", midi(*tracks)), **options)

    return read


def meta(tick, kind, **values):
    return [(tick, mido.MetaMessage(kind, **values))]


@pytest.mark.parametrize("second", [60, 62])
def test_notes_that_overlap_by_a_tick_are_trimmed(read, caplog, second):
    score = read(words(["one", "two"]) + keys((0, 481, 60), (480, 960, second)))
    assert rows(score) == [(0, 0.5, 60, "one"), (0.5, 1, second, "two")]
    assert "overlap" in caplog.text


def test_a_chord_played_by_hand_gives_its_top_note(read, caplog):
    score = read(words(["one"]) + keys((0, 900, 60), (7, 960, 67), (480, 960, 64)))
    assert rows(score) == [(0, 1, 67, "one")]
    assert "top note" in caplog.text


def test_tempo_changes_on_the_conductor_track(read):
    tempos = meta(0, "set_tempo", tempo=1_000_000) + meta(480, "set_tempo", tempo=250_000)
    melody = words(["moon"]) + keys((0, 960, 57))
    assert rows(read(tempos, melody)) == [(0, 1.25, 57, "moon")]
    assert rows(read(tempos, melody, tempo=120)) == [(0, 0.625, 57, "moon")]


def test_places_follow_the_time_signature(read):
    metres = meta(0, "time_signature", numerator=3) + meta(1440, "time_signature", numerator=1)
    score = read(metres, words(["la"]) + quarters(5))
    assert [note.place for note in score.notes] == ["bar 1"] * 3 + ["bar 2", "bar 3"]


@pytest.mark.parametrize(
    ("text", "encodings"),
    [
        ("我和你心连心", ["utf-8", "gbk"]),
        ("我和你心連心", ["utf-8", "gbk", "big5"]),
        ("月亮代表我的心", ["gbk", "big5"]),
        ("你好", ["gbk", "big5"]),
        ("茉莉花", ["gbk", "big5"]),
        ("さくらさくら", ["utf-8", "shift_jis"]),
        ("春の小川", ["shift_jis"]),
        ("東京音頭", ["shift_jis"]),
        (["it’s", "we’ll", "naïve"], ["utf-8", "cp1252"]),
        (["café"], ["cp1252"]),
    ],
)
def test_encodings_give_the_same_text(read, text, encodings):
    for encoding in encodings:
        assert sung(read(words(text, encoding=encoding) + quarters(len(text)))) == " ".join(text)


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["o", "pen ", "the ", "door"], "o- pen the door"),
        (["O", "pen", " the", " door"], "O- pen the door"),
        (["o-", "pen", "the", "door"], "o- pen the door"),
        (["o", "-pen", "the", "door"], "o- pen the door"),
        (["o- ", "pen ", "it\r", "now "], "o- pen it now"),
        (["o", None, "pen ", "up"], "o- - pen up"),
        (["o", "-", "pen ", "up"], "o- - pen up"),
        (["we", "all", "go ", "to", "the", "sea"], "we all go to the sea"),
        (["我", "的", "ba", "by ", "啊"], "我 的 ba- by 啊"),
        (["open", "+", "+~", "光", "+"], "open + - 光 -"),
    ],
)
def test_word_breaks_follow_the_files_own_convention(read, texts, expected):
    assert sung(read(words(texts) + quarters(len(texts)))) == expected


def test_karaoke_text_finds_its_melody_among_other_tracks(read):
    header = meta(0, "text", text="@KMIDI KARAOKE FILE") + meta(0, "text", text="by someone")
    text = meta(0, "text", text="@TTitle") + words(["\\Ma", "ry ", "had", "/a"], "text")
    bass = keys((0, 960, 36), (960, 1920, 38))
    arpeggio = keys(*((tick, tick + 120, 80) for tick in range(0, 1920, 120)))
    score = read(header, text, quarters(4, 40, channel=9), bass, arpeggio, quarters(4, 64))
    assert (sung(score), {note.midi for note in score.notes}) == ("Ma- ry had a", {64})


def test_one_track_with_several_channels(read):
    score = read(words("ab") + keys((0, 960, 36)) + quarters(2, 64, channel=3))
    assert (score.part, score.notes[0].midi) == ("channel 4", 64)


def test_no_lyric_is_lost_between_or_after_the_notes(read, caplog):
    score = read(words(["beau", "ti", "ful ", None, "day", "!"]) + keys((0, 1440, 60)))
    assert sung(score) == "beautiful day!"
    assert "joins the nearest" in caplog.text


def test_each_texted_track_is_a_part(read):
    tracks = [meta(0, "track_name", name=name) + words([name]) + quarters(1) for name in "SA"]
    assert [score.part for score in read(*tracks, reader=read_parts)] == ["S", "A"]
    assert sung(read(*tracks, part="a")) == "A"


def test_section_names_are_not_lyrics_and_a_melody_needs_none(read):
    track = words(["Intro", *[None] * 7, "Chorus"], "text") + quarters(16)
    with pytest.raises(InputError, match="no lyrics"):
        read(track)
    assert rows(read(track, reader=read_melody, transpose=2))[-1] == (7.5, 8, 62, "")
    assert rows(read(words(["la"]) + quarters(1), reader=read_melody)) == [(0, 0.5, 60, "")]
