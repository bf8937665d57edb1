import re

import pytest
from score_files import (
    BACKWARD,
    FORWARD,
    backup,
    ending,
    musicxml,
    mxl,
    note,
    printed,
    rows,
    saved,
    sound,
    sung,
    tie,
)

from espnet_bisinger.errors import InputError
from espnet_bisinger.score import read_melody, read_parts, read_score


@pytest.fixture
def read(tmp_path):
    def read(*bars, parts=None, reader=read_score, **options):
        return reader(saved(tmp_path, "song.musicxml", musicxml(*bars, **parts or {})), **options)

    return read


def bar(*verses):
    return note("C4", 4, *verses)


def test_a_tie_across_two_bar_lines_is_one_note(read):
    score = read(
        note("rest", 3) + note("G4", 1, "light", extra=tie("start")),
        note("G4", 4, extra=tie("stop", "start")),
        note("G4", 2, extra=tie("stop")) + note("rest", 2),
    )
    assert rows(score) == [(1.5, 5.0, 67, "light")]
    assert (score.seconds, score.part, score.notes[0].place) == (6.0, "Voice", "bar 1")


def test_a_tie_is_broken_only_in_the_verse_that_has_a_syllable_under_it(read):
    tied = note("C4", 1, "love", "lov-", extra=tie("start"))
    score = read(tied + note("C4", 1, "", "ing", extra=tie("stop")) + bar("you", "me") + BACKWARD)
    assert sung(score) == "love you lov- ing me"


def test_untexted_notes_continue_before_the_words_in_a_melisma_and_after_a_rest(read):
    melisma = note("C4", 1, "光") + note("D4", 1) + note("E4", 1)
    assert sung(read(note("B3", 1), melisma + note("rest", 1), note("C4", 1))) == "- 光 - - -"


def test_a_tempo_change_in_another_part_acts_inside_a_held_note(read):
    piano = [sound(tempo=120) + note("C3", 2) + sound(tempo=60) + note("C3", 2), bar()]
    parts = {"Voice": [bar("moon"), note("D4", 1, "light")], "Piano": piano}
    assert rows(read(parts=parts)) == [(0, 3, 60, "moon"), (3, 4, 62, "light")]
    assert rows(read(parts=parts, tempo=60)) == [(0, 6, 60, "moon"), (6, 8, 62, "light")]


def test_no_tempo_mark_means_120_with_a_notice_unless_a_tempo_is_given(read, caplog):
    assert read(bar("la"), tempo=80).seconds == 3
    assert not caplog.messages
    assert read(bar("la")).seconds == 2
    [notice] = caplog.messages
    assert "song.musicxml" in notice
    assert "120 bpm" in notice


def test_a_printed_metronome_mark_counts_its_own_beat(read):
    mark = "<beat-unit>quarter</beat-unit><beat-unit-dot/><per-minute>c. 40</per-minute>"
    assert read(printed(f"<metronome>{mark}</metronome>") + bar("la")).seconds == 4


def test_a_metric_modulation_keeps_the_pulse(read):
    units = "<beat-unit>quarter</beat-unit>" * 2 + "<beat-unit-dot/>"
    compound = printed(f"<metronome>{units}</metronome>") + note("C4", 1.5, "two")
    assert [n.end for n in read(sound(tempo=60) + note("C4", 1, "one"), compound).notes] == [1, 2]


def test_a_repeat_returns_to_the_tempo_of_its_start(read):
    score = read(
        sound(tempo=120) + bar("a"), FORWARD + bar("b"), sound(tempo=60) + bar() + BACKWARD
    )
    assert [n.end for n in score.notes] == [2, 4, 8, 10, 14]


def test_a_pickup_and_triplets_leave_no_gaps(read):
    score = read(note("G3", 1, "a"), note("C4", 1 / 3, "la") * 12, bar("end"), tempo=60)
    assert score.notes[-1].start == pytest.approx(5)
    assert all(a.end == b.start for a, b in zip(score.notes, score.notes[1:], strict=False))


def test_an_empty_bar_lasts_as_its_time_signature_says(read):
    time = "<attributes><time><beats>3+2</beats><beat-type>8</beat-type></time></attributes>"
    assert read(time, bar("la")).notes[0].start == 1.25


