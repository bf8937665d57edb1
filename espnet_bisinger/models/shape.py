"""The keys of `svs_conf`. The defaults are the paper's model."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Shape:
    language_style: bool = True
    """The paper's Model 2. False is Model 1: no language, modulator or style."""
    width: int = 256
    hidden: int = 1024
    heads: int = 2
    dropout: float = 0.1
    encoder_layers: int = 4
    encoder_kernel: int = 9
    modulator_heads: int = 8
    duration_layers: int = 5
    duration_dropout: float = 0.5
    decoder: Literal["fft", "conv"] = "fft"
    decoder_layers: int = 4
    decoder_kernel: int = 9
    denoiser_width: int = 256
    denoiser_layers: int = 20
    denoiser_target: Literal["noise", "residual"] = "noise"
    """`residual` learns only what the auxiliary decoder misses, which a small network can."""
