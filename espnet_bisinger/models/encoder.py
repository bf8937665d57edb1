"""The language-style-infused encoder (paper 3.3) and the duration predictor: one step a phone."""

import torch
from torch import Tensor, nn

from espnet_bisinger.models.layers import Convolution, FFTBlock, Mask, masked, sinusoids
from espnet_bisinger.models.shape import Shape

MIDI_NOTES = 128
DURATION_GRADIENT = 0.1


class Modulator(nn.Module):
    """The embedding strength modulator: how strongly the language colours each phone.

    Each head attends from a phone to its own language or to nothing. Attention over time, where
    a line in one language has one value throughout, could not depend on the phone.
    """

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.norm = nn.LayerNorm(width)
        self.query, self.key, self.value, self.out = (nn.Linear(width, width) for _ in range(4))
        self.feed = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, width), nn.ReLU(), nn.Linear(width, width)
        )

    def forward(self, phone: Tensor, language: Tensor) -> Tensor:
        normed = self.norm(language)
        match = (self.query(phone) * self.key(normed)).unflatten(-1, (self.heads, -1))
        strength = torch.sigmoid(match.sum(-1, keepdim=True) / match.shape[-1] ** 0.5)
        attended = strength * self.value(normed).unflatten(-1, (self.heads, -1))
        modulated = language + self.out(attended.flatten(-2))
        return modulated + self.feed(modulated)


class DurationPredictor(nn.Module):
    def __init__(self, shape: Shape) -> None:
        super().__init__()
        self.layers = nn.ModuleList(
            nn.Sequential(
                Convolution(shape.width, shape.width, 3),
                nn.ReLU(),
                nn.LayerNorm(shape.width),
                nn.Dropout(shape.duration_dropout),
            )
            for _ in range(shape.duration_layers)
        )
        self.out = nn.Linear(shape.width, 1)

    def forward(self, hidden: Tensor, mask: Mask) -> Tensor:
        if self.training:
            hidden = torch.lerp(hidden.detach(), hidden, DURATION_GRADIENT)
        for layer in self.layers:
            hidden = layer(masked(hidden, mask))
        return self.out(hidden)[..., 0]


class Encoder(nn.Module):
    def __init__(
        self, shape: Shape, tokens: int, languages: int, singers: int, styles: int
    ) -> None:
        super().__init__()
        width = self.width = shape.width
        self.language_style = shape.language_style
        self.phone = nn.Embedding(tokens, width)
        self.note = _blank_embedding(MIDI_NOTES, width)
        self.note_length = nn.Linear(1, width)
        self.slur = _blank_embedding(2, width)
        self.singer = _blank_embedding(singers, width)
        if self.language_style:
            self.language = nn.Embedding(languages, width)
            self.modulator = Modulator(width, shape.modulator_heads)
            self.style = _blank_embedding(styles, width)
        self.blocks = nn.ModuleList(
            FFTBlock(width, shape.hidden, shape.encoder_kernel, shape.heads, shape.dropout)
            for _ in range(shape.encoder_layers)
        )
        self.norm = nn.LayerNorm(width)
        self.duration = DurationPredictor(shape)

    def forward(
        self,
        phones: Tensor,
        notes: Tensor,
        note_seconds: Tensor,
        slurs: Tensor,
        languages: Tensor,
        singer_and_style: Tensor,
        mask: Mask = None,
    ) -> tuple[Tensor, Tensor]:
        """Inputs are (batch, phones), and `singer_and_style` is (batch, 2).

        Returns (batch, phones, width), and each phone's log(1 + frames).
        """
        phone = self.phone(phones)
        # Bounded, so that a note longer than any in training is merely long.
        length = self.note_length(torch.tanh(note_seconds)[..., None])
        hidden = phone + self.note(notes) + length + self.slur(slurs)
        hidden = hidden + sinusoids(torch.arange(phones.shape[1], device=phones.device), self.width)
        speaker = self.singer(singer_and_style[:, :1])
        if self.language_style:
            hidden = hidden + self.modulator(phone, self.language(languages))
            speaker = speaker + self.style(singer_and_style[:, 1:])
        for block in self.blocks:
            hidden = block(hidden, mask)
        hidden = self.norm(hidden) + speaker
        return hidden, self.duration(hidden, mask)


def _blank_embedding(rows: int, width: int) -> nn.Embedding:
    """It starts at zero, so a row that training never met adds nothing rather than noise."""
    return nn.Embedding.from_pretrained(torch.zeros(rows, width), freeze=False)
