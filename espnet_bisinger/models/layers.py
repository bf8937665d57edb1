"""Building blocks. Sequences are (batch, time, width); a mask is (batch, time, 1) or None."""

import torch
from torch import Tensor, nn
from torch.nn import functional

Mask = Tensor | None


def has_fast_bfloat16() -> bool:
    """Whether this CPU multiplies bfloat16 in hardware. Emulating it is slower than float32."""
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def mask_of(sequence: Tensor, lengths: Tensor) -> Tensor:
    return (torch.arange(sequence.shape[1], device=sequence.device) < lengths[:, None])[..., None]


def masked(sequence: Tensor, mask: Mask) -> Tensor:
    """Zero the padding, so that a convolution sees the same edge in a batch as alone."""
    return sequence if mask is None else sequence * mask


def sinusoids(positions: Tensor, width: int) -> Tensor:
    rates = 10_000 ** -torch.linspace(0, 1, width // 2, device=positions.device)
    angles = positions[..., None] * rates
    return torch.cat([angles.sin(), angles.cos()], dim=-1)


class Convolution(nn.Conv2d):
    """A length-keeping convolution over time. As 2-D and channels-last it needs no copies."""

    def __init__(
        self, inputs: int, outputs: int, kernel: int, dilation: int = 1, groups: int = 1
    ) -> None:
        padding = (0, dilation * (kernel // 2))
        super().__init__(inputs, outputs, (1, kernel), 1, padding, (1, dilation), groups)

    def forward(self, sequence: Tensor) -> Tensor:
        if self.training and self.groups > 1:
            # With time as the height, a CPU finds a depthwise kernel's gradient four times as fast.
            tall, weight = sequence[:, :, None].permute(0, 3, 1, 2), self.weight.transpose(2, 3)
            padding, dilation = self.padding[::-1], self.dilation[::-1]
            mixed = functional.conv2d(tall, weight, self.bias, 1, padding, dilation, self.groups)
            return mixed.permute(0, 2, 3, 1).squeeze(2)
        return super().forward(sequence[:, None].permute(0, 3, 1, 2)).permute(0, 2, 3, 1).squeeze(1)


class FFTBlock(nn.Module):
    """FastSpeech's feed-forward Transformer block: self-attention, then a convolution."""

    def __init__(self, width: int, hidden: int, kernel: int, heads: int, dropout: float) -> None:
        super().__init__()
        self.heads = heads
        self.attention_norm = nn.LayerNorm(width)
        self.attention_in = nn.Linear(width, 3 * width)
        self.attention_out = nn.Linear(width, width)
        self.norm = nn.LayerNorm(width)
        self.feed = nn.Sequential(
            Convolution(width, hidden, kernel), nn.GELU(), nn.Linear(hidden, width)
        )
        self.dropout = nn.Dropout(dropout)

    def forward(self, sequence: Tensor, mask: Mask) -> Tensor:
        parts = self.attention_in(self.attention_norm(sequence)).chunk(3, dim=-1)
        query, key, value = (part.unflatten(-1, (self.heads, -1)).transpose(1, 2) for part in parts)
        visible = None if mask is None else mask[:, None, None, :, 0]
        attended = functional.scaled_dot_product_attention(query, key, value, visible)
        sequence = sequence + self.dropout(self.attention_out(attended.transpose(1, 2).flatten(2)))
        return sequence + self.dropout(self.feed(masked(self.norm(sequence), mask)))


class ConvBlock(nn.Module):
    """A ConvNeXt block: far cheaper than attention where there is a step for every frame."""

    def __init__(self, width: int, hidden: int, kernel: int) -> None:
        super().__init__()
        self.mix = Convolution(width, width, kernel, groups=width)
        self.feed = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, hidden), nn.GELU(), nn.Linear(hidden, width)
        )

    def forward(self, sequence: Tensor, mask: Mask) -> Tensor:
        return sequence + self.feed(self.mix(masked(sequence, mask)))
