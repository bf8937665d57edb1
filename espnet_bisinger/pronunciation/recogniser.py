"""A small CTC recogniser that writes down the moras it hears. It learns from Mei's audio alone."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional

from espnet_bisinger.models.layers import ConvBlock, Mask, has_fast_bfloat16, mask_of
from espnet_bisinger.pronunciation.fitting import fit, padded
from espnet_bisinger.pronunciation.hearing import MEL
from espnet_bisinger.pronunciation.sizes import Schedule
from espnet_bisinger.pronunciation.speech import BLANK, LONG, PHONES, collapse, sounds

RECOGNISER = "recogniser.safetensors"
WIDTH, STRIDE = 128, 2
EDGE_FRAMES = (12, 16)
"""Silence put around a clip. Mei leaves that much more, and a short one is heard as ッ."""
NOISE = 0.15
"""Added to the spectra in training, so that a renderer's smoother ones are heard as well."""


class Recogniser(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.frames = nn.Linear(STRIDE * MEL.bands, WIDTH)
        self.blocks = nn.ModuleList(ConvBlock(WIDTH, 2 * WIDTH, 7) for _ in range(5))
        self.out = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, BLANK + 1))

    @classmethod
    def load(cls, folder: Path) -> "Recogniser":
        recogniser = cls()
        recogniser.load_state_dict(load_file(folder / RECOGNISER))
        return recogniser.eval()

    def forward(self, mel: Tensor, mask: Mask = None) -> Tensor:
        whole = functional.pad(mel, (0, 0, 0, -mel.shape[1] % STRIDE)) - 1
        hidden = self.frames(whole.reshape(len(mel), -1, STRIDE * MEL.bands))
        for block in self.blocks:
            hidden = block(hidden, mask)
        return self.out(hidden)

    @torch.inference_mode()
    def hear(self, mel: np.ndarray) -> list[str]:
        framed = torch.from_numpy(np.pad(mel, (EDGE_FRAMES, (0, 0))))
        phones, _ = collapse(self(framed[None])[0].numpy())
        return [PHONES[phone] for phone in phones]


def train_recogniser(
    spectra: Sequence[np.ndarray], phones: Sequence[list[str]], schedule: Schedule, folder: Path
) -> Recogniser:
    torch.manual_seed(0)
    network = Recogniser()

    def loss_of(batch: list[tuple[np.ndarray, np.ndarray]]) -> Tensor:
        (mel, frames), (wanted, counts) = map(padded, zip(*batch, strict=True))
        colour = torch.randn(len(mel), 1, MEL.bands) + torch.randn(len(mel), 1, 1)
        mel = (mel + NOISE * (torch.randn(mel.shape) + colour / 2)).clamp(min=0)
        steps = frames // STRIDE
        with torch.autocast("cpu", enabled=has_fast_bfloat16()):
            scores = network(mel, mask_of(mel[:, ::STRIDE], steps))
        scores = scores.float().log_softmax(dim=-1).transpose(0, 1)
        return functional.ctc_loss(scores, wanted, steps, counts, BLANK)

    examples = list(zip(spectra, map(_as_heard, phones), strict=True))
    fit(network, loss_of, examples, lambda example: len(example[0]), schedule)
    save_file(network.state_dict(), folder / RECOGNISER)
    return network


def _as_heard(phones: list[str]) -> np.ndarray:
    """Any vowel that goes on is `LONG`, however it was spelt."""
    spelt = sounds(phones)
    held = (
        LONG if sound == last else sound for last, sound in zip(["", *spelt], spelt, strict=False)
    )
    return np.array([PHONES.index(phone) for phone in held])
