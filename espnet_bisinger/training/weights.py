"""Load what a training left. A checkpoint is read as tensors only, so it runs no code."""

import argparse
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import torch
import yaml

from espnet_bisinger.errors import InputError

if TYPE_CHECKING:  # ESPnet's tasks take seconds to import, and a vocoder's export needs none.
    from espnet2.tasks.abs_task import AbsTask

UNREADABLE = (RuntimeError, pickle.UnpicklingError, EOFError, OSError, LookupError, ValueError)
"""What `torch.load` raises for a file that is cut short or is something else."""


def load_model(
    config: Path, weights: Path, task: "type[AbsTask]"
) -> tuple[Any, argparse.Namespace]:
    """Unlike ESPnet's loader, this one refuses weights that do not match."""
    args = argparse.Namespace(**yaml.safe_load(config.read_bytes()))
    model = task.build_model(args)
    load_weights(model, weights)
    return model.eval(), args


def load_weights(
    network: torch.nn.Module, path: Path, choose: Callable[[Any], Any] = lambda stored: stored
) -> None:
    """`choose` finds the network's own weights in a file that holds more."""
    if not path.is_file():
        raise InputError(f"{path}: no such checkpoint")
    try:
        network.load_state_dict(choose(torch.load(path, "cpu", weights_only=True)))
    except (*UNREADABLE, TypeError, AttributeError) as error:
        raise InputError(f"{path}: damaged, or not the model that its config describes") from error
