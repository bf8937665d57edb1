import random

import numpy as np
import pytest

from espnet_bisinger import parse_notes, pronounce, underlay
from espnet_bisinger.audio.pitch import to_midi
from espnet_bisinger.voice.contour import pitch_contour
from espnet_bisinger.voice.phrases import split_phrases
from espnet_bisinger.voice.places import frame_places
from espnet_bisinger.voice.timing import fit


def phrases(lyrics, notes):
    return split_phrases(pronounce(underlay(parse_notes(notes), lyrics, "test")))


def timed(lyrics, notes):
    """(phone, first frame, end frame), with every consonant wanting 80 ms."""
    (beats,) = phrases(lyrics, notes)
    phones = [phone for beat in beats for phone in beat.phones]
    edges = fit(beats, np.full(len(phones), 0.08), 100).tolist()
    return list(zip(phones, edges, edges[1:], strict=False))[1:-1]


def test_vowels_start_on_their_notes_and_consonants_borrow():
    assert timed("a straw a stream", "rest:1" + " C4:0.5" * 4) == [
        ("AH", 100, 126), ("S", 126, 134), ("T", 134, 142), ("R", 142, 150), ("AO", 150, 200),
        ("AH", 200, 226), ("S", 226, 234), ("T", 234, 242), ("R", 242, 250), ("IY", 250, 292),
        ("M", 292, 300),
    ]  # fmt: skip


def test_a_melisma_closes_once():
    assert timed("光 - -", "rest:1 C4:0.5 D4:0.5 E4:0.5") == [
        ("G", 92, 100), ("UW", 100, 108), ("AE", 108, 150), ("AE", 150, 200), ("AE", 200, 242),
        ("NG", 242, 250),
    ]  # fmt: skip


def test_a_consonant_at_time_zero_is_sung_and_later_notes_stay():
    assert timed("see oh", "C4:0.5 D4:0.5") == [("S", 0, 8), ("IY", 8, 50), ("OW", 50, 100)]


def test_a_long_opening_at_time_zero_shrinks_rather_than_being_cut():
    assert timed("straw", "C4:0.3") == [("S", 0, 4), ("T", 4, 8), ("R", 8, 12), ("AO", 12, 30)]


def test_a_rest_too_short_for_the_next_opening_borrows_from_the_note_before():
    sung = timed("oh straw", "rest:1 C4:1 rest:0.1 C4:1")
    assert sung[0] == ("OW", 100, 186)
    assert sung[2:] == [("S", 186, 194), ("T", 194, 202), ("R", 202, 210), ("AO", 210, 310)]


def test_a_tiny_note_moves_nothing():
    sung = timed("strengths oh", "rest:1 A4:0.03 A4:0.5")
    assert all(end >= start for _, start, end in sung)
    assert sung[-1] == ("OW", 103, 153)


@pytest.mark.parametrize("seed", range(30))
def test_any_score_fits_with_vowels_on_the_beat(seed):
    rng = random.Random(seed)
    words = rng.choices("strengths a 光 你 hmm sprawl 乐 oh twelfths".split(), k=12)
    lengths = (0.01, 0.05, 0.1, 0.3, 2)
    notes = "rest:1 " + " ".join(
        f"C4:{rng.choice(lengths)}" + f" rest:{rng.choice(lengths)}" * (rng.random() < 0.3)
        for _ in words
    )
    for beats in phrases(" ".join(words), notes):
        firsts = np.cumsum([0, *(len(beat.phones) for beat in beats)])
        edges = fit(beats, np.random.default_rng(seed).uniform(0.01, 0.3, firsts[-1]), 100)
        assert (np.diff(edges) >= 0).all()
        assert edges[-1] == pytest.approx(100 * beats[-1].end, abs=0.51)
        for first, beat in zip(firsts, beats, strict=False):
            if not beat.is_rest:
                assert edges[first + beat.lead] == pytest.approx(100 * beat.start, abs=0.51)


def test_pitch_arrives_with_the_note_and_vibrato_grows():
    (beats,) = phrases("la la", "C4:0.3 G4:3")
    midi = to_midi(pitch_contour(beats, np.arange(330) / 100, np.random.default_rng(0)))
    assert midi[5:22] == pytest.approx(60, abs=0.3)
    assert 61 < midi[27] < 66
    assert midi[32:45] == pytest.approx(67, abs=0.25)
    held = midi[120:320] - 67
    assert np.fft.rfftfreq(200, 0.01)[np.abs(np.fft.rfft(held)).argmax()] in (5.5, 6)
    assert 1 < np.ptp(held) < 1.6


def test_a_slurred_vowel_is_one_vowel_to_the_decoder():
    _, whole = frame_places(np.array([3, 4]), np.array([0, 0]), np.array([5, 30]), 100)
    index, split = frame_places(
        np.array([3, 4, 4]), np.array([0, 0, 1]), np.array([5, 10, 20]), 100
    )
    assert np.bincount(index).tolist() == [5, 10, 20]
    assert split == pytest.approx(whole)
