from pathlib import Path

from espnet_bisinger import Voice, parse_notes, pronounce, read_registry, underlay

WIND = ("--lyrics", "wind", "--notes", "C4:0.4")


def write_registry(*lines):
    Path("words.tsv").write_text("\n".join(lines).replace("|", "\t"), encoding="utf-8")
    return "--registry", "words.tsv"


def test_inspect_shows_every_entry(bisinger):
    absent = (f"x{number}|en|AA" for number in range(60))
    option = write_registry("wind|en|W AY N D", "win|en|W IY N", *absent)
    song = bisinger("inspect", *WIND, *option, "--json").json
    assert song["notes"][0]["phones"] == ["W", "AY", "N", "D"]
    assert [(each["line"], each["fired"], each["reason"]) for each in song["registry"][:3]] == [
        (1, True, "it matches 'wind'"),
        (2, False, "it is only part of 'wind'"),
        (3, False, "it does not occur"),
    ]
    assert len(song["registry"]) + song["more_absent_entries"] == 62
    assert "note 1: registry line 1, 'wind', fired" in bisinger("inspect", *WIND, *option).out


def test_sing_follows_the_registry_as_it_does_a_tag(bisinger):
    assert not bisinger("sing", *WIND, *write_registry("wind|en|W AY N D"), "-o", "a.wav").lines
    bisinger("sing", "--lyrics", "wind[W AY N D]", *WIND[2:], "-o", "b.wav")
    assert Path("a.wav").read_bytes() == Path("b.wav").read_bytes()


def test_a_bad_entry_stops_everything(bisinger):
    result = bisinger("sing", *WIND, *write_registry("", "wind|en|wined"), "-o", "a.wav")
    (line,) = result.lines
    assert result.status == 1 and "words.tsv, line 2" in line and not Path("a.wav").exists()


def test_indonesian_is_sung_without_notices(bisinger):
    song = ("--lyrics", "merah", "--notes", "C4:0.3 D4:0.3", "--language", "id")
    notes = bisinger("inspect", *song, "--json").json["notes"]
    assert [(note["language"], note["phones"][1]) for note in notes] == [("id", "EH"), ("id", "AA")]
    result = bisinger("sing", *song, "-o", "a.wav")
    assert (result.status, result.lines) == (0, [])


def test_python_takes_a_registry_or_ready_phones(bisinger):
    registry = read_registry(write_registry("wind|id|wén")[1])
    voice, score = Voice.load(), underlay(parse_notes("C4:0.3"), "wind", "line")
    ready = voice.sing(score, pronounced=[pronounce(score, registry=registry)])
    assert (voice.sing(score, registry=registry, substitution=False) == ready).all()
