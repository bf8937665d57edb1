"""Train for a time instead of a number of steps, so that models can be compared at equal cost."""

import argparse
import math
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

from espnet2.tasks.abs_task import AbsTask
from torch.optim.lr_scheduler import OneCycleLR

from espnet_bisinger.files import whole_file

MOST_SECONDS = 10 * 24 * 3600
MOST_STEPS_A_SECOND = 500


class TimedTask(AbsTask):
    """Name it first, as in `class Task(TimedTask, SafeTask, SVSTask)`."""

    @classmethod
    def get_parser(cls) -> argparse.ArgumentParser:
        parser = super().get_parser()
        parser.add_argument(
            "--train_seconds",
            type=float,
            help="share this time equally among the epochs, in place of num_iters_per_epoch: "
            "CPU seconds, or with a GPU seconds by the clock",
        )
        return parser

    @classmethod
    def main_worker(cls, args: argparse.Namespace) -> None:
        if args.train_seconds is None or args.collect_stats:
            return super().main_worker(args)
        if not 0 < args.train_seconds <= MOST_SECONDS:
            sys.exit(f"error: --train_seconds is above 0 and at most {MOST_SECONDS:,}")
        if (args.dist_world_size or 1) > 1 or args.dist_launcher:
            sys.exit("error: --train_seconds is for one process, as each would keep its own time")
        seconds = args.train_seconds / args.max_epoch
        args.num_iters_per_epoch = math.ceil(seconds * MOST_STEPS_A_SECOND)
        clock = time.perf_counter if args.ngpu else time.process_time
        timed = partial(_train_one_epoch, cls.trainer.train_one_epoch, seconds, clock)
        with patch.object(cls.trainer, "train_one_epoch", timed):
            return super().main_worker(args)


def _train_one_epoch(
    train: Callable[..., bool], seconds: float, clock: Callable[[], float], **parts: Any
) -> bool:
    epoch, options = parts["reporter"].get_epoch(), parts["options"]

    def until_time_is_up(batches: Iterable) -> Iterator:
        started = clock()
        for batch in batches:
            yield batch
            if (share := (clock() - started) / seconds) >= 1:
                return
            _move_schedules(parts["schedulers"], (epoch - 1 + share) / options.max_epoch)

    all_skipped = train(**parts | {"iterator": until_time_is_up(parts["iterator"])})
    with whole_file(Path(options.output_dir, "training_seconds")) as draft:
        draft.write_text(f"{epoch * seconds:g}\n")
    return all_skipped


def _move_schedules(schedulers: Sequence[object], progress: float) -> None:
    """One cycle spans the whole time. Other schedules have no end, and go on counting steps."""
    for scheduler in schedulers:
        if isinstance(scheduler, OneCycleLR):
            scheduler.last_epoch = int(progress * (scheduler.total_steps - 1)) - 1
            scheduler.step()
