import json
from pathlib import Path

import pytest

from espnet_bisinger.corpus.demo.ipa import EARLY_SECONDS, label, spell
from espnet_bisinger.corpus.demo.text import Word, draw_line
from espnet_bisinger.evaluation.lyric_error import tokens
from espnet_bisinger.lyrics import english, pinyin
from espnet_bisinger.lyrics.phones import PHONES

TEST_LINES = Path(__file__).parents[2] / "egs/bisinger/testset/index.json"
SINGERS = ("soprano", "alto", "tenor", "bass")


def words(singer, count):
    lines = (draw_line(f"{singer}_{number:05d}") for number in range(count))
    return [word for line in lines for clause in line for word in clause]


def test_no_test_line_is_in_the_training_text():
    text = " ".join(word.text for singer in SINGERS for word in words(singer, 500))
    heard = " ".join(tokens(text))
    lines = json.loads(TEST_LINES.read_bytes()).values()
    assert len(lines) == 75
    assert not [line for line in lines if " ".join(tokens(line["text"])) in heard]


def test_the_default_corpus_covers_the_sounds_of_both_languages():
    syllables = [syllable for word in words("alto", 240) for syllable in word.syllables]
    assert {p for each in syllables if each.language == "en" for p in each.phones} == set(PHONES)
    assert len({each for each in syllables if each.language == "zh"}) > 350


def test_spelling_is_misakis():
    mandarin, hello = ("shi4", "jue2", "zhuang1", "you2"), ("HH", "AH0", "L", "OW1")
    line = (
        (Word("", mandarin, tuple(map(pinyin.syllable, mandarin))),),
        (Word("", hello, english.syllables(hello)),),
    )
    assert spell(line) == "ʂɨ↘ʨɥe↗ꭧwa→ŋjou↗, həlˈO."


def test_labels_follow_the_symbols_past_spaces_and_commas():
    cai_yue, a, hi = ("cai4", "yue4"), ("AH0",), ("HH", "AY1")
    line = (
        (Word("", cai_yue, tuple(map(pinyin.syllable, cai_yue))),),
        (Word("", a, english.syllables(a)), Word("", hi, english.syllables(hi))),
    )
    assert spell(line) == "ʦʰai↘ɥe↘, ə hˈI."
    times = [at + EARLY_SECONDS for at in range(17)]
    found = [(*part.times, part.phones) for each in label(line, times) for part in each.segments]
    wanted = [(0, 2, 2), (2, 5, 1), (5, 8, 3), (10, 11, 1), (11, 13, 1), (13, 15, 1)]
    assert found == [pytest.approx(each) for each in wanted]


@pytest.mark.parametrize("seed", range(20))
def test_labels_cover_every_phone_and_end_at_the_full_stop(seed):
    line = draw_line(str(seed))
    labels = list(label(line, range(len(spell(line)) + 1)))
    assert all(sum(s.phones for s in each.segments) == len(each.syllable.phones) for each in labels)
    assert labels[-1].segments[-1].times[1] + EARLY_SECONDS == pytest.approx(len(spell(line)) - 1)
