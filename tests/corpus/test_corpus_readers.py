import json

import pytest
from corpus_files import (
    CUN,
    SEE_ME,
    diffsinger,
    label_lines,
    load,
    record,
    short_textgrid,
    spans,
    sung,
    write,
)

from espnet_bisinger import InputError
from espnet_bisinger.corpus.datadir import write_data_directory
from espnet_bisinger.corpus.readers import KINDS
from espnet_bisinger.corpus.readers.label_files import is_label_text

pytestmark = pytest.mark.usefixtures("in_process")
SEE_ME_SUNG = [("S IY", 60), ("M IY", 64)]
CUN_SUNG = [("T S UW AH", 60), ("AH N", 62)]


@pytest.fixture
def root(tmp_path):
    return tmp_path / "my 歌 #1"


def spoken(speech):
    return [" ".join(p for each in word for p in each.phones) for word in speech.recording.words]


@pytest.mark.parametrize("folder", ["Alto-1#燕 窝", "Alto-1##U71d5 #U7a9d"])
def test_m4singer(root, folder):
    record(root / folder / "0000.wav", CUN, 44100)
    entry = {
        "item_name": "Alto-1#燕 窝#0000",
        "phs": ["<SP>", "c", "uen", "uen", "<AP>"],
        "ph_dur": [row[1] for row in CUN],
        "notes": [0, 60, 60, 62, 0],
        "is_slur": [0, 0, 0, 1, 0],
    }
    write(root / "meta.json", json.dumps([entry, entry | {"item_name": "Alto-1#燕 窝#0001"}]))
    corpus = load("m4singer", root)
    (utterance,) = corpus.utterances
    assert (utterance.singer, utterance.song) == ("my_歌_1-Alto-1", "燕 窝")
    assert sung(utterance) == CUN_SUNG
    assert utterance.beats[2].slur and utterance.beats[2].start == 0.63
    assert "no audio file" in dict(corpus.left_out)["my 歌 #1/Alto-1#燕 窝#0001"]
    (averaged,) = load("m4singer", root, split="average").utterances
    assert sung(averaged) == [("T S UW AH N", 60), ("UW AH N", 62)]


def test_opencpop(root):
    for name in ("2001000001", "2001000002"):
        record(root / f"segments/wavs/{name}.wav", CUN)
    line = (
        "2001000001|村|SP c un un AP|rest C4 C4 D4 rest|.2 .43 .43 .3 .2|.2 .18 .25 .3 .2|0 0 0 1 0"
    )
    write(root / "segments/transcriptions.txt", f"{line}\n\n2001000002|村\n")
    corpus = load("opencpop", root)
    assert [(sung(each), each.song) for each in corpus.utterances] == [(CUN_SUNG, "2001")]
    assert corpus.left_out == [("my 歌 #1/2001000002", "its line has 2 fields, not 7")]


def test_nus48e_is_cut_into_phrases(root):
    song = [*SEE_ME, ("sil", 3.0, 0), *SEE_ME]
    for manner, rows in (("sing", song), ("read", SEE_ME)):
        record(root / "ADIZ" / manner / "01.wav", rows)
        write(root / "ADIZ" / manner / "01.txt", label_lines(rows))
    corpus = load("nus48e", root)
    assert [sung(each) for each in corpus.utterances] == [SEE_ME_SUNG] * 2
    (speech,) = corpus.speech
    assert [each.edges for each in speech.syllables] == [(20, 30, 70), (70, 80, 120)]
    assert speech.recording.song == corpus.utterances[0].song


def test_db4_and_csmsc(root):
    rows = [("sil", 0.2, 0), ("m", 0.1, 60), ("a1", 0.4, 60), ("sil", 0.2, 0)]
    record(root / "CN/Wave/000001.wav", rows)
    write(root / "CN/PhoneLabeling/000001.interval", short_textgrid(phones=spans(rows)))
    write(root / "CN/ProsodyLabeling/text.txt", "000001\t妈#4。\r\n\tma1\r\n")
    record(root / "MIX/Wave/300001.wav", SEE_ME)
    write(
        root / "MIX/ProsodyLabeling/text.txt",
        "300001\t好#1 seamy/ me%\n\thao6 / S IY1 . M IY3 / M IY0\n",
    )
    mandarin, mixed = load("db4", root).speech
    assert mandarin.syllables[0].edges == (20, 30, 70)
    assert spoken(mixed) == ["HH AW", "S IY M IY", "M IY"]


def test_diffsinger_datasets_share_songs(root):
    diffsinger(root / "soft", Hello_seg000=SEE_ME)
    diffsinger(root / "loud", Hello1_seg004=SEE_ME)
    loud, soft = load("diffsinger", root).utterances
    assert (loud.singer, soft.singer) == ("my_歌_1-loud", "my_歌_1-soft")
    assert loud.song == soft.song
    assert sung(soft) == SEE_ME_SUNG
    assert soft.edges == (0, 0.2, 0.3, 0.7, 0.8, 1.2, 1.4)


@pytest.mark.parametrize("delimiter", ";\t")
def test_diffsinger_tables_from_a_spreadsheet(root, delimiter):
    table = diffsinger(root, a=SEE_ME) / "transcriptions.csv"
    write(table, table.read_text().replace(",", delimiter).replace("\n", "\r\n"), "utf-8-sig")
    assert sung(load("diffsinger", root).utterances[0]) == SEE_ME_SUNG


