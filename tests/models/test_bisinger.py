from pathlib import Path

import pytest
import torch
import yaml

import espnet_bisinger.training  # noqa: F401  Keeps ESPnet off the network.
from espnet_bisinger.models.bisinger import BiSinger
from espnet_bisinger.models.encoder import Modulator
from espnet_bisinger.training.export import export_networks
from espnet_bisinger.voice.acoustic import Network

CONF = Path(__file__).parents[2] / "conf"
CONFIGS = [
    path for path in sorted(CONF.rglob("train*.yaml")) if "svs: bisinger" in path.read_text()
]
TINY = {
    "width": 16, "hidden": 32, "encoder_layers": 1, "duration_layers": 1, "decoder_layers": 1,
    "denoiser_width": 16, "denoiser_layers": 2,
}  # fmt: skip


def build(**shape):
    torch.manual_seed(0)
    return BiSinger(43, 10, 24_000, 240, 2, **shape)


def randomised(**shape):
    """With no weight left at its starting zero, which would hide what depends on it."""
    model = build(**TINY | shape).eval()
    for weight in model.parameters():
        torch.nn.init.normal_(weight, std=0.2)
    return model


def batch(*phone_counts):
    torch.manual_seed(1)
    counts = torch.tensor(phone_counts)
    real = torch.arange(max(phone_counts)) < counts[:, None]
    phones, lengths = torch.randint(2, 42, real.shape) * real, 6 * real
    frames = (len(counts), 6 * max(phone_counts))
    return {
        "text": phones, "text_lengths": counts,
        "feats": torch.randn(*frames, 10), "feats_lengths": lengths.sum(1),
        "label": {"lab": phones}, "melody": {"lab": 60 * real},
        "duration": {"lab": lengths, "score_syb": 20 * real},
        "slur": 0 * real, "lids": phones % 2, "sids": torch.ones(len(counts), 2, dtype=int),
        "pitch": torch.full((*frames, 1), 5.5),
    }  # fmt: skip


def encode(model, streams):
    mask = (streams["text"] > 0)[..., None]
    return model._encode(streams, mask)[0]


def test_the_modulator_depends_on_the_phone_even_within_one_language():
    torch.manual_seed(0)
    modulated = Modulator(16, 8)(torch.randn(1, 2, 16), torch.randn(16).expand(1, 2, 16))
    assert (modulated[0, 0] - modulated[0, 1]).abs().max() > 0.01


def test_the_modulator_ignores_the_rest_of_the_batch():
    torch.manual_seed(0)
    modulator, (phones, languages) = Modulator(16, 8), torch.randn(2, 3, 5, 16)
    together, alone = modulator(phones, languages), modulator(phones[:1], languages[:1])
    torch.testing.assert_close(together[:1], alone)


@pytest.mark.parametrize("decoder", ["fft", "conv"])
def test_padding_changes_nothing(decoder):
    model, streams = randomised(decoder=decoder), batch(4, 9)
    frames = (torch.arange(54) < streams["feats_lengths"][:, None])[..., None]
    together, *_ = model._decode(encode(model, streams), streams, frames)
    alone = {
        name: {key: each[:1, :4] for key, each in streams[name].items()}
        for name in ("label", "melody", "duration")
    }
    alone |= {"slur": streams["slur"][:1, :4], "lids": streams["lids"][0, :4]}
    alone |= {"sids": streams["sids"][0], "pitch": streams["pitch"][0, :24]}
    features = model.inference(streams["text"][0], {"method": "aux"}, **alone)["feat_gen"]
    torch.testing.assert_close(together[0, :24], features, atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("language_style", [True, False])
def test_only_model_2_hears_language_and_style(language_style):
    model, streams = randomised(language_style=language_style), batch(5)
    for change in ({"lids": 1 - streams["lids"]}, {"sids": torch.tensor([[1, 2]])}):
        same = torch.equal(encode(model, streams), encode(model, streams | change))
        assert same != language_style


@pytest.mark.parametrize("path", CONFIGS, ids=lambda path: path.name)
def test_every_config_trains_every_weight(path):
    model = build(**yaml.safe_load(path.read_text())["svs_conf"])
    loss, _, _ = model(**batch(3, 5))
    loss.backward()
    assert all(weight.grad.isfinite().all() for weight in model.parameters())


def test_the_default_denoiser_is_diffsingers_size():
    denoiser = BiSinger(43, 80, 24_000, 128, 1).denoiser
    assert sum(each.numel() for each in denoiser.parameters()) == pytest.approx(15.1e6, rel=0.01)


@pytest.mark.parametrize("target", ["noise", "residual"])
def test_the_loss_and_the_sampler_agree_on_what_the_denoiser_predicts(target):
    denoiser = randomised(denoiser_target=target).denoiser
    (clean, aux), condition = torch.randn(2, 1, 20, 10), torch.randn(1, 20, 16)
    sigma = torch.full((1, 1, 1), 0.4)
    torch.manual_seed(2)
    error = denoiser.error(clean, sigma, aux, condition, None)
    torch.manual_seed(2)
    missed = denoiser(clean + sigma * torch.randn_like(clean), sigma, aux, condition) - clean
    scale = {"noise": -0.4, "residual": 0.25}[target]
    torch.testing.assert_close(missed, scale * error, atol=1e-5, rtol=1e-4)


def test_exported_networks_equal_torch_at_other_lengths(tmp_path):
    model = randomised(denoiser_target="residual")
    export_networks(model, tmp_path)
    ids, row = torch.randint(0, 2, (1, 23)), torch.rand(1, 23)
    for name, inputs in {
        "encoder": (ids + 5, ids + 60, row, ids, 1 - ids, torch.tensor([[1, 2]])),
        "decoder": (torch.randn(1, 23, 16), torch.rand(1, 23, 10), 200 + row),
        "denoiser": (
            torch.randn(1, 23, 10), torch.rand(1, 1, 1), torch.randn(1, 23, 10),
            torch.randn(1, 23, 16),
        ),
    }.items():  # fmt: skip
        with torch.no_grad():
            wanted = getattr(model, name)(*inputs)
        found = Network(tmp_path / f"{name}.onnx")(*(each[0].numpy() for each in inputs))
        for ours, theirs in zip(found, wanted, strict=True):
            assert ours == pytest.approx(theirs.squeeze(0).numpy(), abs=1e-4)
        assert b"espnet_bisinger/" not in (tmp_path / f"{name}.onnx").read_bytes()
