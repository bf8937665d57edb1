import numpy as np
import pytest
import torch
import yaml

import espnet_bisinger.training  # noqa: F401  Keeps ESPnet off the network.

# isort: split
from espnet2.gan_tts.hifigan import HiFiGANGenerator
from espnet2.tts.feats_extract.log_mel_fbank import LogMelFbank

from espnet_bisinger import InputError
from espnet_bisinger.audio.analysis import analyse, track_pitch
from espnet_bisinger.audio.mel import log_mel
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.audio.synthesis import Pulses
from espnet_bisinger.models.vocoder.filtering import FilteringGenerator
from espnet_bisinger.models.vocoder.upsampling import UpsamplingGenerator
from espnet_bisinger.training.vocoder_export import export_vocoder, import_generator
from espnet_bisinger.voice import vocoder

MEL = AudioSettings("mel", bands=80)
ESPNETS = AudioSettings("mel", 24_000, 300, 80, fft=2048, window=1200, lowest=80, highest=7600)


def vowel(hertz):
    time = np.arange(24_000) / 24_000
    return sum(0.1 / n * np.sin(2 * np.pi * n * hertz * time) for n in range(1, 11_000 // hertz))


@torch.no_grad()
def generate(generator, features, hertz, audio):
    noise = np.random.default_rng(0).standard_normal(len(hertz) * audio.hop, np.float32)
    inputs = features, hertz, Pulses(hertz, audio).samples(0, len(hertz)), noise
    return generator(*(torch.from_numpy(each)[None] for each in inputs))[0].numpy()


@pytest.mark.parametrize("audio", [MEL, ESPNETS, AudioSettings()], ids=["mel", "espnet", "world"])
@pytest.mark.parametrize("hertz", [110, 523])
def test_untrained_the_fast_generator_already_keeps_pitch_and_level(audio, hertz):
    frames = analyse(vowel(hertz), audio)
    made = generate(FilteringGenerator(audio, 8, 8, 1), frames.features, frames.hertz, audio)
    assert len(made) == 24_000
    assert np.median(track_pitch(made.astype(float), audio)) == pytest.approx(hertz, rel=0.01)
    assert 0.5 < made.std() / vowel(hertz).std() < 1.2


@pytest.mark.parametrize("kind", ["filtering", "upsampling"])
def test_onnx_in_blocks_equals_torch_in_one_piece(kind, tmp_path, monkeypatch):
    torch.manual_seed(0)
    if kind == "filtering":
        generator = FilteringGenerator(MEL, 16, 16, 4)
        torch.nn.init.normal_(generator.gains.weight, std=0.1)
    else:
        generator = UpsamplingGenerator(
            MEL, channels=16, resblock_kernel_sizes=[11], resblock_dilations=[[5]]
        )
    frames = analyse(vowel(220), MEL)
    expected = generate(generator.eval(), frames.features, frames.hertz, MEL)
    export_vocoder(generator, MEL, tmp_path)
    monkeypatch.setattr(vocoder, "BLOCK_FRAMES", 45)
    sing = vocoder.load_vocoder(tmp_path, MEL)
    made = sing(frames.features, frames.hertz, None, np.random.default_rng(0))
    assert np.abs(made - expected).max() < 0.01 * expected.std()

    with pytest.raises(InputError, match="hop is 240, but the model's is 128"):
        vocoder.load_vocoder(tmp_path, AudioSettings("mel", hop=128, bands=80))


def test_other_mel_settings_give_espnets_features():
    samples = np.random.default_rng(0).normal(0, 0.1, 12_000).astype(np.float32)
    fbank = LogMelFbank(24_000, 2048, 1200, 300, fmin=80, fmax=7600)
    expected = fbank(torch.from_numpy(samples)[None])[0][0].numpy()
    assert log_mel(samples, ESPNETS) == pytest.approx(expected, abs=1e-3)


@pytest.fixture
def foreign(tmp_path):
    """A generator as the ParallelWaveGAN toolkit saves it."""
    torch.manual_seed(0)
    sizes = {"in_channels": 80, "channels": 16, "upsample_scales": [5, 5, 4, 3]}
    sizes["upsample_kernel_sizes"] = [10, 10, 8, 6]
    config = {"sampling_rate": 24_000, "hop_size": 300, "num_mels": 80, "fft_size": 2048}
    config |= {"win_length": 1200, "fmin": 80, "fmax": 7600, "generator_params": sizes}
    (tmp_path / "config.yml").write_text(yaml.safe_dump(config))
    np.save(tmp_path / "stats.npy", np.stack([np.full(80, -2.0), np.full(80, 0.5)]))
    generator = HiFiGANGenerator(**sizes)
    torch.save({"model": {"generator": generator.state_dict()}}, tmp_path / "checkpoint.pkl")
    return generator, tmp_path / "checkpoint.pkl"


def test_a_users_generator_sings_as_it_does_in_espnet(foreign, tmp_path):
    generator, checkpoint = foreign
    frames = analyse(vowel(220), ESPNETS)
    expected = generator.inference((torch.from_numpy(frames.features) + 2) / 0.5).detach()[:, 0]
    export_vocoder(import_generator(checkpoint, ESPNETS), ESPNETS, tmp_path)
    sing = vocoder.load_vocoder(tmp_path, ESPNETS)
    made = sing(frames.features, frames.hertz, None, np.random.default_rng(0))
    assert np.abs(made - expected.numpy()).max() < 0.01 * expected.std()


def test_a_users_generator_for_other_features_or_a_cut_one_is_refused(foreign):
    _, checkpoint = foreign
    with pytest.raises(InputError, match=r"fft is 2048, but the model's is 1200.*lowest is 80"):
        import_generator(checkpoint, AudioSettings("mel", hop=300, bands=80))
    checkpoint.write_bytes(checkpoint.read_bytes()[:5000])
    with pytest.raises(InputError, match=r"checkpoint\.pkl: damaged"):
        import_generator(checkpoint, ESPNETS)
