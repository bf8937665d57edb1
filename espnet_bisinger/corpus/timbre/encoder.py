"""What is being sung, frame by frame, as a pretrained speech encoder hears it."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Protocol

import numpy as np

RATE = 16_000
FRAME_RATE = 50
WINDOW = 20 * RATE
"""Samples heard at a time. Whisper has positions for 30 s."""
LAYERS = 2
"""Deeper layers matched frames worse, both for the words and for the likeness."""


class Encoder(Protocol):
    @property
    def name(self) -> str: ...

    def __call__(self, samples: np.ndarray) -> np.ndarray:
        """From samples at `RATE` to (frames, width) at `FRAME_RATE`."""


@dataclass(frozen=True)
class WhisperEncoder:
    """Whisper knows Mandarin as well as English. `name` is on Hugging Face, or is a folder."""

    name: str = "openai/whisper-base"

    def __call__(self, samples: np.ndarray) -> np.ndarray:
        hop = RATE // FRAME_RATE
        hops = np.pad(samples, (0, -len(samples) % hop)).reshape(-1, hop)
        windows = np.array_split(hops, -(-len(samples) // WINDOW))
        return np.concatenate([self._encode(window.ravel()) for window in windows])

    def _encode(self, samples: np.ndarray) -> np.ndarray:
        """The encoder's own `forward` insists on 30 s, which for a phrase is mostly padding."""
        from torch.nn import functional

        extractor, encoder = _load(self.name)
        mel = extractor(samples, sampling_rate=RATE, padding="longest", return_tensors="pt")
        hidden = mel.input_features
        for convolution in (encoder.conv1, encoder.conv2):
            hidden = functional.gelu(convolution(hidden))
        hidden = hidden.mT + encoder.embed_positions.weight[: hidden.shape[-1]]
        for layer in encoder.layers[:LAYERS]:
            hidden = layer(hidden, None)
        return functional.layer_norm(hidden[0], hidden.shape[-1:]).numpy()


@cache
def _load(name: str) -> tuple[Any, Any]:
    """These imports take seconds, which a worker that finds its features stored is spared."""
    import torch
    import transformers

    torch.set_num_threads(1)  # There is a worker for each core.
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    model = transformers.WhisperModel.from_pretrained(
        name, dtype=torch.float32, use_safetensors=True
    )
    extractor = transformers.WhisperFeatureExtractor.from_pretrained(name)
    return extractor, model.encoder.requires_grad_(False)
