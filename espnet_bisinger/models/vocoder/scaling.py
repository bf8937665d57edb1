"""Bring features near zero mean and unit spread."""

import torch
from torch import Tensor, nn

from espnet_bisinger.audio.settings import AudioSettings

TYPICAL = {"mel": (-3.0, 1.2), "world": (-10.0, 5.0)}


class Scaling(nn.Module):
    mean: Tensor
    deviation: Tensor

    def __init__(self, audio: AudioSettings) -> None:
        super().__init__()
        for name, value in zip(("mean", "deviation"), TYPICAL[audio.features], strict=True):
            self.register_buffer(name, torch.full((audio.width,), value))

    def forward(self, features: Tensor) -> Tensor:
        return (features - self.mean) / self.deviation
