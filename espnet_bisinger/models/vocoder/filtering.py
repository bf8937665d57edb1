"""The fast generator. Its network runs once a frame, and sets two filters: one for the pulses and
one for the noise. No layer runs at the sample rate, and the pitch cannot be lost.
"""

import math

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from espnet_bisinger.audio import mel, world
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.audio.synthesis import filter_bases
from espnet_bisinger.errors import InputError
from espnet_bisinger.models.decoder import MIDDLE_C_HERTZ
from espnet_bisinger.models.layers import ConvBlock
from espnet_bisinger.models.vocoder.scaling import Scaling

FIRST_LOG_GAINS = (-0.3, -1.5)
"""Of pulses and noise, relative to the envelope, before any training."""
MOST_LOG_GAIN = 8.0


class FilteringGenerator(nn.Module):
    centres: Tensor
    to_log_amplitude: Tensor
    to_phase: Tensor

    def __init__(self, audio: AudioSettings, width: int, hidden: int, layers: int) -> None:
        super().__init__()
        if 3 * audio.hop > world.FFT_SIZE:
            raise InputError(f"the fast vocoder takes hops up to {world.FFT_SIZE // 3} samples")
        self.audio = audio
        self.mel_scale = float(mel.to_amplitude(audio))
        centres = mel.centres(audio) if audio.features == "mel" else world.band_hertz(audio)
        constants = (centres, *filter_bases(centres, audio))
        for name, value in zip(("centres", "to_log_amplitude", "to_phase"), constants, strict=True):
            self.register_buffer(name, torch.from_numpy(np.array(value, np.float32)), False)
        self.scaling = Scaling(audio)
        self.first = nn.Linear(audio.width + 2 * audio.bands + 1, width)
        self.blocks = nn.ModuleList(ConvBlock(width, hidden, 5) for _ in range(layers))
        self.norm = nn.LayerNorm(width)
        self.gains = nn.Linear(width, 2 * audio.bands)
        nn.init.zeros_(self.gains.weight)
        self.gains.bias.data = torch.tensor(FIRST_LOG_GAINS).repeat_interleave(audio.bands)

    def forward(self, features: Tensor, hertz: Tensor, pulses: Tensor, noise: Tensor) -> Tensor:
        spacing = hertz[..., None]
        with torch.autocast(features.device.type, enabled=False):
            envelope, ripple = self._envelope(features.float(), spacing)
        # Ripple in step with the harmonics is what tells a voiced band from a noisy one.
        periodicity = ripple * torch.cos(2 * math.pi * self.centres / spacing)
        given = self.scaling(features), ripple, periodicity, torch.log2(spacing / MIDDLE_C_HERTZ)
        hidden = self.first(torch.cat(given, dim=-1))
        for block in self.blocks:
            hidden = block(hidden, None)
        with torch.autocast(features.device.type, enabled=False):
            gains = self.gains(self.norm(hidden.float())).clamp(max=MOST_LOG_GAIN)
            gains = torch.stack(gains.chunk(2, dim=-1))
            return self._filter(torch.stack([pulses, noise]), envelope + gains)

    def _envelope(self, features: Tensor, spacing: Tensor) -> tuple[Tensor, Tensor]:
        """Each band's log amplitude without the harmonics' ripple, and that ripple."""
        if self.audio.features == "world":
            envelope = features[..., world.ENVELOPE] / 2
            return envelope, torch.zeros_like(envelope)
        log_amplitude = features * math.log(10) + math.log(self.mel_scale)
        # A triangle that reaches the next harmonics sums to the same wherever they fall.
        apart = (self.centres[:, None] - self.centres).abs()
        weights = (spacing[..., None] - apart).relu()
        power = (weights @ torch.exp(2 * log_amplitude)[..., None])[..., 0] / weights.sum(-1)
        envelope = power.log() / 2
        return envelope, log_amplitude - envelope

    def _filter(self, sources: Tensor, log_amplitudes: Tensor) -> Tensor:
        """Overlap-add of both sources through each frame's minimum-phase filters.

        The Fourier transforms are matrix products, which ONNX Runtime does faster than its own.
        """
        hop, size = self.audio.hop, world.FFT_SIZE
        spill = size // hop
        turns = torch.arange(spill * hop, device=sources.device)[:, None] * torch.arange(
            size // 2, device=sources.device
        )
        angles = (turns % size) * (2 * math.pi / size)
        basis = torch.cat([angles.cos(), -angles.sin()], dim=-1)
        window = torch.sin(torch.arange(2 * hop, device=sources.device) * (math.pi / 2 / hop)) ** 2

        hops = functional.pad(sources, (hop, hop)).unflatten(-1, (-1, hop))
        frames = torch.cat([hops[:, :, :-1], hops[:, :, 1:]], dim=-1)
        real, imaginary = (frames @ (window[:, None] * basis[: 2 * hop])).chunk(2, dim=-1)
        # The last hop lies between the last frame and one more.
        log_amplitudes = torch.cat([log_amplitudes, log_amplitudes[:, :, -1:]], dim=2)
        amplitude = torch.exp(log_amplitudes @ self.to_log_amplitude[:, :-1])
        phase = log_amplitudes @ self.to_phase[:, :-1]
        cos, sin = amplitude * phase.cos(), amplitude * phase.sin()
        spectra = torch.cat([real * cos - imaginary * sin, real * sin + imaginary * cos], dim=-1)
        # Bin 0 is left out: it has no mirror image, and a voice has no offset.
        mirrored = (torch.arange(size, device=sources.device) % (size // 2) > 0) * (2 / size)
        pieces = ((spectra[0] + spectra[1]) @ (basis * mirrored).T).chunk(spill, dim=-1)
        shifted = [
            functional.pad(piece, (0, 0, shift, spill - 1 - shift))
            for shift, piece in enumerate(pieces)
        ]
        return sum(shifted[1:], shifted[0])[:, 1 : 1 - spill].flatten(1)
