import logging
import random
import string

import pytest

from espnet_bisinger import InputError, parse_notes, pronounce, underlay
from espnet_bisinger.lyrics.indonesian_affixes import joints
from espnet_bisinger.lyrics.indonesian_lexicon import installed, lexicon, look_up
from espnet_bisinger.lyrics.indonesian_phonemes import ENGLISH, PHONEMES, VOWELS, syllables
from espnet_bisinger.lyrics.indonesian_predictor import Predictor
from espnet_bisinger.lyrics.indonesian_speech import spoken_words
from espnet_bisinger.lyrics.phones import LANGUAGES, PHONES


def divided(word):
    return "-".join("".join(syllable.phones) for syllable in word)


def said(text):
    return " ".join(divided(word.syllables) for word in spoken_words(text, "text")[0])


def sung(text, notes):
    return pronounce(underlay(parse_notes("C4:0.5 " * notes), text, "words", "id"), "id")


def test_table_1():
    table = "a e ê i o u ay aw ey oy b c d f g h j k m l n p r s t w y z kh ng ny sy sil".split()
    assert list(PHONEMES) == table and len(table) == 33
    assert {phone for phones in ENGLISH.values() for phone in phones} <= set(PHONES)


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("saat", "sa-at"),
        ("aula", "aw-la"),
        ("bapak", "ba-pak"),
        ("mandi", "man-di"),
        ("bangkrut", "bang-krut"),
        ("makanan", "ma-kan-an"),
        ("telunjuk", "te-lun-juk"),
        # Further examples of the spelling guide that Table 2 is taken from.
        ("saudara", "saw-da-ra"),
        ("amboi", "am-boy"),
        ("mutakhir", "mu-ta-khir"),
        ("instrumen", "in-stru-men"),
        ("ikhlas", "ikh-las"),
        ("mengambil", "meng-am-bil"),
    ],
)
def test_table_2(word, expected):
    assert divided(syllables(word, joints(word, lexicon()))) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("enam emas sore sate lele", "ê-nam ê-mas so-re sa-te le-le"),
        ("berwarna merah Indonesia", "bêr-war-na me-rah in-do-ne-si-a"),
        ("sepedamu dipegangnya", "sê-pe-da-mu di-pê-gang-nya"),
        ("makanan mengambil", "ma-ka-nan mê-ngam-bil"),
        ("baik laut kebaikan lautan", "ba-ik la-ut kê-ba-i-kan la-u-tan"),
        ("pantai ramai pakaian memakai kaulah", "pan-tay ra-may pa-kay-an mê-ma-kay kaw-lah"),
        ("mencintai melukai maukah seikat", "mên-cin-ta-i mê-lu-ka-i ma-u-kah sê-i-kat"),
        ("survei syukur nyanyi", "sur-fey syu-kur nya-nyi"),
        ("anak-anak anak2 anak²nya", "a-nak a-nak a-nak a-nak a-nak a-nak-nya"),
        ("berlari2 ramai-ramai", "bêr-la-ri la-ri ra-may ra-may"),
        ("s'lalu s'mesta kasih-Mu hmm laaa", "sla-lu smês-ta ka-sih-mu hm la"),
        ("DPR dan KPU-nya, CO2, ABRI", "de pe er dan ka pe u nya ce o du-a ab-ri"),
        ("sekolah2 di-pe-gang-nya", "sê-ko-lah sê-ko-lah di-pê-gang-nya"),
        ("AKU CINTA KAMU", "a-ku cin-ta ka-mu"),
        ("apel[apêl] apel[apél] apél", "a-pêl a-pel a-pel"),
    ],
)
def test_speech(text, expected):
    assert said(text) == expected


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        ("11", "sebelas"),
        ("1945", "seribu sembilan ratus empat puluh lima"),
        ("1.500.000", "satu juta lima ratus ribu"),
        ("3,25%", "tiga koma dua lima persen"),
        ("ke-2", "kedua"),
        ("90-an", "sembilan puluhan"),
        ("Rp 5 juta", "lima juta rupiah"),
        ("Rp2.000", "dua ribu rupiah"),
        ("021", "nol dua satu"),
        ("1. buka", "satu buka"),
        ("(1) buka", "satu buka"),
        ("3, 4. buka", "tiga empat buka"),
    ],
)
def test_numbers(number, expected):
    assert " ".join(word.text for word in spoken_words(number, "text")[0]) == expected


def test_pauses_and_questions():
    words, _ = spoken_words("Ya, apa kabar? Baik!\ndia - katanya\npulang\n\nlalu tidur", "text")
    assert [word.pause for word in words] == [",", "", "?", "!", ",", "", ".", "", "."]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ?! ", "text: there are no words"),
        ("saya\nsuka 你", "text, line 2: cannot say '你'"),
        ("apel[ap3l]", "a reading is Indonesian spelling"),
        ("straße", "a letter that Indonesian lacks"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        spoken_words(text, "text")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("mereka", "M AH|R EH|K AA"),
        ("me-re-ka", "M AH|R EH|K AA"),
        ("nyanyi baik", "N Y AA|N Y IY|B AA|IY K"),
        ("pantai", "P AA N|T AY"),
        ("pan-ta-i", "P AA N|T AA|IY"),
        ("mau", "M AA|UW"),
        ("mau", "M AW"),
        ("ja-lan2", "JH AA|L AA N|JH AA|L AA N"),
        ("de-sa-de-sa", "D EH|S AA|D EH|S AA"),
        ("2 hati -", "D UW|AA|HH AA|T IY|IY"),
    ],
)
def test_singing(text, expected, caplog):
    notes = sung(text, expected.count("|") + 1)
    assert "|".join(" ".join(note.phones) for note in notes) == expected
    assert {note.language for note in notes} == {"id"}
    assert all(each.language in LANGUAGES for note in notes for each in note.syllables)
    assert not caplog.records


def test_other_languages_among_indonesian():
    assert [note.language for note in sung("aku 爱 you[Y UW]", 4)] == ["id", "id", "zh", "en"]


def test_a_guess_is_reported_in_a_form_that_can_be_pasted_back(caplog):
    with caplog.at_level(logging.WARNING):
        guessed = sung("selebgram", 3)
    (notice,) = caplog.messages
    pasted = sung(notice.split()[-1], 3)
    assert [note.phones for note in pasted] == [note.phones for note in guessed]
    assert len(caplog.messages) == 1


def test_held_out_words_beat_always_schwa():
    known = installed()
    words = random.Random(0).sample([word for word in known if known[word]], 500)
    held_out = {word: known.pop(word) for word in words}
    guess = Predictor(known)
    right = [(look_up(word, known) or guess(word)) == held_out[word] for word in words]
    assert sum(right) / len(right) > 0.9


def test_any_letters_become_syllables_of_one_vowel():
    rng = random.Random(0)
    for _ in range(300):
        text = "".join(rng.choices(string.ascii_letters + "aeiouaeiou'-2.,é", k=rng.randint(1, 12)))
        for word in spoken_words(f"ya {text}", "text")[0]:
            for syllable in word.syllables:
                assert set(syllable.phones) <= ENGLISH.keys(), text
                vowels = [at for at, phone in enumerate(syllable.phones) if phone in VOWELS]
                assert vowels == [syllable.nucleus] or word.text in ("m", "hm"), text
