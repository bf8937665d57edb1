"""What every ESPnet task here needs so that a kill, a full disk or a NaN spoils nothing."""

import argparse
import io
import math
import os
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

import torch
from espnet2.tasks.abs_task import AbsTask, IteratorOptions
from espnet2.train.distributed_utils import DistributedOption
from espnet2.train.reporter import Reporter

from espnet_bisinger.errors import InputError
from espnet_bisinger.files import whole_file, writing
from espnet_bisinger.training.weights import UNREADABLE

_save = torch.save


class SafeTask(AbsTask):
    """Name it first, as in `class Task(SafeTask, SVSTask)`. It suits any of ESPnet's trainers."""

    @classmethod
    def main_worker(cls, args: argparse.Namespace) -> None:
        # ESPnet's loop has no hooks, and copying it would mean leaving the toolkit's runner.
        resume = partial(_resume, cls.trainer.resume, args.best_model_criterion)
        epoch = partial(_train_one_epoch, cls.trainer.train_one_epoch)
        try:
            _complete(args, cls.num_optimizers)
            with (
                patch.object(torch, "save", _save_whole),
                patch.multiple(cls.trainer, resume=resume, train_one_epoch=epoch),
            ):
                super().main_worker(args)
        except (InputError, OSError) as error:
            sys.exit(f"error: {error}")

    @classmethod
    def build_iter_options(
        cls, args: argparse.Namespace, distributed_option: DistributedOption, mode: str
    ) -> IteratorOptions:
        options = super().build_iter_options(args, distributed_option, mode)
        if mode == "valid" and options.distributed:
            # ESPnet cannot share out fewer utterances than processes, so then each takes them all.
            utterances = Path(options.shape_files[0]).read_bytes().splitlines()
            options.distributed = len(utterances) >= distributed_option.dist_world_size
        return options


def _complete(args: argparse.Namespace, optimizers: int) -> None:
    if args.grad_clip <= 0:  # With no clipping, the GAN trainer would not look for NaN.
        args.grad_clip = math.inf
    for name in ("scheduler", *(f"scheduler{number}" for number in range(2, optimizers + 1))):
        if getattr(args, name) == "onecyclelr" and args.num_iters_per_epoch:
            # So that --max_epoch alone sets the schedule.
            steps = args.max_epoch * (args.num_iters_per_epoch // args.accum_grad)
            setattr(args, f"{name}_conf", {"total_steps": steps} | getattr(args, f"{name}_conf"))


def _save_whole(state: Any, path: Path) -> None:
    _save(state, buffer := io.BytesIO())  # Torch's own writer does not say that a disk is full.
    with writing(path), whole_file(Path(path)) as draft, draft.open("wb") as file:
        file.write(buffer.getbuffer())
        file.flush()
        os.fsync(file.fileno())


def _resume(resume: Callable[..., None], criteria: list, checkpoint: Path, **parts: Any) -> None:
    remedy = "remove it to start anew"
    try:
        torch.load(checkpoint, "cpu", weights_only=True, mmap=True)
    except UNREADABLE as error:
        raise InputError(f"{checkpoint}: cut short or not a checkpoint; {remedy}") from error
    try:
        resume(checkpoint, **parts)
    except (RuntimeError, ValueError, LookupError, TypeError) as error:
        raise InputError(f"{checkpoint}: a checkpoint of another model; {remedy}") from error
    if not torch.distributed.is_initialized() or torch.distributed.get_rank() == 0:
        _finish_epoch(checkpoint.parent, parts["model"], parts["reporter"], criteria)


def _finish_epoch(folder: Path, model: torch.nn.Module, reporter: Reporter, criteria: list) -> None:
    """ESPnet writes these after the checkpoint, so a kill between would leave older weights."""
    torch.save(model.state_dict(), folder / f"{reporter.get_epoch()}epoch.pth")
    links = {"latest": reporter.get_epoch()} | {
        f"{phase}.{key}.best": reporter.get_best_epoch(phase, key, mode)
        for phase, key, mode in criteria
        if reporter.has(phase, key)
    }
    for name, epoch in links.items():
        with whole_file(folder / f"{name}.pth") as draft:
            draft.symlink_to(f"{epoch}epoch.pth")


def _train_one_epoch(train: Callable[..., bool], model: torch.nn.Module, **parts: Any) -> bool:
    """ESPnet skips a non-finite step, but ends an epoch of nothing else as a success."""
    all_skipped = train(model=model, **parts)
    # Batch normalisation takes in a NaN even from a skipped step.
    if all_skipped or not all(each.isfinite().all() for each in model.state_dict().values()):
        raise InputError(
            f"{parts['options'].output_dir}: the loss is not finite, so this epoch was not saved; "
            "check the data, or lower the learning rate"
        )
    return False
