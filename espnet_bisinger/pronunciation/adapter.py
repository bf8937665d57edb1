"""The adapter (2.4): rank-16 LoRA and the marks' embedding rows. Nothing else trains."""

import re
from collections.abc import Sequence
from pathlib import Path

import peft
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn

from espnet_bisinger.errors import InputError
from espnet_bisinger.pronunciation.backbone import Backbone, Take, set_dropout
from espnet_bisinger.pronunciation.fitting import fit
from espnet_bisinger.pronunciation.notation import BREAK, CLOSE, FALL, MARKS, OPEN
from espnet_bisinger.pronunciation.sizes import Schedule
from espnet_bisinger.pronunciation.teachers import Teacher
from espnet_bisinger.pronunciation.tokens import has_tag, with_marks

ADAPTER = "adapter.safetensors"
RANK = 16
STARTS_AS = {OPEN: "「", CLOSE: "」", FALL: "」", BREAK: "「"}
"""Each mark's row starts as that of a character which the backbone passes over in silence."""


class Adapted:
    """A backbone that follows tags. Layers whose names match the pattern `layers` get LoRA."""

    def __init__(self, backbone: Backbone, layers: str) -> None:
        self._backbone = backbone
        rows = backbone.network.get_submodule(backbone.embedding)
        assert isinstance(rows, nn.Embedding)
        self._first_mark = rows.num_embeddings
        models = [backbone.tokenize(STARTS_AS[mark])[-1] for mark in MARKS]
        rows.weight = nn.Parameter(torch.cat([rows.weight, rows.weight[models]]).detach())
        rows.num_embeddings += len(MARKS)
        config = peft.LoraConfig(
            r=RANK,
            lora_alpha=2 * RANK,
            target_modules=layers,
            trainable_token_indices={
                backbone.embedding: list(range(self._first_mark, rows.num_embeddings))
            },
        )
        torch.manual_seed(0)
        try:
            self._peft = peft.get_peft_model(backbone.network, config).eval()  # type: ignore[arg-type]
        except (ValueError, re.error) as error:
            raise InputError(
                f"layers: {layers} must match the whole names of layers that LoRA can adapt"
            ) from error

    def say(self, text: str) -> Take:
        if has_tag(text):
            return self._backbone.say(self.tokenize(text))
        # Left on, the adapter would move sentences that nobody asked it to.
        with self._peft.disable_adapter():
            return self._backbone.say(self._backbone.tokenize(text))

    def learn(self, teachers: Sequence[Teacher], schedule: Schedule) -> None:
        def loss_of(batch: list[tuple[list[int], object]]) -> Tensor:
            return self._backbone.loss(*zip(*batch, strict=True))

        examples = [(self.tokenize(teacher.tagged), teacher.target) for teacher in teachers]
        set_dropout(self._peft, True)
        fit(self._peft, loss_of, examples, lambda example: len(example[0]), schedule)

    def save(self, folder: Path) -> None:
        weights = peft.get_peft_model_state_dict(self._peft, save_embedding_layers=False)
        save_file(weights, folder / ADAPTER)

    def load(self, folder: Path) -> None:
        peft.set_peft_model_state_dict(self._peft, load_file(folder / ADAPTER))

    def merge(self) -> None:
        """Fold the adapter into the backbone's network for good, to export it."""
        self._peft.merge_and_unload()

    def tokenize(self, text: str) -> list[int]:
        return with_marks(text, self._backbone.tokenize, self._first_mark)
