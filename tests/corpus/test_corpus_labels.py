import numpy as np
import pytest

from espnet_bisinger import InputError
from espnet_bisinger.corpus.labels import Label, labelled_script, main_language
from espnet_bisinger.corpus.split import average, proportional
from espnet_bisinger.corpus.utterance import LabelledSyllable, Segment
from espnet_bisinger.lyrics import pinyin

TABLE_2 = [Label(0, 0.18, "c"), Label(0.18, 0.425, "uen"), Label(0.425, 0.72, "uen", slur=True)]


def script(text):
    labels = [Label(at, at + 1, phone) for at, phone in enumerate(text.split())]
    return labelled_script(labels, main_language(text.split()))


def test_the_average_split_gives_table_2():
    timed = list(average(*labelled_script(TABLE_2, "zh").labels))
    assert [" ".join(syllable.phones) for syllable, _ in timed] == ["T S UW AH N", "UW AH N"]
    lengths = np.concatenate([np.diff(edges) for _, edges in timed])
    assert lengths == pytest.approx([0.09] * 2 + [0.0817] * 3 + [0.0983] * 3, abs=1e-4)


def test_the_proportional_split_gives_table_2():
    (label,) = labelled_script(TABLE_2, "zh").labels
    syllable, edges = proportional(label, [1, 4, 7, 7, 7])
    assert syllable.phones == ("T", "S", "UW", "AH", "N")
    cut_at_the_slur = np.diff(sorted([*edges, 0.425]))
    assert cut_at_the_slur == pytest.approx([0.036, 0.144, 0.18, 0.065, 0.115, 0.18])


@pytest.mark.parametrize("seed", range(20))
def test_any_ratios_keep_the_labels_and_give_every_note_the_vowel(seed):
    rng = np.random.default_rng(seed)
    start, *final = np.cumsum(rng.uniform(0.05, 0.6, rng.integers(4, 7))).tolist()
    segments = Segment((start, final[0])), Segment(tuple(final), 3)
    label = LabelledSyllable(pinyin.syllable("guang"), segments)
    _, edges = proportional(label, rng.integers(1, 100, 4).tolist())
    assert (edges[0], edges[1], edges[-1]) == (start, final[0], final[-1])
    assert min(np.diff(edges)) > 0
    assert edges[2] < final[1] and final[-2] < edges[3]


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ("<SP> uo x iang q ve i", "W AO, SH IY AE NG, CH UH EH, Y IY"),
        ("j iou h uei uen v van", "JH IY OW, HH UW IY, W AH N, Y UH, Y UH EH N"),
        ("y En sh ir z i0 y E w u y v", "Y EH N, SH IH, Z IH, Y EH, W UW, Y UH"),
        ("sil zh iii1 b uo2 sp1 h uar1 er2 ueng1", "JH IH, B AO, HH UW AA R, ER R, W AH NG"),
        ("SP w ao dx axr q ax tr iy AP", "W AO, D ER, AH, T R IY"),
        ("n i h ao en/m en/ay ay_en m_en", "N IY, HH AW, M AY, AY M"),
        ("HH AH0 L OW1 sil m", "HH AH, L OW, M"),
    ],
)
def test_each_notation_becomes_the_phones_that_singing_uses(labels, expected):
    assert ", ".join(" ".join(each.syllable.phones) for each in script(labels).labels) == expected


def test_a_closure_belongs_to_the_phone_after_it():
    first, second = script("ae cl t ax").labels
    assert (first.segments[0].times, second.segments[0].times) == ((0, 1), (1, 3))


@pytest.mark.parametrize(
    ("labels", "cause"), [("ay spn", "'spn' at 1.00 s"), ("ay ʃ", "'ʃ'"), ("SP AP", "no syllable")]
)
def test_unusable_labels_are_named(labels, cause):
    with pytest.raises(InputError, match=cause):
        script(labels)


def test_overlapping_labels_are_refused():
    with pytest.raises(InputError, match="out of order"):
        labelled_script([Label(0, 1, "m"), Label(0.5, 2, "iy")], "en")
