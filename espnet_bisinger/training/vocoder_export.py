"""Write `vocoder.onnx`, from a generator that was trained here or elsewhere."""

import json
import logging
from dataclasses import asdict
from pathlib import Path
from typing import Any

import h5py
import numpy as np
import torch
import yaml
from torch import nn
from torch.nn.utils.weight_norm import WeightNorm

from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.errors import InputError
from espnet_bisinger.files import whole_file
from espnet_bisinger.models.vocoder.filtering import FilteringGenerator
from espnet_bisinger.models.vocoder.upsampling import UpsamplingGenerator
from espnet_bisinger.training.onnx_graphs import export_graph
from espnet_bisinger.training.weights import load_weights
from espnet_bisinger.voice.vocoder import VOCODER, check_features

logger = logging.getLogger(__name__)

GENERATORS = {"filtering": FilteringGenerator, "upsampling": UpsamplingGenerator}
FOREIGN_CONFIG = "config.yml"


def load_generator(folder: Path) -> nn.Module | None:
    """The generator that stage 7 trained in `folder`, unless only its ONNX file is there."""
    if not (folder / "latest.pth").exists():
        return None
    config = yaml.safe_load((folder / "config.yaml").read_bytes())
    audio = AudioSettings(**config["audio"])
    generator = GENERATORS[config["generator"]](audio, **config["generator_conf"])
    load_weights(generator, folder / "latest.pth", _own_generator)
    return generator.eval()


def import_generator(checkpoint: Path, audio: AudioSettings) -> nn.Module:
    """ESPnet's HiFiGANGenerator, as the ParallelWaveGAN toolkit stores it for ESPnet's recipes."""
    path = checkpoint.with_name(FOREIGN_CONFIG)
    if not path.exists():
        raise InputError(f"{checkpoint}: its {FOREIGN_CONFIG} must be beside it")
    try:
        config = yaml.safe_load(path.read_bytes())
        check_features(checkpoint, _foreign_audio(config), audio)
        sizes = dict(config["generator_params"])
        del sizes["in_channels"]
        # The toolkit's published configs spell it so.
        if "upsample_kernal_sizes" in sizes:
            sizes["upsample_kernel_sizes"] = sizes.pop("upsample_kernal_sizes")
        generator = UpsamplingGenerator(audio, harmonic_source=False, **sizes)
    except (yaml.YAMLError, KeyError, TypeError) as error:
        raise InputError(f"{path}: not a HiFi-GAN's config ({error!r})") from error
    load_weights(generator.body, checkpoint, _foreign_generator)
    mean, deviation = _foreign_scaling(checkpoint.parent, audio.width)
    # Features here are in log10, and the generator's may be in another base.
    to_own_base = np.log10(config.get("log_base", 10) or np.e)
    generator.scaling.mean.copy_(torch.from_numpy(mean * to_own_base))
    generator.scaling.deviation.copy_(torch.from_numpy(deviation * to_own_base))
    return generator.eval()


def export_vocoder(generator: nn.Module, audio: AudioSettings, folder: Path) -> None:
    for module in generator.modules():
        if any(isinstance(hook, WeightNorm) for hook in module._forward_pre_hooks.values()):
            nn.utils.remove_weight_norm(module)
    frames = 7
    inputs = torch.zeros(1, frames, audio.width), torch.full((1, frames), 220.0)
    sources = torch.zeros(1, frames * audio.hop), torch.zeros(1, frames * audio.hop)
    with whole_file(folder / VOCODER) as draft:
        export_graph(
            generator, inputs + sources, [True] * 4, draft, audio=json.dumps(asdict(audio))
        )


def _own_generator(stored: dict[str, Any]) -> dict[str, Any]:
    """Stage 7 saves the discriminators too."""
    prefix = "generator."
    return {name.removeprefix(prefix): stored[name] for name in stored if name.startswith(prefix)}


def _foreign_generator(stored: dict[str, Any]) -> dict[str, Any]:
    return stored["model"]["generator"] if "model" in stored else stored


def _foreign_audio(config: dict[str, Any]) -> AudioSettings:
    return AudioSettings(
        "mel",
        rate=config["sampling_rate"],
        hop=config["hop_size"],
        bands=config["num_mels"],
        fft=config["fft_size"],
        window=config["win_length"],
        lowest=config["fmin"] or 0,
        highest=config["fmax"],
    )


def _foreign_scaling(folder: Path, width: int) -> np.ndarray:
    """The mean and the deviation of the features that it was trained on."""
    if (folder / "stats.npy").exists():
        return np.load(folder / "stats.npy")
    if (folder / "stats.h5").exists():
        with h5py.File(folder / "stats.h5") as stats:
            return np.stack([stats["mean"], stats["scale"]])
    logger.warning("%s has no stats.h5 or stats.npy, so features are not normalised", folder)
    return np.stack([np.zeros(width), np.ones(width)])
