"""The formats of singing editors and toolkits, and typed notes."""

import pytest
from score_files import ds, espnet, rows, saved, sung, ust, ustx

from espnet_bisinger.errors import InputError
from espnet_bisinger.score import parse_notes, read_score


def test_ust_rests_holds_and_tempo_changes(tmp_path):
    text = ust((480, "R", 60), (480, "la", 62), (480, "-", 64, "Tempo=60,00"), (240, "R", 60))
    score = read_score(saved(tmp_path, "a.ust", text))
    assert rows(score) == [(0.5, 1, 62, "la"), (1, 2, 64, "-")]
    assert score.seconds == 2.5


@pytest.mark.parametrize(
    ("encoding", "lyrics", "expected"),
    [("cp932", ["- ど_B3", "o れ", "e R"], "ど れ"), ("gbk", ["我", "们", "a day"], "我 们 a day")],
)
def test_ust_legacy_encodings_and_sample_names(tmp_path, encoding, lyrics, expected):
    text = ust(*((480, lyric, 60) for lyric in lyrics))
    assert sung(read_score(saved(tmp_path, "a.ust", text.encode(encoding)))) == expected


def test_ustx_marks_and_words_that_yaml_would_take_for_values(tmp_path):
    text = ustx("open", "+", "+~", "+*", "no", "on", "null", "07", "R", "read[r iy d]")
    score = read_score(saved(tmp_path, "a.ustx", text))
    assert (sung(score), score.part) == ("open + - - no on null 07 read[r iy d]", "Lead")


def test_ustx_tempo_list_outranks_bpm_and_parts_have_a_position(tmp_path):
    head = "bpm: 120\ntempos:\n- {position: 0, bpm: 60}\n- {position: 1200, bpm: 30}\n"
    score = read_score(saved(tmp_path, "a.ustx", ustx("la", head=head, position=960)))
    assert rows(score) == [(2, 3.5, 60, "la")]


def test_ds_phones_fix_the_reading_of_a_polyphone(tmp_path):
    score = read_score(saved(tmp_path, "a.ds", ds()))
    assert rows(score) == [
        (1.25, 1.75, 60, "音"),
        (1.75, 2.25, 63, "乐[yue]"),
        (2.25, 2.5, 64, "-"),
    ]
    assert score.seconds == 3


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"text": "音乐"}, "音 乐[yue] -"),
        ({"text": None}, "yin yue -"),
        ({"text": "a title, not the words", "ph_seq": "SP sh ir n v AP"}, "shi nv -"),
        ({"text": "SP my love AP", "ph_seq": "SP m ay l ah v AP"}, "my love -"),
        ({"note_seq": "rest rest D4 E4 rest"}, "音 乐[yue] -"),
    ],
)
def test_ds_lyrics_come_from_the_text_or_the_phones(tmp_path, changes, expected):
    assert sung(read_score(saved(tmp_path, "a.ds", ds(**changes)))) == expected


def test_early_ds_files_repeat_a_note_for_each_phone(tmp_path):
    text = ds(
        text="",
        ph_seq="SP g uang uang",
        note_seq="rest C4 C4 D4",
        note_dur_seq="1 0.5 0.5 0.5",
        is_slur_seq="0 0 0 1",
    )
    score = read_score(saved(tmp_path, "a.ds", text))
    assert rows(score) == [(2, 2.5, 60, "guang"), (2.5, 3, 62, "-")]


def test_espnet_json_is_timed_in_seconds_at_its_own_tempo(tmp_path):
    text = espnet(
        [0, 0.5, "ma", 60, "M_AA"],
        [0.5, 1, "—", 62, "AA"],
        [1, 1.5, "g_an", 64, "g_an"],
        [1.5, 2, "SP", 0, "SP"],
    )
    path = saved(tmp_path, "a.json", text)
    assert rows(read_score(path)) == [(0, 0.5, 60, "ma"), (0.5, 1, 62, "-"), (1, 1.5, 64, "gan")]
    assert read_score(path, tempo=50).seconds == pytest.approx(4)


def test_typed_notes():
    score = parse_notes("C4:0.5 D#4:0.5 Bb3:1 rest:0.5")
    assert rows(score) == [(0, 0.5, 60, ""), (0.5, 1, 63, ""), (1, 2, 58, "")]
    assert (score.seconds, score.source, score.notes[2].place) == (2.5, "--notes", "note 3")
    assert rows(parse_notes("c4：1，R:1、b♭3:.5", transpose=-12, tempo=60)) == [
        (0, 2, 48, ""),
        (4, 5, 46, ""),
    ]


@pytest.mark.parametrize(
    "item", ["C4", "H4:1", "C4:0", "C4:-1", "C4:nan", "C4:inf", "C4:0,5", "C10:1", "C4:9999", ":"]
)
def test_a_bad_typed_note_is_named(item):
    with pytest.raises(InputError, match=r"^--notes: note 2: "):
        parse_notes(f"C4:1 {item}")


@pytest.mark.parametrize("text", ["", "rest:1"])
def test_typed_notes_need_a_note(text):
    with pytest.raises(InputError, match="no notes"):
        parse_notes(text)
