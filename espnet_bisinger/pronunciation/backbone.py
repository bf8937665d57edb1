"""All that the method needs of a backbone. Bring your own by giving it these five members."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from torch import Tensor, nn


@dataclass(frozen=True)
class Take:
    """`samples` are at `speech.AUDIO.rate`.

    `target` is the same utterance as the backbone's loss wants it: speech tokens, frames, latents.
    """

    samples: np.ndarray
    target: Any


class Backbone(Protocol):
    network: nn.Module
    """The adapter is put into this, in place."""
    embedding: str
    """The name, within `network`, of the text tokens' `nn.Embedding`."""

    def tokenize(self, text: str) -> list[int]:
        """Raw text, or a stretch of it, so with no start or end token."""

    def say(self, tokens: Sequence[int], redraw: int = 0) -> Take:
        """Each `redraw` above 0 is another random attempt."""

    def loss(self, tokens: Sequence[Sequence[int]], targets: Sequence[Any]) -> Tensor:
        """The backbone's own training loss, on a batch."""


def set_dropout(network: nn.Module, on: bool) -> None:
    """Unlike `train`, this leaves the statistics of batch normalisation frozen."""
    for module in network.modules():
        if isinstance(module, nn.Dropout):
            module.train(on)
