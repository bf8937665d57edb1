from pathlib import Path

import pytest

from espnet_bisinger import InputError
from espnet_bisinger.corpus import assemble
from espnet_bisinger.corpus.load import Corpus
from espnet_bisinger.corpus.stand_ins import _average
from espnet_bisinger.corpus.systems import SYSTEMS
from espnet_bisinger.corpus.utterance import Utterance
from espnet_bisinger.voice.beats import Beat

CUN = Beat(0.18, 0.72, 60, ("T", "S", "UW", "AH", "N"), 3, "zh")


def utterance(name, beat=CUN, edges=()):
    return Utterance(name, Path(), name, "singing", name, (beat,), edges)


@pytest.mark.parametrize(
    ("name", "model", "wanted"),
    [
        ("system1", 1, "average"),
        ("system2", 1, "proportional"),
        ("system3", 2, "proportional converted"),
        ("system4", 2, "proportional speech shifted"),
        ("system5", 2, "proportional converted speech shifted"),
        ("ablation1", 1, "proportional english"),
        ("ablation2", 1, "proportional converted"),
        ("ablation3", 2, "proportional converted"),
        ("ablation4", 1, "proportional speech"),
        ("ablation5", 2, "proportional speech"),
        ("ablation6", 2, "proportional speech shifted"),
    ],
)
def test_tables_6_and_8_with_corpora_cast_by_their_contents(monkeypatch, name, model, wanted):
    def load(self, kind, path, split):
        return {
            "m4singer": Corpus([utterance(split)]),
            "nus48e": Corpus([utterance("english", Beat(0, 1, 60, ("AA",), 0, "en"))]),
            "db4": Corpus(speech=["spoken"]),
        }[kind]

    made = {assemble.speech_utterances: "speech", assemble.pitch_shifted: "shifted"}
    monkeypatch.setattr(assemble, "combine", lambda corpora: next(iter(corpora)))
    monkeypatch.setattr(assemble.Assembler, "_load", load)
    monkeypatch.setattr(assemble.Assembler, "_each", lambda _, make, *__: [utterance(made[make])])
    assembler = assemble.Assembler(None, Path(), Path(), Path(), "builtin", False, 1)
    sources = [(kind, Path()) for kind in ("db4", "nus48e", "m4singer")]

    chosen = assembler.system(SYSTEMS[name].mix, sources, lambda *_: [utterance("converted")])
    assert " ".join(each.name for each in chosen) == wanted
    assert SYSTEMS[name].language_style == (model == 2)


def test_a_count_that_is_text_is_refused_by_name():
    with pytest.raises(InputError, match="alto must be a whole number, not '3'"):
        assemble.DataConfig({"alto": "3"}, melodies=2)


def test_a_stand_in_is_split_evenly_as_in_table_2():
    edges = _average(utterance("cun", edges=(0, 0.036, 0.18, 0.2, 0.4, 0.425)))
    assert edges == pytest.approx([0, 0.09, 0.18, 0.2617, 0.3433, 0.425], abs=1e-4)


@pytest.mark.parametrize(
    ("lines", "melodies", "message"),
    [({}, 1, "no singer a line"), ({"alto": 0}, 1, "no singer a line"), ({"alto": 1}, 0, "0 melo")],
)
def test_an_empty_demo_is_refused(lines, melodies, message):
    config = assemble.DataConfig(lines, melodies)
    with pytest.raises(InputError, match=message):
        assemble.Assembler(config, Path(), Path(), Path(), "builtin", False, 1).demo()


def test_a_corpus_given_twice_is_used_once(monkeypatch):
    monkeypatch.setattr(assemble.Assembler, "_load", lambda *_: Corpus([utterance("anna")]))
    config = assemble.DataConfig({}, 1)
    assembler = assemble.Assembler(config, Path(), Path(), Path(), "builtin", False, 1)
    assert assembler.corpora([("folder", Path("songs"))] * 2) == [utterance("anna")]
