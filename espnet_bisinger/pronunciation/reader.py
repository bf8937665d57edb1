"""The small backbone: from tokens of raw text to `Speech`, with no lexicon.

Each token has a row of slots, which CTC learns to fill with phones. Each phone's slot then passes a
cue to a second network, which gives lengths and pitch. So nothing has to learn attention, and a
mark always stands at the same distance from the mora that it concerns.
"""

from collections.abc import Sequence
from typing import Any

import torch
from espnet2.torch_utils.device_funcs import force_gatherable
from espnet2.tts.abs_tts import AbsTTS
from torch import Tensor, nn
from torch.nn import functional
from torchaudio.functional import forced_align

from espnet_bisinger.models.layers import Mask, mask_of, masked
from espnet_bisinger.pronunciation.speech import BLANK, PHONES, PROSODY_WIDTH, Speech, collapse

SLOTS, CUE_WIDTH = 8, 32
PROSODY_WEIGHTS = (0.5, 1.0, 1.0, 0.25)


class Windows(nn.Module):
    """Dilated convolutions as linear layers, so that LoRA can change what each step looks at."""

    def __init__(self, width: int, dilations: Sequence[int], dropout: float) -> None:
        super().__init__()
        self.dilations = dilations
        self.norms = nn.ModuleList(nn.LayerNorm(width) for _ in dilations)
        self.mixers = nn.ModuleList(
            nn.Sequential(nn.Linear(3 * width, 2 * width), nn.GELU(), nn.Linear(2 * width, width))
            for _ in dilations
        )
        self.dropout = nn.Dropout(dropout)
        self.norm = nn.LayerNorm(width)

    def forward(self, sequence: Tensor, mask: Mask) -> Tensor:
        for reach, norm, mixer in zip(self.dilations, self.norms, self.mixers, strict=True):
            here = masked(norm(sequence), mask)
            wide = functional.pad(here, (0, 0, reach, reach))
            window = torch.cat([wide[:, : -2 * reach], here, wide[:, 2 * reach :]], dim=-1)
            sequence = sequence + self.dropout(mixer(window))
        return self.norm(sequence)


class Speller(nn.Module):
    def __init__(self, tokens: int, width: int, dilations: Sequence[int], dropout: float) -> None:
        super().__init__()
        self.embedding = nn.Embedding(tokens, width)
        nn.init.normal_(self.embedding.weight, std=0.3)
        self.windows = Windows(width, dilations, dropout)
        self.scores = nn.Linear(width, SLOTS * (BLANK + 1))
        self.cues = nn.Linear(width, SLOTS * CUE_WIDTH)

    def forward(self, tokens: Tensor, mask: Mask = None) -> tuple[Tensor, Tensor]:
        """For each slot, the scores of the phones and of a blank, and its cue."""
        hidden = self.windows(self.embedding(tokens), mask)
        scores, cues = (
            head(hidden).unflatten(2, (SLOTS, -1)).flatten(1, 2)
            for head in (self.scores, self.cues)
        )
        return scores, cues


class Intoner(nn.Module):
    def __init__(self, width: int, dilations: Sequence[int], dropout: float) -> None:
        super().__init__()
        self.phones = nn.Embedding(len(PHONES), width)
        self.cues = nn.Linear(CUE_WIDTH, width)
        self.windows = Windows(width, dilations, dropout)
        self.prosody = nn.Linear(width, PROSODY_WIDTH)

    def forward(self, phones: Tensor, cues: Tensor, mask: Mask = None) -> Tensor:
        return self.prosody(self.windows(self.phones(phones) + self.cues(cues), mask))


class Reader(AbsTTS):
    """`feats` are `Speech.rows`, so `odim` is fixed by them."""

    def __init__(
        self,
        idim: int,
        odim: int,
        text_width: int,
        text_dilations: Sequence[int],
        phone_width: int,
        phone_dilations: Sequence[int],
        dropout: float,
    ) -> None:
        super().__init__()
        self.speller = Speller(idim, text_width, text_dilations, dropout)
        self.intoner = Intoner(phone_width, phone_dilations, dropout)

    def forward(
        self, text: Tensor, text_lengths: Tensor, feats: Tensor, feats_lengths: Tensor, **_: Any
    ) -> tuple[Tensor, dict[str, Tensor], Tensor]:
        phones, prosody = feats[..., :BLANK].argmax(dim=-1), feats[..., BLANK:]
        scores, cues = self.speller(text, mask_of(text, text_lengths))
        scores, slots = scores.float().log_softmax(dim=-1), text_lengths * SLOTS
        reading = functional.ctc_loss(scores.transpose(0, 1), phones, slots, feats_lengths, BLANK)
        starts = _starts(
            scores.detach().cpu(), slots.tolist(), phones.cpu(), feats_lengths.tolist()
        )
        cues = cues.take_along_dim(starts.to(cues.device)[..., None], dim=1)
        mask = mask_of(phones, feats_lengths)
        errors = (self.intoner(phones, cues, mask) - prosody).abs() * mask
        intonation = errors.sum(dim=(0, 1)) @ errors.new_tensor(PROSODY_WEIGHTS) / mask.sum()
        loss = reading + intonation
        stats = {"loss": loss.item(), "reading": reading.item(), "prosody": intonation.item()}
        return force_gatherable((loss, stats, len(text)), loss.device)

    def inference(self, text: Tensor, **_: Any) -> dict[str, Tensor]:
        scores, cues = self.speller(text[None])
        phones, starts = collapse(scores[0].numpy(force=True))
        prosody = self.intoner(text.new_tensor(phones)[None], cues[:, starts])[0]
        return {"feat_gen": prosody.new_tensor(Speech(phones, prosody.numpy(force=True)).rows())}


def _starts(scores: Tensor, slots: list[int], phones: Tensor, counts: list[int]) -> Tensor:
    """The slot of each phone, on the likeliest path that spells the given phones."""
    starts = torch.zeros_like(phones)
    for row, (length, count) in enumerate(zip(slots, counts, strict=True)):
        own = scores[None, row, :length], phones[None, row, :count]
        (path,), _ = forced_align(*own, blank=BLANK)
        changes = path.diff(prepend=path.new_tensor([BLANK])) != 0
        starts[row, :count] = (changes & (path != BLANK)).nonzero()[:, 0]
    return starts
