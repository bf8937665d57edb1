"""Sing with a packed voice's weights in torch, many phrases at once, as a GPU needs.

Only the networks are replaced. Timing, pitch, windows and noise are the packed voice's own.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import cache, partial
from pathlib import Path
from queue import SimpleQueue
from threading import Lock

import numpy as np
import torch
from torch import Tensor

from espnet_bisinger.models.bisinger import BiSinger
from espnet_bisinger.training.vocoder_export import load_generator
from espnet_bisinger.training.warm_start import voice_weights
from espnet_bisinger.voice.acoustic import AcousticModel
from espnet_bisinger.voice.render import PackedBiSinger
from espnet_bisinger.voice.sampler import Sampler
from espnet_bisinger.voice.vocoder import TrainedVocoder

LARGEST_BATCH = 32
Arrays = Sequence[np.ndarray]


class Batcher:
    """Called like a `Network`, from many threads. Calls that wait for the device run together.

    `run` takes a mask and the padded inputs. Each output is a whole multiple as long as the first
    input.
    """

    def __init__(self, run: Callable[..., Sequence[Tensor]], device: str) -> None:
        self._run, self._device, self._busy = run, device, Lock()
        self._waiting: SimpleQueue[tuple[Arrays, Future]] = SimpleQueue()

    def __call__(self, *inputs: np.ndarray) -> list[np.ndarray]:
        own: Future[list[np.ndarray]] = Future()
        self._waiting.put((inputs, own))
        with self._busy:
            while not own.done():
                count = min(self._waiting.qsize(), LARGEST_BATCH)
                calls, futures = zip(*(self._waiting.get() for _ in range(count)), strict=True)
                try:
                    for future, outputs in zip(futures, self.together(calls), strict=True):
                        future.set_result(outputs)
                except Exception as error:  # Each caller is waiting for its share of this.
                    for future in futures:
                        future.set_exception(error)
        return own.result()

    @torch.inference_mode()
    def together(self, calls: Sequence[Arrays]) -> list[list[np.ndarray]]:
        lengths = np.array([len(inputs[0]) for inputs in calls])
        longest = lengths.max()
        mask = (np.arange(longest) < lengths[:, None])[..., None]
        padded = (mask, *map(_stack, zip(*calls, strict=True)))
        outputs = self._run(*(torch.from_numpy(each).to(self._device) for each in padded))
        arrays = [each.cpu().numpy() for each in outputs]
        return [
            [each[row, : length * (each.shape[1] // longest)] for each in arrays]
            for row, length in enumerate(lengths)
        ]


def _stack(arrays: Arrays) -> np.ndarray:
    """Repeat each one's last step, as a pitch of zero has no logarithm."""
    steps = np.arange(max(map(len, arrays)))
    return np.stack([each.take(steps, axis=0, mode="clip") for each in arrays])


class BatchedAcousticModel(AcousticModel):
    def __init__(self, folder: Path, device: str) -> None:
        super().__init__(folder)
        manifest, weights = self.manifest, voice_weights(folder)
        model = BiSinger(len(manifest.tokens), manifest.audio.width, **manifest.svs_conf)
        model.load_state_dict({name: weights[name] for name in model.state_dict()})
        self._model = model.to(device).eval()
        self._encoder = Batcher(lambda mask, *streams: model.encoder(*streams, mask), device)
        self._batcher = cache(lambda sampler: Batcher(partial(self._features, sampler), device))

    def _sample(self, sampler: Sampler, *streams: np.ndarray) -> np.ndarray:
        return self._batcher(sampler)(*streams)[0]

    def _features(
        self,
        sampler: Sampler,
        mask: Tensor,
        hidden: Tensor,
        places: Tensor,
        hertz: Tensor,
        noise: Tensor,
    ) -> list[Tensor]:
        aux, condition = self._model.decoder(hidden, places, hertz, mask)
        return [self._model.sample(sampler, aux, condition, noise, mask)]


class BatchedBiSinger(PackedBiSinger):
    """`vocoder` is the folder that stage 7 left. Any but one trained there stays on the CPU."""

    def __init__(self, folder: Path, vocoder: Path | None, device: str) -> None:
        super().__init__(folder, BatchedAcousticModel(folder, device))
        generator = load_generator(vocoder) if vocoder else None
        if generator is not None and isinstance(self.vocoder, TrainedVocoder):
            generator.to(device)
            self.vocoder.network = Batcher(lambda _, *inputs: [generator(*inputs)], device)
