from types import SimpleNamespace

import numpy as np
import pytest
import soxr

from espnet_bisinger.corpus.aligner import train_aligner
from espnet_bisinger.pronunciation import mei
from espnet_bisinger.pronunciation.backbone import Take
from espnet_bisinger.pronunciation.carriers import Carrier, Word
from espnet_bisinger.pronunciation.hearing import chain, spectra
from espnet_bisinger.pronunciation.judge import Judge
from espnet_bisinger.pronunciation.notation import every_accent
from espnet_bisinger.pronunciation.renditions import Case, Contour, build_case
from espnet_bisinger.pronunciation.screen import Prompt
from espnet_bisinger.pronunciation.speech import AUDIO
from espnet_bisinger.pronunciation.teachers import attempts

RIGHT = "pau k o n o h a n a g a a r u pau".split()


@pytest.fixture(scope="module")
def prompt():
    carrier = Carrier(mei.own_phrase("この"), mei.after_noun("が") + mei.own_phrase("ある。"))
    return Prompt.of(Word("花", "ハナ'"), carrier)


def test_the_word_is_found_with_its_particle(prompt):
    assert prompt.find(RIGHT) == slice(3, 6)


@pytest.mark.parametrize("word", ["h a m a", "h a : n a", "o h a n a", "h a n a N", "n a"])
def test_a_changed_added_or_lost_mora_is_a_miss(prompt, word):
    assert prompt.find(f"pau k o n o {word} g a a r u pau".split()) is None


def test_the_judge_tells_the_three_accents_apart_in_a_higher_faster_voice(prompt):
    readings = every_accent("ハナ")
    takes = [mei.speak(prompt.carrier.script(Word("花", each))) for each in readings]
    aligner = train_aligner([chain(spectra(take), RIGHT) for take in takes])
    judge = Judge(SimpleNamespace(hear=lambda mel: RIGHT), aligner)
    case = build_case(aligner, prompt)
    changed = [soxr.resample(take[2400:-3600], 1.06, 1) for take in takes]
    assert [judge.verdict(take, case).reading for take in changed] == readings


@pytest.mark.parametrize(("fall", "audible"), [(1.9, False), (2.1, True)])
def test_an_accent_is_audible_from_one_semitone_rms(prompt, fall, audible):
    odaka, flat = (Contour(np.array([[5.0], [5 - each]]), np.ones(2)) for each in (fall, 0))
    assert Case(prompt, None, None, {"ハナ'": odaka, "ハナ": flat}).is_audible == audible


def draw(prompt, seconds, heard):
    """A backbone whose takes last `seconds` in turn, and are heard as `heard` in turn."""

    def say(tokens, redraw):
        assert tokens == "この花がある。"
        return Take(np.full(round(seconds[redraw] * AUDIO.rate), redraw), f"take {redraw}")

    backbone = SimpleNamespace(tokenize=str, say=say)
    return list(attempts(backbone, [prompt], lambda samples: heard[samples[0]]))


def test_the_first_take_that_passes_is_the_teacher(prompt):
    made = draw(prompt, [1.55, 1.0, 1.53, 1.0], [RIGHT, ["pau"], RIGHT, RIGHT])  # 7 x 0.22 = 1.54
    assert [each.outcome for each in made] == ["dragged", "misread", "passed"]
    assert (made[-1].teacher.tagged, made[-1].teacher.target) == ("この<ハナ'>がある。", "take 2")


def test_there_are_at_most_five_redraws(prompt):
    made = draw(prompt, [1.0] * 7, [["pau"]] * 6 + [RIGHT])
    assert [each.outcome for each in made] == ["misread"] * 6
