"""One training loop for the three small networks that are not the backbone."""

import random
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
import torch
from torch import Tensor, nn
from tqdm import trange

from espnet_bisinger.pronunciation.sizes import Schedule

Example = TypeVar("Example")
SHAPE_STEP = 16
"""Lengths are rounded up to this, as the CPU's kernels are prepared once for each shape."""
BATCHES_SORTED_TOGETHER = 8


def fit(
    network: nn.Module,
    loss_of: Callable[[list[Example]], Tensor],
    examples: Sequence[Example],
    length_of: Callable[[Example], int],
    schedule: Schedule,
) -> None:
    """Train the weights that require gradients."""
    rng = random.Random(0)
    weights = [weight for weight in network.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    waiting: list[list[Example]] = []
    for step in (progress := trange(schedule.steps, desc="Training", mininterval=10)):
        if not waiting:
            drawn = rng.choices(examples, k=schedule.batch * BATCHES_SORTED_TOGETHER)
            drawn.sort(key=length_of)
            waiting = [
                drawn[at : at + schedule.batch] for at in range(0, len(drawn), schedule.batch)
            ]
            rng.shuffle(waiting)
        share = (step + 0.5) / schedule.steps
        optimizer.param_groups[0]["lr"] = schedule.rate * min(share * 20, 1 - share)
        loss = loss_of(waiting.pop())
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(weights, 1.0, error_if_nonfinite=True)
        optimizer.step()
        progress.set_postfix(loss=f"{loss.item():.3f}", refresh=False)
    network.eval()


def padded(arrays: Sequence[np.ndarray], step: int = SHAPE_STEP) -> tuple[Tensor, Tensor]:
    """A batch, filled out with zeros, and its lengths."""
    lengths = [len(array) for array in arrays]
    batch = np.zeros(
        (len(arrays), -(-max(lengths) // step) * step, *arrays[0].shape[1:]), arrays[0].dtype
    )
    for row, array in zip(batch, arrays, strict=True):
        row[: len(array)] = array
    return torch.from_numpy(batch), torch.tensor(lengths)