def test_given_notes_are_kept_only_where_they_were_sung(root):
    rows = [(phone, seconds, midi and midi + 0.4) for phone, seconds, midi in SEE_ME]
    table = diffsinger(root, a=rows) / "transcriptions.csv"
    header, row = table.read_text().splitlines()
    write(table, f"{header},note_seq,note_dur\n{row},rest C#4-40 A4 rest,.3 .5 .4 .2")
    corpus = load("diffsinger", root)
    assert sung(corpus.utterances[0]) == [("S IY", 61), ("M IY", 64)]
    assert "found from F0" in corpus.notices[0][1]


def test_muskits_reads_back_what_is_written(root):
    diffsinger(root / "en", a=SEE_ME)
    diffsinger(root / "zh", b=[*CUN[:2], ("a", 0.3, 60), ("u", 0.3, 62), *CUN[4:]])
    diffsinger(root / "slur", c=[SEE_ME[0], ("aa", 0.3, 60), ("aa", 0.3, 65), SEE_ME[0]])
    write(root / "slur/transcriptions.csv", "name,ph_seq,ph_dur\nc,SP aa SP,.2 .6 .2")
    first = load("diffsinger", root)
    assert sung(first.utterances[1]) == [("AA", 60), ("AA", 65)]
    write_data_directory(root.parent / "train", first.utterances)
    again = load("muskits", root.parent / "train").utterances
    assert [(u.beats, u.edges) for u in again] == [(u.beats, u.edges) for u in first.utterances]


@pytest.mark.parametrize("shift", [0.0, 2.0])
def test_muskits_segments_and_relative_paths(root, shift):
    record(root / "wav/a b.wav", [("SP", 2.0, 0), *SEE_ME, ("aa", 1.0, 50)])
    write(root / "data/train/wav.scp", "song wav/a b.wav\n")
    write(root / "data/train/segments", "song_0 song 2.0 3.4\n")
    write(root / "data/train/label", "song_0 " + label_lines(SEE_ME, shift).replace("\n", " "))
    (utterance,) = load("muskits", root / "data/train").utterances
    assert (sung(utterance), utterance.edges[-1]) == (SEE_ME_SUNG, 1.4)


def test_a_folder_with_every_kind_of_companion(root):
    for name in ("grid", "htk", "score", "text", "listed", "speech/said", "bare", "unknown"):
        record(root / "Ann Lee" / f"{name}.wav", SEE_ME)
    words = [(0, 0.2, ""), (0.2, 0.8, "seem"), (0.8, 1.2, "E"), (1.2, 1.4, "")]
    write(
        root / "Ann Lee/grid.TextGrid", short_textgrid(words=words, phones=spans(SEE_ME)), "utf-16"
    )
    write(root / "Ann Lee/unknown.TextGrid", short_textgrid(phones=[(0, 1.4, "spn")]))
    htk = "".join(f"{a * 1e7:.0f} {b * 1e7:.0f} {phone}\n" for a, b, phone in spans(SEE_ME))
    write(root / "Ann Lee/lab/htk.lab", htk)
    notes = [[0.3, 0.8, "see", 60], [0.8, 1.2, "me", 64]]
    score = {"tempo": 120, "item_list": ["st", "et", "lyric", "midi"], "note": notes}
    write(root / "Ann Lee/score.json", json.dumps(score))
    write(root / "Ann Lee/text.txt", "[Verse 1]\nSee\nme!", "utf-8-sig")
    write(root / "transcripts.tsv", "listed\tsee me\nsaid.wav\tsee 你\n")
    write(root / "Ann Lee/._text.wav", "a file manager's litter")
    corpus = load("folder", root)
    grid, *others = corpus.utterances
    assert sung(grid) == [("S IY M", 60), ("IY", 64)]
    assert [sung(each) for each in others] == [SEE_ME_SUNG] * 4
    assert {each.singer for each in corpus.utterances} == {"my_歌_1-Ann_Lee"}
    assert [spoken(each) for each in corpus.speech] == [["S IY", "N IY"]]
    reasons = {name.split("/")[-1]: reason for name, reason in corpus.left_out}
    assert reasons.keys() == {"bare", "unknown"} and "spn" in reasons["unknown"]
    assert ("my 歌 #1/Ann Lee/text", "it has no TextGrid, so it was aligned") in corpus.notices


@pytest.mark.parametrize("kind", [*KINDS, "other"])
def test_an_empty_folder_is_an_error(root, kind):
    root.mkdir()
    with pytest.raises(InputError):
        load(kind, root)


@pytest.mark.parametrize(
    "text",
    [
        "start end phone\n" + label_lines(SEE_ME),
        label_lines(SEE_ME).replace(".", ","),
        label_lines(SEE_ME).replace(" ", ";"),
    ],
    ids=["a header", "decimal commas", "semicolons"],
)
def test_labels_that_cannot_be_read_are_not_taken_for_lyrics(root, text):
    record(root / "a.wav", SEE_ME)
    write(root / "a.txt", text)
    with pytest.raises(InputError, match=r"a\.txt, line 1"):
        load("folder", root)


@pytest.mark.parametrize("text", ["1,000 people", "Count with me\n1, 2, 3\nand go"])
def test_lyrics_with_numbers_are_not_taken_for_labels(text):
    assert not is_label_text(text)


def test_labels_as_notepad_saves_them(root):
    record(root / "a.wav", SEE_ME)
    write(root / "a.lab", label_lines(SEE_ME).replace("\n", "\r\n"), "utf-16")
    assert sung(load("folder", root).utterances[0]) == SEE_ME_SUNG
