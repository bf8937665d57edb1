"""ESPnet's models, trained in this process on two phrases that the shipped voice sings."""

import argparse
import importlib
import re
import time
from pathlib import Path

import numpy as np
import pytest
import torch
import yaml
from espnet2.train.dataset import ESPnetDataset
from torch.nn.utils import rnn

from espnet_bisinger import InputError, Voice
from espnet_bisinger.audio.files import write_audio
from espnet_bisinger.audio.pitch import to_hertz, to_midi
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.baselines import task_module, two_stage
from espnet_bisinger.baselines.inputs import Preprocessor
from espnet_bisinger.baselines.singer import TrainedBaseline, span_phrase
from espnet_bisinger.corpus.datadir import write_data_directory
from espnet_bisinger.corpus.utterance import Utterance
from espnet_bisinger.lyrics.phones import PHONES
from espnet_bisinger.recipe.config import read_config
from espnet_bisinger.score import Note, Score
from espnet_bisinger.training.dump import write_singers, write_tables, write_tokens
from espnet_bisinger.training.features import dump_features
from espnet_bisinger.voice.beats import Beat, rest
from espnet_bisinger.voice.manifest import SHIPPED_VOICE
from espnet_bisinger.voice.model import Singer
from espnet_bisinger.voice.render import PackedBiSinger
from espnet_bisinger.voice.tokens import TOKENS

TUNING = Path(__file__).parents[2] / "conf/tuning"
SINGERS = [Singer("bass", 40, 55, "singing"), Singer("alto", 55, 72, "singing")]
BEATS = (
    rest(0, 0.2, "en"),
    Beat(0.2, 0.7, 60, ("S", "T", "R", "IY", "T", "S"), 3, "en"),
    Beat(0.7, 0.9, 64, ("M", "AA"), 1, "zh"),
    Beat(0.9, 1.1, 67, ("AA",), 0, "zh", slur=True),
    rest(1.1, 1.2, "zh"),
)
STREAMS = (
    "text,text,text label,label,duration score.scp,score,score feats.scp,feats,npy "
    "pitch.scp,pitch,npy utt2sid,sids,text_int utt2lid,lids,text_int"
).split()


def task_of(config):
    return importlib.import_module(read_config(config, task_module)).Task


def built(name, **changes):
    config = TUNING / f"train_{name}.yaml"
    task = task_of(config)
    values = task.get_default_config() | yaml.safe_load(config.read_bytes())
    values |= {"token_list": list(TOKENS), "normalize": None, "config": config, "singers": None}
    args = argparse.Namespace(**values | {"collect_stats": False})
    args.svs_conf |= changes
    return task.build_model(args)


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder, model = tmp_path_factory.mktemp("baselines"), PackedBiSinger(SHIPPED_VOICE)
    phrase = model.render(BEATS, model.manifest.singers[0], None, np.random.default_rng(0))
    # At another rate than the features', as a user's recordings are.
    write_audio(folder / "a.wav", phrase.samples.repeat(2), 48_000)
    edges = tuple(phrase.edges / 100)
    utterances = [Utterance(n, folder / "a.wav", "alto", "singing", n, BEATS, edges) for n in "ab"]
    write_data_directory(folder / "data", utterances)
    write_singers(folder / "singers.json", SINGERS)
    for audio in (AudioSettings(), AudioSettings("mel", bands=80)):
        dump_features(folder / "data", folder / audio.features, audio, (), slice(None), 1)
        write_tables(folder / "data", folder / audio.features, ["bass", "alto"], audio)
    return folder


