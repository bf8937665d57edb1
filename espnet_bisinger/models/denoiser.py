"""The diffusion denoiser: a non-causal WaveNet."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from espnet_bisinger.models.layers import Convolution, Mask, masked, sinusoids
from espnet_bisinger.models.shape import Shape

DILATION_CYCLE = 4
RESIDUAL_SPREAD = 0.25
"""About how far the auxiliary decoder is from normalised features."""


class _Layer(nn.Module):
    def __init__(self, width: int, dilation: int) -> None:
        super().__init__()
        self.level = nn.Linear(width, width)
        self.convolution = Convolution(width, 2 * width, 3, dilation)
        self.condition = nn.Linear(width, 2 * width)
        self.out = nn.Linear(width, 2 * width)

    def forward(
        self, hidden: Tensor, level: Tensor, condition: Tensor, mask: Mask
    ) -> tuple[Tensor, Tensor]:
        mixed = self.convolution(masked(hidden + self.level(level), mask))
        gate, signal = (mixed + self.condition(condition)).chunk(2, dim=-1)
        residual, skip = self.out(gate.sigmoid() * signal.tanh()).chunk(2, dim=-1)
        return (hidden + residual) / 2**0.5, skip


class Denoiser(nn.Module):
    """Noisy features are `clean + sigma * noise`, with `sigma` of shape (batch, 1, 1)."""

    def __init__(self, shape: Shape, features: int) -> None:
        super().__init__()
        width = self.width = shape.denoiser_width
        self.learns_residual = {"noise": False, "residual": True}[shape.denoiser_target]
        self.noisy = nn.Linear(features, width)
        self.condition = nn.Linear(shape.width, width)
        self.level = nn.Sequential(
            nn.Linear(width, 4 * width), nn.Mish(), nn.Linear(4 * width, width)
        )
        self.layers = nn.ModuleList(
            _Layer(width, 2 ** (layer % DILATION_CYCLE)) for layer in range(shape.denoiser_layers)
        )
        self.skip = nn.Linear(width, width)
        self.out = nn.Linear(width, features)
        nn.init.zeros_(self.out.weight)

    def forward(
        self, noisy: Tensor, sigma: Tensor, aux: Tensor, condition: Tensor, mask: Mask = None
    ) -> Tensor:
        """An estimate of the clean features."""
        given, guess, scale = self._precondition(noisy, sigma, aux)
        return guess + scale * self._wavenet(given, sigma, condition, mask)

    def error(
        self, clean: Tensor, sigma: Tensor, aux: Tensor, condition: Tensor, mask: Mask
    ) -> Tensor:
        """How far the network's output is from its target, for fresh noise."""
        given, guess, scale = self._precondition(
            clean + sigma * torch.randn_like(clean), sigma, aux
        )
        return self._wavenet(given, sigma, condition, mask) - (clean - guess) / scale

    def _precondition(self, noisy: Tensor, sigma: Tensor, aux: Tensor) -> tuple[Tensor, ...]:
        """The network's input, and the `guess` and `scale` that turn its output into features."""
        if not self.learns_residual:
            return noisy / (1 + sigma**2).sqrt(), noisy, -sigma
        # The estimate is built on `aux`, not on `noisy`: a small network cannot cancel all of the
        # noise, and what it left would be heard as roughness.
        given = (noisy - aux) / (sigma**2 + RESIDUAL_SPREAD**2).sqrt()
        return given, aux, torch.full_like(sigma, RESIDUAL_SPREAD)

    def _wavenet(self, given: Tensor, sigma: Tensor, condition: Tensor, mask: Mask) -> Tensor:
        level = self.level(sinusoids(4 * sigma[..., 0].log(), self.width))
        hidden, condition = self.noisy(given), self.condition(condition)
        skips = torch.zeros_like(hidden)
        for layer in self.layers:
            hidden, skip = layer(hidden, level, condition, mask)
            skips = skips + skip
        return self.out(functional.silu(self.skip(skips / len(self.layers) ** 0.5)))