def test_a_texted_grace_note_is_sung_and_a_bare_one_reported(read, caplog):
    score = read(
        note("D4", None, "a-") + note("C4", 2) + note("F4", None) + note("E4", 2, "way"),
        note("G4", None, "oh"),
        tempo=60,
    )
    assert rows(score)[:3] == [(0, 0.25, 62, "a-"), (0.25, 2, 60, "-"), (2, 4, 64, "way")]
    assert rows(score)[3] == (4, 4.25, 67, "oh")
    assert "bar 1: grace" in caplog.text


def test_a_transposing_part_sounds_at_concert_pitch(read):
    shift = "<transpose><chromatic>-2</chromatic><octave-change>-1</octave-change></transpose>"
    assert read(f"<attributes>{shift}</attributes>" + bar("la"), transpose=3).notes[0].midi == 49


def test_extreme_pitches_and_lengths_are_kept(read):
    score = read(note("E2", 24, "moon") + note("C6", 0.06, "strengths") + note("A4", 1, "a"))
    assert rows(score) == [
        (0, 12, 40, "moon"),
        (12, 12.03, 84, "strengths"),
        (12.03, 12.53, 69, "a"),
    ]


@pytest.mark.parametrize(
    "upper", [note("G4", 4, extra="<chord/>"), backup(4) + note("G4", 4, voice=2)]
)
def test_the_top_note_of_a_chord_or_divisi_is_sung_with_one_notice(read, caplog, upper):
    score = read(bar("one") + upper, bar("two") + upper, tempo=120)
    assert rows(score) == [(0, 2, 67, "one"), (2, 4, 67, "two")]
    [notice] = caplog.messages
    assert "bar 1 (and 1 more)" in notice
    assert "top note" in notice


def test_two_texted_voices_on_a_staff_are_two_parts(read):
    scores = read(bar("high") + backup(4) + note("A3", 4, "low", voice=2), reader=read_parts)
    assert [(s.part, sung(s)) for s in scores] == [("Voice", "high"), ("Voice voice 2", "low")]


def test_words_that_move_to_another_voice_are_followed(read, caplog):
    moved = note("G4", 4) + backup(4) + note("A3", 2, "two", voice=2) + note("B3", 2, voice=2)
    score = read(bar("one"), moved, bar("three"))
    assert [(n.midi, n.lyric) for n in score.notes][1:] == [(57, "two"), (59, "-"), (60, "three")]
    assert "bar 2: notes of another voice" in caplog.text


def test_an_ossia_in_the_first_voice_does_not_displace_the_tune(read):
    tune = [note("C4", 4, word, voice=5) for word in ("a", "long", "tune")]
    assert sung(read(*tune[:2], note("G4", 4, "tune") + backup(4) + tune[2])) == "a long tune"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<text>the</text><elision/><syllabic>begin</syllabic><text>o</text>", "the o-"),
        ("<text>ry‿a</text>", "ry a"),
        ("<text>ry</text><text>\ue551</text><text>a</text>", "ry a"),
        ("<text>1.\u00a0Oh,</text>", "Oh,"),
        ("<text>1 &amp; 2. Be</text>", "Be"),
        ("<text>1、我</text>", "我"),
        ("<text>3</text>", "3"),
        ("<text>3...</text>", "3..."),
        ("<text>1.5</text>", "1.5"),
        ("<syllabic>end</syllabic><text>– pend;</text>", "pend;"),
        ("<text>wind[W AY1 N D]</text>", "wind[W AY1 N D]"),
        ("<text>乐[yue4]</text>", "乐[yue4]"),
        ("<humming/>", "hmm"),
    ],
)
def test_lyric_text(read, body, expected):
    assert sung(read(note("C4", 1, extra=f"<lyric>{body}</lyric>"))) == expected


def test_a_lyric_under_a_rest_is_reported(read, caplog):
    read(bar("la"), note("rest", 4, "lost"))
    assert "bar 2: a lyric under a rest" in caplog.text


def test_verses_endings_and_dal_segno_al_coda(read):
    score = read(
        bar("intro"),
        FORWARD + sound(segno="s") + bar("one", "two", "three"),
        bar("all") + sound(tocoda="c"),
        ending(1, bar("first") + BACKWARD),
        ending(2, bar("second")),
        bar("bridge") + sound(dalsegno="s"),
        sound(coda="c") + bar("coda"),
    )
    assert sung(score) == "intro one all first two all second bridge three all coda"
    assert score.seconds == 22


def say(text):
    return printed(f"<words>{text}</words>")


THRICE = BACKWARD.replace("/>", ' times="3"/>')
SEGNO, CODA = printed("<segno/>"), printed("<coda/>")
A, B, C, D = map(bar, "abcd")