def train(data, name, exp, *options):
    config = TUNING / f"train_{name}.yaml"
    dump, stats = data / read_config(config, AudioSettings, "audio").features, exp / "stats"
    write_tokens(dump, exp / "tokens.txt")
    singing = "wav.scp,singing,text" if name == "visinger2" else "feats.scp,singing,npy"
    common = ["--config", config, "--token_list", exp / "tokens.txt"]
    common += ["--singers", data / "singers.json"]
    for part in ("train", "valid"):
        for stream in (*STREAMS, singing):
            common += [f"--{part}_data_path_and_name_and_type", dump / stream]
    counting = ["--collect_stats", "true", "--normalize", "none", "--output_dir", stats]
    training = ["--normalize_conf", f"stats_file={stats}/train/feats_stats.npz"]
    for part in ("train", "valid"):
        training += [f"--{part}_shape_file", stats / "train/feats_shape"]
    for arguments in (counting, [*training, "--output_dir", exp, *options]):
        task_of(config).main(cmd=list(map(str, common + arguments)))


@pytest.fixture(scope="module")
def experiments(data):
    names = ("naive_rnn_dp_world", "xiaoice", "visinger2")
    for name in names:
        train(data, name, data / name, "--max_epoch", 1, "--num_iters_per_epoch", 2)
    return {name: data / name for name in names}


def load(exp, weights=None):
    weights = weights or exp / "latest.pth"
    return TrainedBaseline(exp / "config.yaml", weights, SINGERS, {"en": list(PHONES)}, None)


@pytest.mark.parametrize("name", ["naive_rnn_dp_world", "xiaoice", "visinger2"])
def test_a_trained_baseline_sings_a_score_the_same_way_twice(experiments, name):
    # The second note is longer than the table of written lengths.
    notes = (Note(0, 0.5, 60, "strengths", "note 1"), Note(1, 6.5, 64, "I", "note 2"))
    voice, score = Voice(load(experiments[name])), Score(notes, 6.5, "song")
    samples = voice.sing(score)
    assert len(samples) == 24_000 * 6.65
    assert np.abs(samples[:12_000]).max() > 0 == np.abs(samples[-1]).max()
    assert np.array_equal(samples, voice.sing(score))


def test_visinger_leaves_the_statistics_that_other_models_share(experiments):
    own, other = (
        np.load(experiments[name] / "stats/train/feats_stats.npz")
        for name in ("visinger2", "xiaoice")
    )
    assert all(np.array_equal(own[key], other[key]) for key in ("count", "sum", "sum_square"))


def test_another_models_weights_are_refused(experiments):
    with pytest.raises(InputError, match="not the model"):
        load(experiments["xiaoice"], experiments["visinger2"] / "latest.pth")


def test_a_score_reaches_the_model_as_its_training_data_did(data):
    preprocessor = Preprocessor(False, TOKENS, AudioSettings())
    streams = [str(data / "world" / stream).split(",") for stream in STREAMS]
    _, trained_on = ESPnetDataset(streams, preprocessor)["a"]
    given = preprocessor.of_beats(BEATS, 1, "singing")
    assert set(trained_on) - set(given) == {"duration_phn", "feats", "pitch"}
    assert all(np.array_equal(given[name], trained_on[name]) for name in given)
    assert (given["sids"], given["lids"]) == ([4], [0])
    assert given["duration_ruled_phn"].tolist() == [20, *[8] * 6, 5, 15, 20, 10]


def test_pitch_is_learned_and_sung_as_a_departure_from_the_note():
    model = built("xiaoice_world", spks=3, langs=2).eval()
    arrays = Preprocessor(False, TOKENS, AudioSettings()).of_beats(BEATS, 0, "singing")
    inputs = {name: torch.from_numpy(array) for name, array in arrays.items()}
    lengths = torch.full((11,), 2)
    for parameter in model.parameters():
        parameter.detach().zero_()
    model.svs.network.linear_projection.bias.detach()[68] = 0.5
    with torch.no_grad():
        hertz = two_stage.Task.sing(model, inputs, lambda predicted: lengths)["hertz"]
    expected = np.repeat([60.5, 64.5, 67.5], [14, 4, 4])
    assert to_midi(hertz) == pytest.approx(expected, abs=1e-3)

    def loss(midi):
        pitch = torch.from_numpy(np.log(to_hertz(midi))).float()[:, None]
        zeros = torch.zeros(22, 68)
        streams = inputs | {"duration_phn": lengths, "pitch": pitch, "feats": zeros}
        batch = {name: each[None] for name, each in (streams | {"singing": zeros}).items()}
        counts = {f"{name}_lengths": torch.tensor([each.shape[1]]) for name, each in batch.items()}
        return model(**batch, **counts)[1]["mel_loss"].item()

    assert loss(expected) == pytest.approx(0, abs=1e-5)
    assert loss(expected + 1) == pytest.approx(2 / 69, rel=1e-3)  # Before and after the postnet.


