import pickle
import random
import subprocess
import sys
from dataclasses import replace

import pytest

from espnet_bisinger import InputError, parse_notes, read_registry, underlay
from espnet_bisinger.lyrics.indonesian_speech import spoken_words
from espnet_bisinger.lyrics.japanese import tagged_spans
from espnet_bisinger.lyrics.registry import Entry
from espnet_bisinger.lyrics.sung import pronounce_and_explain

CLEAN = "wind\ten\tW AY1 N D\n银行\tzh\tyin2 hang2\n"


@pytest.fixture
def registry(tmp_path):
    """Entries are written with | for a tab."""

    def write(*entries, encoding="utf-8"):
        path = tmp_path / "words.tsv"
        path.write_bytes("\n".join(entries).replace("|", "\t").encode(encoding))
        return read_registry(path)

    return write


def sing(lyrics, registry, language=None, rest=0):
    """One lyric to a note, with | between them."""
    cells = lyrics.split("|")
    melody = parse_notes((f" rest:{rest} " if rest else " ").join(["C4:0.5"] * len(cells)))
    notes = tuple(replace(note, lyric=cell) for note, cell in zip(melody.notes, cells, strict=True))
    sung, outcomes = pronounce_and_explain(replace(melody, notes=notes), language, registry)
    return "|".join(" ".join(note.phones) for note in sung), outcomes


@pytest.mark.parametrize(
    ("entry", "lyrics", "phones"),
    [
        ("wind|en|W AY1 N D", "WIND|Wind,|'wind'", "W AY N D|W AY N D|W AY N D"),
        ("wind|en|W AY N D", "winds|wind-|ing|win-|dow", "W AY N D Z|W AY N|D IH NG|W IH N|D OW"),
        ("live|en|L AY V", "lived", "L AY V D"),
        ("hi|en|HH IY", "his|hi", "HH IH Z|HH IY"),
        ("Siobhan|en|SH IH V AO N", "Sio-|bhan’s", "SH IH|V AO N Z"),
        ("San Jose|en|S AE N HH OW Z EY", "san|jo-|-|se", "S AE N|HH OW|OW|Z EY"),
        ("Dr. Who|en|D AA K T ER HH UW", "Dr.|+|Who", "D AA K|T ER|HH UW"),
        ("长相思|zh|chángxiāngsī", "长|相|-|思", "CH AE NG|SH IY AE|AE NG|S IH"),
        ("长相思|zh|chang xiang si", "長|相|思", "CH AE NG|SH IY AE NG|S IH"),
        ("傲儿|zh|ao er", "傲|儿", "AW|ER R"),
        ("花|zh|ha1", "花儿|花|儿", "HH AA R|HH AA|ER R"),
        ("卡拉OK|zh|ka la ou kei", "卡|拉|O-|K", "K AA|L AA|OW|K EY"),
        ("Xi|zh|xi1", "see|Xi", "S IY|SH IY"),
        ("мир|en|M IH R", "МИР", "M IH R"),
        ("Aceh|id|acéh", "in|A-|ceh", "IH N|AA|CH EH HH"),
    ],
)
def test_an_entry_sets_the_phones(registry, caplog, entry, lyrics, phones):
    assert sing(lyrics, registry(entry))[0] == phones
    assert not caplog.records


def test_the_longest_match_wins_and_every_miss_has_its_reason(registry):
    entries = registry(
        "new|en|N UW", "new york|en|N OW Y AO K", "or|en|AO", "read|en|R EH D", "york|ja|ヨ'ーク"
    )
    phones, outcomes = sing("new|york|read[R IY D]|read|york", entries)
    assert phones == "N OW|Y AO K|R IY D|R EH D|Y AO R K"
    assert {(each.entry.line, each.fired, each.reason) for each in outcomes} == {
        (2, True, "it matches 'new york'"),
        (1, False, "line 2, 'new york', takes precedence"),
        (5, False, "line 2, 'new york', takes precedence"),
        (3, False, "it is only part of 'york'"),
        (4, False, "an inline tag overrides it"),
        (4, True, "it matches 'read'"),
        (5, False, "its language is ja, and only en, zh, id can be read here"),
    }


def test_a_match_crosses_a_short_rest_but_no_pause_or_comma(registry):
    entries = registry("new york|en|N OW Y AO K")
    assert sing("new|york", entries, rest=0.5)[1][0].fired
    assert sing("new|york", entries, rest=2)[1][0].reason == "a pause divides it"
    assert not sing("new,|york", entries)[1]


def test_the_language_of_the_text_chooses_between_namesakes(registry):
    entries = registry("air|id|a-ér", "air|en|EY R")
    assert sing("air", entries)[0] == "EY R"
    assert sing("a-|ir", entries, "id")[0] == "AA|EH R"


@pytest.mark.parametrize(
    ("lyrics", "phones", "counts"),
    [("x", "EH K S AY", "2 syllable(s) on 1"), ("x-|y-|z", "EH K|S AY|AY", "2 syllable(s) on 3")],
)
def test_a_reading_that_does_not_fit_is_sung_and_reported(registry, caplog, lyrics, phones, counts):
    assert sing(lyrics, registry("x|en|EH K S AY", "xyz|en|EH K S AY"))[0] == phones
    (notice,) = caplog.messages
    assert "does not fit" in notice and notice.endswith(counts)


def test_typed_lyrics_count_the_entry_s_syllables(registry):
    entries = registry("Nike|en|N AY K IY Z OW")
    laid = underlay(parse_notes("C4:1 " * 4), "go nike", "words", registry=entries)
    assert [note.lyric for note in laid.notes] == ["go", "nike", "+", "+"]


