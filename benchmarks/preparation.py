"""Time and peak memory of preparing a corpus, and the same corpus ten times over.

    python benchmarks/preparation.py KIND:PATH --work DIR [--jobs N]

Each copy is a further singer, whose files are links to the originals.
"""

import argparse
import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path

from espnet_bisinger.corpus.item import Item
from espnet_bisinger.corpus.load import prepare_items
from espnet_bisinger.corpus.readers import read_items
from espnet_bisinger.corpus.speech import SPEECH_SETTINGS
from espnet_bisinger.parallel import usable_cores

MEGABYTE = 2**20 if sys.platform == "darwin" else 2**10


def copies(items: list[Item], count: int, folder: Path) -> Iterator[Item]:
    for copy in range(count):
        for number, item in enumerate(items):
            audio = folder / f"{copy}_{number}{item.audio.suffix}"
            audio.symlink_to(item.audio)
            name, singer = f"{copy}/{item.name}", f"{copy}{item.singer}"
            yield replace(item, name=name, audio=audio, singer=singer)


def measure(kind: str, path: Path, count: int, work: Path, jobs: int) -> str:
    with tempfile.TemporaryDirectory(dir=work) as name:
        items = list(copies(read_items(kind, path), count, Path(name)))
        started = time.perf_counter()
        corpus = prepare_items(items, path, Path(name), jobs, "proportional", "builtin")
        seconds = time.perf_counter() - started
    audio = sum(each.edges[-1] for each in corpus.utterances)
    audio += (
        sum(each.syllables[-1].edges[-1] for each in corpus.speech) / SPEECH_SETTINGS.frame_rate
    )
    own, worker = (
        resource.getrusage(who).ru_maxrss / MEGABYTE
        for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    return f"| {count} | {audio:.0f} | {seconds:.1f} | {own:.0f} | {worker:.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", metavar="KIND:PATH")
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--jobs", type=int, default=usable_cores())
    arguments = parser.parse_args()
    kind, path = arguments.corpus.split(":", 1)
    work = arguments.work.absolute()
    work.mkdir(parents=True, exist_ok=True)
    print("| Copies | Audio, s | Time, s | Main process, MB | Largest worker, MB |")
    print("|---|---|---|---|---|")
    for count in (1, 10):
        # A process of its own, as a peak of memory cannot be reset.
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            row = fresh.submit(measure, kind, Path(path).absolute(), count, work, arguments.jobs)
            print(row.result(), flush=True)


if __name__ == "__main__":
    main()