def test_the_faster_lstm_equals_torchs():
    torch.manual_seed(0)
    plain = torch.nn.LSTM(4, 5, 2, batch_first=True, bidirectional=True)
    fast = two_stage.UnpackingLSTM(4, 5, 2, batch_first=True, bidirectional=True)
    fast.load_state_dict(plain.state_dict())
    batch = rnn.pack_sequence([torch.randn(count, 4) for count in (3, 9, 1)], enforce_sorted=False)
    outputs = [rnn.pad_packed_sequence(lstm(batch)[0])[0] for lstm in (plain, fast)]
    torch.testing.assert_close(*outputs)
    torch.stack(outputs).square().sum().backward()
    torch.testing.assert_close(plain.weight_ih_l0.grad, fast.weight_ih_l0.grad)


@pytest.mark.parametrize("seed", range(10))
def test_predicted_lengths_keep_their_proportions_within_the_phrase(seed):
    predicted = np.random.default_rng(seed).uniform(1, 80, 11)
    edges = span_phrase(BEATS, predicted, 100)
    assert (edges[0], edges[-2], edges[-1]) == (0, 110, 120)
    shares = predicted[1:-1] / predicted[1:-1].sum()
    assert np.diff(edges)[1:-1] == pytest.approx(shares * (110 - edges[1]), abs=1)
    assert 0 <= edges[1] < 20


@pytest.mark.parametrize(("name", "millions"), [("naive_rnn_dp", 21.6), ("xiaoice", 26.8)])
def test_a_full_config_has_the_size_of_espnets_recipe(name, millions):
    model = built(f"{name}_full", spks=3, langs=2)
    count = sum(parameter.numel() for parameter in model.parameters())
    assert count / 1e6 == pytest.approx(millions, abs=0.1)


def test_a_config_that_does_not_suit_its_model_is_named():
    with pytest.raises(InputError, match=r"train_xiaoice\.yaml: .*'widht'"):
        built("xiaoice", widht=3)
    with pytest.raises(InputError, match="product is the hop"):
        built("visinger2", generator_params={"decoder_upsample_scales": [8, 8, 4]})
    with pytest.raises(InputError, match="xiaoice, vits, not 'visinger2'"):
        task_module("visinger2")


def test_timed_training_takes_its_time_and_completes_its_schedule(data, tmp_path, monkeypatch):
    # Each reading is 0.1 s after the last, so that an epoch of 1 s is ten steps on any machine.
    readings = iter(np.arange(1000) * 0.1001)
    monkeypatch.setattr(time, "process_time", lambda: next(readings))
    train(data, "xiaoice_world", tmp_path, "--max_epoch", 2, "--train_seconds", 2)
    state = torch.load(tmp_path / "checkpoint.pth", weights_only=True)
    epochs = [epoch["train"] for epoch in state["reporter"]["stats"].values()]
    assert [epoch["total_count"] for epoch in epochs] == [10, 20]
    # The last step begins at 95% of a line that falls from 0.003 at 6% to nothing.
    last = state["optimizers"][0]["param_groups"][0]["lr"]
    assert last == pytest.approx(0.003 * 0.05 / 0.94, rel=0.05)
    assert (tmp_path / "training_seconds").read_text() == "2\n"


@pytest.mark.parametrize("seconds", ["0", "nan", "1e9"])
def test_an_impossible_time_is_refused(seconds):
    args = two_stage.Task.get_parser().parse_args(["--train_seconds", seconds])
    with pytest.raises(SystemExit, match=re.escape("--train_seconds is above 0")):
        two_stage.Task.main_worker(args)
