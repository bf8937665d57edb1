"""Train the renderer's network, from phones and prosody to WORLD frames."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from espnet_bisinger.audio.analysis import analyse
from espnet_bisinger.audio.files import read_audio
from espnet_bisinger.models.layers import ConvBlock, Mask, has_fast_bfloat16, mask_of
from espnet_bisinger.parallel import parallel_map
from espnet_bisinger.pronunciation.fitting import fit, padded
from espnet_bisinger.pronunciation.renderer import PLACE_WIDTH, renderer_inputs
from espnet_bisinger.pronunciation.sizes import Schedule
from espnet_bisinger.pronunciation.speech import AUDIO, PHONES, PROSODY_WIDTH, Speech
from espnet_bisinger.training.onnx_graphs import export_graph

WIDTH = 128


class FrameNetwork(nn.Module):
    mean: Tensor
    deviation: Tensor

    def __init__(self, frames: np.ndarray) -> None:
        super().__init__()
        self.register_buffer("mean", torch.from_numpy(frames.mean(axis=0)))
        self.register_buffer("deviation", torch.from_numpy(frames.std(axis=0)))
        self.phones = nn.Embedding(len(PHONES), WIDTH)
        self.prosody = nn.Linear(PROSODY_WIDTH, WIDTH)
        self.places = nn.Linear(PLACE_WIDTH, WIDTH)
        self.phone_blocks = nn.ModuleList(ConvBlock(WIDTH, 2 * WIDTH, 3) for _ in range(2))
        self.frame_blocks = nn.ModuleList(ConvBlock(WIDTH, 2 * WIDTH, 5) for _ in range(3))
        self.out = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, AUDIO.width))

    def forward(
        self,
        phones: Tensor,
        prosody: Tensor,
        owners: Tensor,
        places: Tensor,
        phone_mask: Mask = None,
        frame_mask: Mask = None,
    ) -> Tensor:
        hidden = self.phones(phones) + self.prosody(prosody)
        for block in self.phone_blocks:
            hidden = block(hidden, phone_mask)
        hidden = hidden.gather(1, owners[..., None].expand(-1, -1, WIDTH)) + self.places(places)
        for block in self.frame_blocks:
            hidden = block(hidden, frame_mask)
        return self.out(hidden) * self.deviation + self.mean


def train_renderer(
    speech: Sequence[Speech], audio: Sequence[str], schedule: Schedule, path: Path, jobs: int
) -> None:
    frames = list(parallel_map(_world_frames, audio, jobs, "Analysing"))
    torch.manual_seed(0)
    network = FrameNetwork(np.concatenate(frames))
    examples = [
        (*inputs, wanted[: len(inputs[-1])])
        for inputs, wanted in zip(map(renderer_inputs, speech), frames, strict=True)
    ]

    def loss_of(batch: list[tuple[np.ndarray, ...]]) -> Tensor:
        streams, lengths = zip(*map(padded, zip(*batch, strict=True)), strict=True)
        *inputs, wanted = streams
        mask = mask_of(wanted, lengths[-1])
        with torch.autocast("cpu", enabled=has_fast_bfloat16()):
            made = network(*inputs, mask_of(inputs[0], lengths[0]), mask)
        return (((made - wanted) / network.deviation).abs() * mask).mean() / mask.float().mean()

    fit(network, loss_of, examples, lambda example: len(example[-1]), schedule)
    export_renderer(network, path)


def export_renderer(network: FrameNetwork, path: Path) -> None:
    example = Speech(np.arange(5), np.zeros((5, PROSODY_WIDTH), np.float32))
    inputs = tuple(torch.from_numpy(each)[None] for each in renderer_inputs(example))
    export_graph(network, inputs, [True] * len(inputs), path)


def _world_frames(path: str) -> np.ndarray:
    return analyse(read_audio(Path(path), AUDIO.rate), AUDIO).features
