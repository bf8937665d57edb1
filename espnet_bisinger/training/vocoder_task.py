"""Train a vocoder by ESPnet's GAN trainer: `python -m espnet_bisinger.training.vocoder_task`."""

import argparse
import math
import random
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
import torch
from espnet2.tasks.abs_task import IteratorOptions, optim_classes
from espnet2.train.collate_fn import CommonCollateFn
from espnet2.train.distributed_utils import DistributedOption
from espnet2.train.gan_trainer import GANTrainer
from espnet2.utils.nested_dict_action import NestedDictAction

from espnet_bisinger.audio.files import read_audio
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.audio.synthesis import Pulses
from espnet_bisinger.files import whole_file
from espnet_bisinger.models.vocoder.gan import VocoderGAN
from espnet_bisinger.training.safe_task import SafeTask
from espnet_bisinger.training.vocoder_export import GENERATORS

SECTIONS = ("audio", "generator_conf", "discriminator_conf", "loss_weights", "fine_tuning")
DITHER = 3e-5
"""About one step of 16-bit audio, without which a log loss spends itself on digital silence."""


class VocoderTask(SafeTask):
    """An example is a path to audio (`wav`), its features (`feats`) and its log F0 (`pitch`)."""

    num_optimizers = 2
    trainer = GANTrainer
    class_choices_list: ClassVar[list] = []

    @classmethod
    def add_task_arguments(cls, parser: argparse.ArgumentParser) -> None:
        for section in SECTIONS:
            parser.add_argument(f"--{section}", action=NestedDictAction, default={})
        parser.add_argument("--generator", choices=GENERATORS)
        parser.add_argument("--mel_losses", help="pairs of a window and a number of bands")
        parser.add_argument("--segment_frames", type=int)
        parser.set_defaults(generator_first=True, unused_parameters=True)

    @classmethod
    def required_data_names(cls, train: bool = True, inference: bool = False) -> tuple[str, ...]:
        return "wav", "feats", "pitch"

    @classmethod
    def optional_data_names(cls, train: bool = True, inference: bool = False) -> tuple[str, ...]:
        return ()

    @classmethod
    def build_preprocess_fn(cls, args: argparse.Namespace, train: bool) -> Callable:
        return partial(cut_segment, AudioSettings(**args.audio), args.segment_frames, train)

    @classmethod
    def build_collate_fn(cls, args: argparse.Namespace, train: bool) -> Callable:
        return CommonCollateFn(not_sequence=("features", "hertz", "pulses", "samples"))

    @classmethod
    def build_model(cls, args: argparse.Namespace) -> VocoderGAN:
        audio = AudioSettings(**args.audio)
        generator = GENERATORS[args.generator](audio, **args.generator_conf)
        return VocoderGAN(
            generator, audio.rate, args.discriminator_conf, args.mel_losses, args.loss_weights
        )

    @classmethod
    def build_optimizers(
        cls, args: argparse.Namespace, model: VocoderGAN
    ) -> list[torch.optim.Optimizer]:
        return [
            optim_classes[args.optim](model.generator.parameters(), **args.optim_conf),
            optim_classes[args.optim2](model.discriminator.parameters(), **args.optim2_conf),
        ]

    @classmethod
    def build_iter_options(
        cls, args: argparse.Namespace, distributed_option: DistributedOption, mode: str
    ) -> IteratorOptions:
        """Shuffle the list: ESPnet batches neighbours, which are of one singer and song."""
        options = super().build_iter_options(args, distributed_option, mode)
        lines = Path(options.shape_files[0]).read_bytes().splitlines(keepends=True)
        random.Random(args.seed).shuffle(lines)
        options.shape_files = [f"{args.output_dir}/{mode}_order"]
        with whole_file(Path(options.shape_files[0])) as draft:
            draft.write_bytes(b"".join(lines))
        return options

    @classmethod
    def main_worker(cls, args: argparse.Namespace) -> None:
        if args.init_param:
            args.max_epoch = math.ceil(args.max_epoch * args.fine_tuning["epochs"])
            for optimiser in (args.optim_conf, args.optim2_conf):
                optimiser["lr"] *= args.fine_tuning["rate"]
        super().main_worker(args)


def cut_segment(
    audio: AudioSettings, frames: int, train: bool, name: str, example: dict[str, Any]
) -> dict[str, np.ndarray]:
    """A random stretch, which for validation is the same every time. A short example loops."""
    # ESPnet seeds numpy's global generator for each epoch and worker.
    rng = np.random.default_rng(np.random.randint(2**31) if train else zlib.crc32(name.encode()))
    count = len(example["pitch"])
    chosen = (rng.integers(max(count - frames, 0) + 1) + np.arange(frames)) % count
    hops = np.resize(read_audio(Path(example["wav"]), audio.rate), (count, audio.hop))
    samples = hops[chosen].ravel() + DITHER * rng.standard_normal(frames * audio.hop)
    hertz = np.exp(example["pitch"][chosen, 0])
    return {
        "features": example["feats"][chosen],
        "hertz": hertz,
        "pulses": Pulses(hertz, audio).samples(0, frames),
        "samples": samples.astype(np.float32),
    }


if __name__ == "__main__":
    VocoderTask.main()
