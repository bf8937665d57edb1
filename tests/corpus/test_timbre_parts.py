from pathlib import Path

import pytest

from espnet_bisinger.corpus.timbre.parts import semitones_between, voice_part
from espnet_bisinger.corpus.utterance import Utterance
from espnet_bisinger.errors import InputError
from espnet_bisinger.voice.beats import Beat, rest

TABLE_3 = """
         Bass Baritone Tenor Alto Soprano
Bass        0       +4    +8  +12     +12
Baritone   -4        0    +4   +8      +8
Tenor      -8       -4     0   +4      +8
Alto      -12       -8    -4    0      +4
Soprano   -12       -8    -8   -4       0
"""


def singing(*notes):
    beats = [Beat(0, seconds, midi, ("AA",), 0, "en") for midi, seconds in notes]
    return [Utterance("a", Path("a.wav"), "x", "singing", "a", (rest(0, 60, "en"), *beats), ())]


def test_shifts_are_the_papers_table():
    columns, *rows = (line.split() for line in TABLE_3.lower().strip().splitlines())
    for source, *shifts in rows:
        assert [semitones_between(source, target) for target in columns] == list(map(int, shifts))


@pytest.mark.parametrize(
    ("name", "part"),
    [("Alto-1", "alto"), ("EN-Tenor-1", "tenor"), ("bass2", "bass"), ("Walton", "soprano")],
)
def test_a_part_in_the_name_outranks_the_notes(name, part):
    assert voice_part(name, singing((72, 1)), {}) == part


def test_a_given_part_outranks_the_name():
    assert voice_part("Alto-1", singing((72, 1)), {"Alto-1": "Baritone"}) == "baritone"


@pytest.mark.parametrize(
    ("midi", "part"), [(45, "bass"), (54, "baritone"), (59, "tenor"), (64, "alto"), (72, "soprano")]
)
def test_the_notes_count_by_length_and_rests_do_not(midi, part):
    assert voice_part("ADIZ", singing((midi, 3), (80, 0.2), (80, 0.2)), {}) == part


def test_a_part_that_cannot_be_known_is_refused():
    with pytest.raises(InputError, match="ADIZ is 'treble', not one of bass, baritone"):
        voice_part("ADIZ", singing((60, 1)), {"ADIZ": "treble"})
    with pytest.raises(InputError, match="ADIZ has no notes"):
        voice_part("ADIZ", singing(), {})
