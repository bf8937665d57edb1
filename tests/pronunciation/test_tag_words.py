import random
from collections import Counter

import pytest

from espnet_bisinger.errors import InputError
from espnet_bisinger.pronunciation import mei
from espnet_bisinger.pronunciation.corpus import draw_sentences
from espnet_bisinger.pronunciation.notation import MARKS, Phrase, every_accent, moras, phrases
from espnet_bisinger.pronunciation.sizes import Teaching
from espnet_bisinger.pronunciation.speech import PHONES, spoken_moras
from espnet_bisinger.pronunciation.words import build_inventory, held_out


@pytest.fixture(scope="module")
def inventory():
    return build_inventory(common=200, compounds=20, everyday=20, kana=300)


@pytest.mark.parametrize(
    ("text", "reading", "kind"),
    [
        ("箸", "ハ'シ", "head"),
        ("橋", "ハシ'", "odaka"),
        ("桜", "サクラ", "flat"),
        ("湖", "ミズウ'ミ", "middle"),
        ("去年", "キョ'ネン", "head"),
        ("青い空", "アオ'イ/ソ'ラ", "head"),
    ],
)
def test_textbook_accents(text, reading, kind):
    assert mei.dictionary_reading(text) == reading
    assert phrases(reading)[-1].accent_type == kind


def test_the_second_half_of_a_syllable_takes_no_accent():
    assert every_accent("シンキョー") == ["シンキョー", "シ'ンキョー", "シンキョ'ー"]


def test_any_phrase_is_read_back_as_written():
    rng = random.Random(0)
    for _ in range(200):
        drawn = rng.choices(["カ", "キョ", "ファ", "ン", "ー", "ッ"], k=rng.randint(1, 8))
        phrase = Phrase("".join(drawn), rng.randint(0, len(drawn)))
        assert moras(phrase.kana) == drawn
        assert phrases(f"{phrase}/{phrase}") == [phrase, phrase]


def test_phones_of_long_vowels_and_doubled_consonants():
    phones = mei.phones(mei.noun("学校", "ガッコー") + mei.after_noun("を"))
    assert phones == "pau g a cl k o : o pau".split()
    assert spoken_moras(phones) == "pau ga cl ko o o pau".split()


def test_the_inventory_is_balanced_with_15_percent_odaka(inventory):
    counts = Counter(word.accent_type for word in inventory.common)
    assert counts == {"odaka": 30, "flat": 56, "head": 56, "middle": 56}
    assert sum("/" in word.reading for word in inventory.compounds) == 10


def test_training_dev_and_test_words_share_no_reading(inventory):
    dev, test = (held_out(inventory, pool, 30, set()) for pool in ("dev", "test"))
    readings = [{word.kana for word in words} for words in (inventory.words, dev, test)]
    assert len(readings[1]) == len(readings[2]) == 120
    assert len(set.union(*readings)) == sum(map(len, readings))


def test_too_many_words_or_carriers_are_refused(inventory):
    with pytest.raises(InputError, match="1000 odaka words are asked for"):
        build_inventory(common=6667, compounds=2, everyday=1, kana=1)
    with pytest.raises(InputError, match="50000 kana words are asked for"):
        build_inventory(common=20, compounds=2, everyday=1, kana=50_000)
    with pytest.raises(InputError, match="at most 50"):
        Teaching(carriers=51, most=1, spot_checks=1)


def test_the_backbones_text_has_no_mark(inventory):
    sentences = draw_sentences(inventory, hearings=1)
    assert not set(MARKS) & set("".join(each.text for each in sentences))
    assert {phone for each in sentences for phone in mei.phones(each)} <= set(PHONES)
