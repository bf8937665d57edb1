"""Use every core."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import TypeVar

from threadpoolctl import threadpool_limits
from tqdm import tqdm

Item = TypeVar("Item")
Result = TypeVar("Result")


def usable_cores() -> int:
    """A cluster job may be given only some of its machine's cores."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def parallel_map(
    function: Callable[[Item], Result], items: Sequence[Item], jobs: int, label: str
) -> Iterator[Result]:
    """Yield results in order, with a progress bar, from `jobs` processes of one thread each."""
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), initializer=_use_one_thread)
    try:
        yield from tqdm(pool.map(function, items), label, len(items), mininterval=2)
    finally:
        pool.shutdown(cancel_futures=True)


def _use_one_thread() -> None:
    import numpy  # noqa: F401  The limit reaches only libraries that are already loaded.

    threadpool_limits(1)
