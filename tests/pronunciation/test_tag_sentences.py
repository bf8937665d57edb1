import logging

import pytest

from espnet_bisinger.errors import InputError
from espnet_bisinger.pronunciation.sentences import tagged_sentences

LETTERS = set("橋箸渡使をるうはいハシジズガ、。？「」")


def sentences(text):
    return tagged_sentences(text, "a.txt", None, LETTERS, {"橋", "渡", "使"})


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("橋を渡る", ["橋を渡る。"]),
        ("\ufeff橋を\u3000渡る!!\r\n\r\nはい,橋?", ["橋を渡る。", "はい、橋？"]),
        ("『はい。』、ﾊｼ（ｶﾞ）", ["「はい。", "ハシ、ガ。"]),
        ("|箸[ハ'シ]を使う。橋を渡る。", ["<ハ'シ>を使う。", "橋を渡る。"]),
        ("|箸[ヂ/ヅ]", ["<ジ/ズ>。"]),
        ("【ハヂ】ゐる", ["「ハジ」いる。"]),
        ("橋\U000e0100を渡る", ["橋を渡る。"]),
    ],
)
def test_text_as_people_type_it(text, wanted):
    assert sentences(text) == wanted


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("鰻を3 AB", "a.txt: this voice has never seen 鰻 3 A B;"),
        ("<ハ'シ>を使う", "never seen < ' >"),
        ("|箸[ヴ]を使う", "never seen ヴ"),
        ("橋\x07", r"never seen '\\x07'"),
        ("。、\n", "nothing to say"),
        ("橋。シ" + "ハ" * 1000, "the sentence シハ+… is over 1,000 characters"),
    ],
)
def test_what_cannot_be_read_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        sentences(text)


def test_a_guess_is_reported_until_the_word_has_a_reading(caplog):
    with caplog.at_level(logging.WARNING):
        sentences("|箸[ハ'シ]を使う")
        assert not caplog.text
        sentences("箸を使う")
    assert "guesses at 箸," in caplog.text