def test_indonesian_speech(registry):
    entries = registry("apel|id|apél", "Jl.|id|jalan", "Rama|id|romo", "web|en|W EH B")
    words, outcomes = spoken_words("Jl. apelnya apel2 apel-apel ramai web", "text", entries)
    assert [word.text for word in words] == ["jalan", "apelnya", *["apel"] * 4, "ramai", "web"]
    assert all(word.syllables[1].phones[1] == "e" for word in words[1:6])
    assert words[0].pause == ""
    assert [each.entry.surface for each in outcomes if not each.fired] == ["Rama", "web"]


def test_japanese(registry):
    entries = registry("橋|ja|ハシ'", "田中|ja|タ'ナカ", "京都|ja|キョ'ート", "ガス|ja|ガ'ス")
    spans, outcomes = tagged_spans("田中さんは東京都の橋と\n23円のｶﾞｽと橋[ハ'シ]", "text", entries)
    assert [(span.text, span.reading) for span in spans] == [
        ("田中さん", "タ'ナカサン"),
        ("は東京都の", None),
        ("橋", "ハシ'"),
        ("と\n23円の", None),
        ("ｶﾞｽ", "ガ'ス"),
        ("と", None),
        ("橋", "ハ'シ"),
    ]
    assert [each.entry.surface for each in outcomes if not each.fired] == ["京都", "橋"]


@pytest.mark.parametrize(
    ("text", "word"),
    [("この東京都[ト]へ", "東京都"), ("この東|京都[ト]へ", "京都"), ("箸を食べる[ト]", "食べる")],
)
def test_what_a_japanese_tag_covers(text, word):
    assert [span.text for span in tagged_spans(text, "text")[0] if span.reading] == [word]


@pytest.mark.parametrize("text", ["橋[はし]", "橋[ハシ", "[ハシ]", "橋[ハ'シ']"])
def test_a_bad_japanese_tag_is_refused(text):
    with pytest.raises(InputError, match=r"^text: "):
        tagged_spans(text, "text")


def test_a_japanese_entry_needs_no_analyser_to_be_read(registry):
    path = registry("橋|ja|ハシ'").path
    code = f"import sys, espnet_bisinger as e; e.read_registry({str(path)!r}); print(*sys.modules)"
    assert "pyopenjtalk" not in subprocess.check_output([sys.executable, "-c", code], text=True)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CLEAN.replace("\n", "\r\n"), "utf-8-sig"),
        (CLEAN.replace("\n", "\t\t\r"), "utf-16"),
        (CLEAN.replace("\t", ","), "utf-8"),
        ('# mine\n\n"wind";" EN ";"W AY1 N D"\n;;\n银行;zh;yin2 hang2', "utf-8"),
        ("Reading|Note|Surface|Language\nW AY1 N D|a verb|wind|en\nyin2 hang2||银行|zh", "utf-8"),
        ("Names, 2024\n\nsurface|language|reading\n" + CLEAN, "utf-8"),
        (CLEAN * 2, "utf-8"),
    ],
)
def test_files_as_people_save_them(registry, text, encoding):
    entries = [entry[1:] for entry in registry(text, encoding=encoding)]
    assert entries == [("wind", "en", "W AY1 N D"), ("银行", "zh", "yin2 hang2")]


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ("read en R EH D", "with tabs between them"),
        ("|en|R EH D", "with tabs between them"),
        ("read|fr|R EH D", "unknown language 'fr'"),
        ("read|en|red", "CMU phones"),
        ("read|en|R|EH|D", "more than 3 columns"),
        ("音乐|zh|yin1 yuee", "pinyin"),
        ("音乐|zh|yue4", "1 syllables do not fit 2 characters"),
        ("apel|id|ap3l", "Indonesian spelling"),
        ("橋|ja|ハ'シ'", "katakana"),
        ("橋|ja|キ'ョ", "katakana"),
        ("WIND|en|W IH N D", "line 1 already reads it as 'W AY1 N D'"),
        ('"read|en|R EH D\nlead|en|L EH D', "quotation mark"),
        ("x" * 101 + "|en|EH", "100 characters"),
    ],
)
def test_a_bad_entry_is_refused_with_its_line(registry, entry, cause):
    with pytest.raises(InputError, match=rf"words\.tsv, line 4: .*{cause}"):
        registry(CLEAN, entry)


def test_a_registry_travels_to_a_worker_as_its_path(registry):
    pickled = pickle.dumps(registry(CLEAN))
    assert b"yin2" not in pickled
    assert pickle.loads(pickled).entries("wind") == [Entry(1, "wind", "en", "W AY1 N D")]


def test_matches_agree_with_a_plain_search_of_whole_words(registry):
    rng, vocabulary = random.Random(0), ["go", "ago", "gogo", "do", "dog"]
    for _ in range(40):
        surfaces = {tuple(rng.choices(vocabulary, k=rng.randint(1, 3))) for _ in range(6)}
        words = rng.choices(vocabulary, k=12)
        spans = [
            range(at, at + len(surface))
            for surface in surfaces
            for at in range(len(words))
            if tuple(words[at : at + len(surface)]) == surface
        ]
        kept = []
        for span in sorted(spans, key=lambda s: (-len(" ".join(words[at] for at in s)), s.start)):
            kept += [span] * all(set(span).isdisjoint(other) for other in kept)
        entries = registry(*(f"{' '.join(surface)}|en|AA" for surface in surfaces))
        fired = {each.units for each in sing("|".join(words), entries)[1] if each.fired}
        assert fired == set(kept)