@pytest.mark.parametrize(
    ("bars", "expected"),
    [
        ([A, B + THRICE, C], "abababc"),
        ([A + BACKWARD, B + BACKWARD], "aabb"),
        ([FORWARD + A, FORWARD + B + BACKWARD, C + BACKWARD], "abbcabbc"),
        ([A, ending("1, 2", B + BACKWARD), ending(3, C), D], "ababacd"),
        ([A, ending(1, B + BACKWARD), C, D + BACKWARD], "abacdcd"),
        ([A, ending("1,3", B + BACKWARD), ending(2, C + BACKWARD), ending(4, D)], "abacabad"),
        ([A, ending(1, B + BACKWARD), ending(2, C)] * 2, "abacabac"),
        ([A, ending(1, B + BACKWARD), ending(2, C), D + say("D.C.")], "abacdacd"),
        ([A + BACKWARD, B + say("Fine"), C + say("D.C. al Fine")], "aabcab"),
        ([A, SEGNO + B + say("To Coda"), C + say("D.S. al Coda"), CODA + D], "abcbd"),
        ([A + CODA, B + say("Da Capo al Coda"), CODA + C + BACKWARD], "abacc"),
        ([A, CODA + B + say("D.C. al Coda"), CODA + C], "abac"),
        ([A + say("dim. al fine"), B + say("dolce")], "ab"),
    ],
)
def test_playing_order(read, bars, expected):
    assert sung(read(*bars)).replace(" ", "") == expected


def test_a_jump_to_nowhere_is_reported(read, caplog):
    assert sung(read(A, B + say("D.S."))) == "a b"
    assert "bar 2: a jump" in caplog.text


def test_a_chosen_verse_keeps_its_melismas_and_shares_the_refrain(read, caplog):
    bars = [bar("a", "x"), bar("b"), bar("c-", "y"), bar("d"), bar("sing"), bar("on")]
    assert sung(read(*bars, verse=2)) == "x - y - sing on"
    assert sung(read(*bars)) == "a b c- d sing on"
    assert "lyric lines not sung: 2" in caplog.text
    with pytest.raises(InputError, match="no verse 3; the lyric lines are 1, 2"):
        read(*bars, verse=3)


def test_the_texted_part_is_found(read, caplog):
    assert read(parts={"Piano": [bar()], "Voice": [bar("la")]}, tempo=90).part == "Voice"
    assert not caplog.messages


def test_a_choir(read, caplog):
    choir = {name: [bar(name.lower())] for name in ("Soprano", "Alto", "Tenor", "Bass")}
    parts = choir | {"Organ": [bar(), bar()]}
    assert sung(read(parts=parts)) == "soprano"
    assert "2 (Alto), 3 (Tenor), 4 (Bass)" in caplog.text
    assert [sung(read(parts=parts, part=part)) for part in ("TENOR", 3, "3")] == ["tenor"] * 3
    everyone = read(parts=parts, reader=read_parts)
    assert [(score.part, score.seconds) for score in everyone] == [(name, 4) for name in choir]
    assert rows(read(parts=parts, reader=read_melody, part=5)) == [(0, 2, 60, ""), (2, 4, 60, "")]
    with pytest.raises(InputError, match="part 'Organ' has no lyrics"):
        read(parts=parts, part="Organ")
    for unknown in ("Oboe", 0, 6):
        with pytest.raises(InputError, match=r"no part .*1 \(Soprano\)"):
            read(parts=parts, part=unknown)


def test_packed_timewise_and_declared_forms_agree(tmp_path):
    text = musicxml(bar("我"), bar("你"))
    timewise = re.sub(r'<part id="Voice">|</part>', "", text).replace("partwise", "timewise")
    timewise = re.sub(r"(<measure [^>]*>)(.*)(</measure>)", r'\1<part id="V">\2</part>\3', timewise)
    doctype = '<!DOCTYPE score-partwise PUBLIC "-//Recordare//DTD MusicXML 4.0//EN" "partwise.dtd">'
    gbk = f'<?xml version="1.0" encoding="GBK"?>{text}'.encode("gbk")
    for content in (mxl(text), timewise, doctype + text, gbk):
        score = read_score(saved(tmp_path, "song.mxl", content))
        assert rows(score) == [(0, 2, 60, "我"), (2, 4, 60, "你")]
        assert score.notes[1].place == "bar 2"
