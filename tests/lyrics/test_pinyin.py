import pytest
from pypinyin.phrases_dict import phrases_dict
from pypinyin.pinyin_dict import pinyin_dict

from espnet_bisinger.lyrics.phones import PHONES
from espnet_bisinger.lyrics.pinyin import SYLLABLES, syllable, toneless


@pytest.mark.parametrize(
    ("pinyin", "phones", "held"),
    [
        # Table 1 of the paper
        ("rang", "R AE NG", "AE"),
        ("wo", "W AO", "AO"),
        ("nuan", "N UW AE N", "AE"),
        ("yang", "Y AE NG", "AE"),
        ("zhui", "JH UW IY", "IY"),
        # spellings that hide their sound
        ("ci", "T S IH", "IH"),
        ("ji", "JH IY", "IY"),
        ("yan", "Y EH N", "EH"),
        ("yue", "Y UH EH", "EH"),
        ("quan", "CH UH EH N", "EH"),
        ("wei", "W EY", "EY"),
        ("you", "Y OW", "OW"),
        ("er", "ER R", "ER"),
        ("hng", "HH NG", "NG"),
        ("huar1", "HH UW AA R", "AA"),
        ("dianr", "D IY AA R", "AA"),
        ("shir", "SH ER R", "ER"),
    ],
)
def test_syllable(pinyin, phones, held):
    read = syllable(pinyin)
    assert (" ".join(read.phones), read.phones[read.nucleus], read.language) == (phones, held, "zh")


def test_every_syllable_of_pypinyin_has_phones_of_its_own():
    emitted = {reading for readings in pinyin_dict.values() for reading in readings.split(",")}
    emitted |= {reading for word in phrases_dict.values() for char in word for reading in char}
    assert {toneless(reading) for reading in emitted} == set(SYLLABLES)
    sequences = {syllable(reading).phones for reading in emitted}
    assert len(sequences) == len(SYLLABLES)
    assert {phone for phones in sequences for phone in phones} <= set(PHONES)


def test_spellings_of_u_umlaut_agree():
    assert {syllable(text).phones for text in ("lü", "lv", "lv4", "Lǜ", "lu:4")} == {("L", "UH")}
    assert syllable("lue") == syllable("lüe")
    assert syllable("jv") == syllable("ju")


@pytest.mark.parametrize("text", ["", "r", "mr", "love", "ma7", "biu"])
def test_other_text_is_refused(text):
    with pytest.raises(ValueError, match="not a pinyin syllable"):
        syllable(text)
