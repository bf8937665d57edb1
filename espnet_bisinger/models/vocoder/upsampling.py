"""The paper's generator: ESPnet's HiFi-GAN, with the source added after every upsampling."""

import math
from typing import Any

import torch
from espnet2.gan_tts.hifigan import HiFiGANGenerator
from torch import Tensor, nn

from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.errors import InputError
from espnet_bisinger.models.vocoder.scaling import Scaling

SOURCE_LEVEL = 0.1
HOP_SCALES = {128: (8, 4, 2, 2), 240: (5, 4, 4, 3), 256: (8, 8, 2, 2), 300: (5, 5, 4, 3)}
"""The upsampling for a hop, unless a config gives its own."""


class UpsamplingGenerator(nn.Module):
    """`sizes` are HiFiGANGenerator's. With no source it is that generator alone."""

    def __init__(self, audio: AudioSettings, harmonic_source: bool = True, **sizes: Any) -> None:
        super().__init__()
        scales = list(sizes.pop("upsample_scales", HOP_SCALES.get(audio.hop, ())))
        if math.prod(scales) != audio.hop:
            raise InputError(f"upsample_scales {scales} must multiply to the hop, {audio.hop}")
        sizes = {"upsample_kernel_sizes": [2 * scale for scale in scales]} | sizes
        self.scaling = Scaling(audio)
        self.body = HiFiGANGenerator(in_channels=audio.width, upsample_scales=scales, **sizes)
        strides = [math.prod(scales[stage + 1 :]) for stage in range(len(scales))]
        self.sources = nn.ModuleList(
            nn.Conv1d(2, upsample[1].out_channels, 2 * stride + 1, stride, stride)
            for upsample, stride in zip(self.body.upsamples, strides, strict=True)
            if harmonic_source
        )

    def forward(self, features: Tensor, hertz: Tensor, pulses: Tensor, noise: Tensor) -> Tensor:
        body, source = self.body, SOURCE_LEVEL * torch.stack([pulses, noise], dim=1)
        hidden = body.input_conv(self.scaling(features).transpose(1, 2))
        for stage, upsample in enumerate(body.upsamples):
            hidden = upsample(hidden)
            if self.sources:
                hidden = hidden + self.sources[stage](source)
            blocks = list(body.blocks)[stage * body.num_blocks : (stage + 1) * body.num_blocks]
            hidden = sum(block(hidden) for block in blocks) / body.num_blocks
        return body.output_conv(hidden)[:, 0]
