import random
from dataclasses import replace

import pytest

from espnet_bisinger.errors import InputError
from espnet_bisinger.lyrics import pronounce, underlay
from espnet_bisinger.score.score import Note, Score


def melody(notes):
    return Score(
        tuple(Note(at / 2, (at + 1) / 2, 60, "", f"note {at + 1}") for at in range(notes)),
        notes / 2,
        "tune.mid",
    )


@pytest.mark.parametrize(
    ("text", "laid"),
    [
        ("我和你 from one world", "我|和|你|from|one|world"),
        ("o- pen o-pen", "o-|pen|o-|pen"),
        ("lemonade", "lemonade|+|+"),
        ("lemonade + + light - -", "lemonade|+|+|light|-|-"),
        ("o- - pen", "o-|-|pen"),
        ("every", "every|+"),
        ("every", "every|+|+"),
        ("fire", "fire"),
        ("fire", "fire|+"),
        ("beautiful", "beautiful"),
        ("beau-tiful day", "beau-|tiful|day"),
        ("beau-tiful day", "beau-|tiful|+|day"),
        ("花儿 女 儿 笑", "花儿|女|儿|笑"),
        ("花儿红", "花|儿|红"),
        ("花儿红", "花儿|红"),
        ("等你3天", "等|你|3|天"),
        ("我的DJ", "我|的|DJ|+"),
        ("ni3hao3", "ni3|hao3"),
        ("“ｇｏ” …… 走，！ ♪", "go”......|走,!♪"),
        ("go -- now", "go|now"),
        ("read[r eh d] it", "read[r eh d]|it"),
        ("th' eternal", "th' eternal|+|+"),
        ("[Verse 1]\r\n1. Go\u200b down\r\n\r\n\tlow\n", "Go|down|low"),
        ("【副歌】\n1、我\n（2）你", "我|你"),
        ("Verse 1:\ngo\n(Chorus)\n(bridge of sighs)\n[Hook]", "go|bridge|of|sighs)"),
    ],
)
def test_syllables_go_onto_notes(text, laid, caplog):
    lyrics = laid.split("|")
    assert [note.lyric for note in underlay(melody(len(lyrics)), text, "words").notes] == lyrics
    assert not caplog.records


def test_one_word_for_each_note_squeezes_with_a_notice(caplog):
    notes = pronounce(underlay(melody(3), "hello my friend", "words"))
    assert [len(note.syllables) for note in notes] == [2, 1, 1]
    assert caplog.messages == ["words: 4 syllables for 3 notes, so each word takes one note"]


def test_a_free_choice_between_variants_is_reported(caplog):
    underlay(melody(3), "fire hour", "words")
    (notice,) = caplog.messages
    assert "'fire' takes 1" in notice


@pytest.mark.parametrize(
    ("text", "syllables"), [("la la la la", 4), ("我很爱你", 4), ("open again", 4), ("love us", 2)]
)
def test_counts_that_cannot_meet_are_both_given(text, syllables):
    with pytest.raises(InputError, match=f"^words: {syllables} syllables for 3 notes"):
        underlay(melody(3), text, "words")


def test_an_unreadable_word_is_named_with_its_line():
    with pytest.raises(InputError, match=r"^words\.txt, line 2: cannot sing 'мир'"):
        underlay(melody(2), "one\nмир", "words.txt")


@pytest.mark.parametrize("text", ["", " \n", "..."])
def test_no_lyrics_are_refused(text):
    with pytest.raises(InputError, match="no lyrics"):
        underlay(melody(2), text, "words")


def test_notes_that_have_a_lyric_keep_it():
    tune = melody(3)
    first, second, third = tune.notes
    slurred = replace(tune, notes=(first, replace(second, lyric="-"), third))
    assert [note.lyric for note in underlay(slurred, "a day", "words").notes] == ["a", "-", "day"]


def test_a_forced_language_changes_the_count():
    assert len(underlay(melody(3), "time ni", "words", language="zh").notes) == 3
    with pytest.raises(InputError, match="2 syllables"):
        underlay(melody(3), "time ni", "words", language="en")


def test_each_note_gets_exactly_one_syllable():
    lengths = {
        "我": 1,
        "音乐": 2,
        "light,": 1,
        "o-pen": 2,
        "lemonade": 3,
        "o'er": 1,
        "nǐ": 1,
        "DJ": 2,
    }
    generator = random.Random(0)
    for _ in range(100):
        words = generator.choices(list(lengths), k=8)
        laid = underlay(melody(sum(lengths[word] for word in words)), " ".join(words), "words")
        assert all(len(note.syllables) == 1 for note in pronounce(laid))
