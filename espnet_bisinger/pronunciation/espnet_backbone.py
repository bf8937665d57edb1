"""A model that ESPnet's runner has trained on `Speech`, and the renderer, as one `Backbone`."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from espnet_bisinger.pronunciation.backbone import Take, set_dropout
from espnet_bisinger.pronunciation.fitting import padded
from espnet_bisinger.pronunciation.renderer import Renderer
from espnet_bisinger.pronunciation.speech import Speech
from espnet_bisinger.pronunciation.task import BackboneTask
from espnet_bisinger.pronunciation.tokens import Tokenizer
from espnet_bisinger.training.weights import load_model


class EspnetBackbone:
    def __init__(
        self, network: nn.Module, tokenizer: Callable[[str], list[int]], renderer: Renderer
    ) -> None:
        self.network = network.eval()
        self.embedding = next(
            name for name, module in network.named_modules() if isinstance(module, nn.Embedding)
        )
        self._tokenizer, self._renderer = tokenizer, renderer

    @classmethod
    def load(cls, folder: Path, renderer: Renderer) -> "EspnetBackbone":
        model, args = load_model(folder / "config.yaml", folder / "latest.pth", BackboneTask)
        return cls(model.tts, Tokenizer(Path(args.bpemodel)), renderer)

    def tokenize(self, text: str) -> list[int]:
        return self._tokenizer(text)

    def say(self, tokens: Sequence[int], redraw: int = 0) -> Take:
        """These models do not sample, so a redraw is made with dropout on."""
        set_dropout(self.network, redraw > 0)
        with torch.no_grad(), torch.random.fork_rng([]):
            torch.default_generator.manual_seed(redraw)
            rows = self.network.inference(torch.tensor(tokens))["feat_gen"]  # type: ignore[operator]
        speech = Speech.from_rows(rows.numpy())
        return Take(self._renderer(speech), speech.rows())

    def loss(self, tokens: Sequence[Sequence[int]], targets: Sequence[np.ndarray]) -> Tensor:
        text, feats = padded([np.array(each) for each in tokens], 1), padded(targets, 1)
        return self.network(*text, *feats)[0].mean()
