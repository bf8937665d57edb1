"""The auxiliary decoder: features by regression, one step a frame."""

import torch
from torch import Tensor, nn

from espnet_bisinger.models.layers import ConvBlock, FFTBlock, Mask
from espnet_bisinger.models.shape import Shape

MIDDLE_C_HERTZ = 261.6


class Decoder(nn.Module):
    def __init__(self, shape: Shape, place_width: int, features: int) -> None:
        super().__init__()
        self.place_and_pitch = nn.Linear(place_width + 1, shape.width)
        sizes = shape.width, shape.hidden, shape.decoder_kernel
        block = {
            "fft": lambda: FFTBlock(*sizes, shape.heads, shape.dropout),
            "conv": lambda: ConvBlock(*sizes),
        }[shape.decoder]
        self.blocks = nn.ModuleList(block() for _ in range(shape.decoder_layers))
        self.norm = nn.LayerNorm(shape.width)
        self.out = nn.Linear(shape.width, features)

    def forward(
        self, hidden: Tensor, places: Tensor, hertz: Tensor, mask: Mask = None
    ) -> tuple[Tensor, Tensor]:
        """From the encoder's output repeated for every frame: the features, and the state that
        conditions the denoiser. `hertz` is (batch, frames).
        """
        octaves = torch.log2(hertz / MIDDLE_C_HERTZ)[..., None]
        # Place is scaled up to count from the start as much as the phone does.
        hidden = hidden + self.place_and_pitch(torch.cat([4 * places, octaves], dim=-1))
        for block in self.blocks:
            hidden = block(hidden, mask)
        hidden = self.norm(hidden)
        return self.out(hidden), hidden
