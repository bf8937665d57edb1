import mido
import pytest
from score_files import (
    BACKWARD,
    FORWARD,
    SAMPLES,
    ds,
    espnet,
    midi,
    musicxml,
    mxl,
    note,
    quarters,
    saved,
    sound,
    ust,
    ustx,
    words,
)

from espnet_bisinger.errors import InputError
from espnet_bisinger.score import read_score

LA = note("C4", 1, "la")
OFTEN = BACKWARD.replace("/>", ' times="100"/>')
ALIAS_BOMB = "a0: &a0 [x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12)
)
ENTITY_BOMB = '<!DOCTYPE x [<!ENTITY e0 "la">{}]>'.format(
    "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
)


def refusal(path, **options):
    with pytest.raises(InputError) as caught:
        read_score(path, **options)
    [message] = str(caught.value).splitlines()
    assert message.startswith(f"{path}: ")
    return message.removeprefix(f"{path}: ")


@pytest.mark.parametrize("name", SAMPLES)
def test_missing_empty_truncated_and_mistaken_files(tmp_path, name):
    assert "cannot be read" in refusal(tmp_path / name)
    assert "empty" in refusal(saved(tmp_path, name, b""))
    refusal(saved(tmp_path, name, SAMPLES[name][: len(SAMPLES[name]) // 2]))
    refusal(saved(tmp_path, name, b"RIFF\x24\x00\x00\x00WAVEfmt \xff\xfe"))
    for other in SAMPLES.keys() - {name, "a.musicxml", "a.mxl"}:
        refusal(saved(tmp_path, name, SAMPLES[other]))


def test_a_directory(tmp_path):
    assert "cannot be read" in refusal(tmp_path)


CASES = [
    ("a.pdf", "%PDF", "not a known score format"),
    ("a.xml", "<html/>", "not a MusicXML score"),
    ("a.xml", musicxml(note("C4", 1)), "the score has no lyrics"),
    ("a.xml", musicxml(note("rest", 1)), "the score has no notes"),
    ("a.xml", musicxml(LA, sound(tempo=0) + LA), "bar 2: the tempo must be above zero"),
    ("a.xml", musicxml(sound(tempo="NaN") + LA), "bar 1: the tempo must be a number"),
    ("a.xml", musicxml(LA, note("C4", -1)), "bar 2: a note's duration must be above zero"),
    ("a.xml", musicxml(LA, note("C12", 1)), "bar 2: pitch 156 is outside MIDI 0-127"),
    ("a.xml", musicxml(LA, note("H4", 1)), "bar 2: a note's step"),
    ("a.xml", musicxml(LA, note("C4", 15000)), "bar 2: over the limit of 7,200 seconds"),
    ("a.xml", musicxml(LA, note("rest", 15000)), "over the limit of 7,200 seconds"),
    ("a.xml", musicxml(LA + OFTEN.replace("100", "999999")), "bar 1: over the limit of 100"),
    ("a.xml", musicxml(*[FORWARD + LA] * 9, *[LA + OFTEN] * 9), "limit of 20,000 bars"),
    ("a.xml", musicxml(LA * 2001 + OFTEN), "limit of 200,000 notes"),
    ("a.xml", ENTITY_BOMB + musicxml(note("C4", 1, "&e10;")), "not valid XML"),
    (
        "a.mid",
        midi([(0, mido.MetaMessage("set_tempo", tempo=0)), *words("a"), *quarters(1)]),
        "bar 1: the tempo must be above zero",
    ),
    ("a.ust", ust((0, "la", 60)), "[#0000]: Length must be above zero"),
    ("a.ust", ust((480, "la", 60), tempo="-3"), "[#SETTING]: the tempo"),
    ("a.ustx", ustx("la").replace("480", ".nan"), "note 1: duration must be a number"),
    ("a.ustx", ustx("[la]"), "note 1: lyric must be text"),
    ("a.ustx", ALIAS_BOMB + ustx("la"), "aliases expanded"),
    ("a.ustx", "- " * 100_000, "levels of nesting"),
    ("a.ds", "[" * 100_000, "not valid JSON"),
    ("a.ds", ds(note_dur="1"), "phrase 1: 5 notes, 1 lengths"),
    ("a.ds", ds(text="la", ph_seq="l aa"), "phrase 1: 2 notes start a syllable"),
    ("a.json", espnet([1, 0.5, "la", 60, ""]), "note 1: the length must be above zero"),
    ("a.json", espnet([0, float("nan"), "la", 60, ""]), "note 1: et must be a number"),
]


@pytest.mark.parametrize(("name", "content", "cause"), CASES, ids=[case[2] for case in CASES])
def test_a_refusal_names_its_cause(tmp_path, caplog, name, content, cause):
    assert cause in refusal(saved(tmp_path, name, content))
    assert not caplog.messages


@pytest.mark.parametrize(
    "options",
    [{"tempo": 0}, {"tempo": -1}, {"tempo": float("nan")}, {"transpose": 99}, {"verse": 0}],
)
@pytest.mark.parametrize("name", SAMPLES)
def test_bad_options(tmp_path, name, options):
    refusal(saved(tmp_path, name, SAMPLES[name]), **options)


def test_oversized_files(tmp_path):
    padding = " " * 32_000_001
    assert "bytes in a file" in refusal(saved(tmp_path, "a.xml", padding))
    assert "when unpacked" in refusal(saved(tmp_path, "a.mxl", mxl(padding)))


def test_outside_entities_and_definitions_are_never_loaded(tmp_path):
    word = saved(tmp_path, "word.txt", "outside").as_uri()
    definitions = saved(tmp_path, "words.dtd", '<!ENTITY e "outside">').as_uri()
    for doctype in (f'[<!ENTITY e SYSTEM "{word}">]', f'SYSTEM "{definitions}"'):
        text = f"<!DOCTYPE score-partwise {doctype}>" + musicxml(note("C4", 1, "la&e;"))
        assert "not valid XML" in refusal(saved(tmp_path, "a.xml", text))
