"""Kill a smoke run again and again, fill its disk, and compare its end with an unbroken run's.

    python benchmarks/faults.py WORK [--small-disk DIR] [--kills 20] [options of run.sh]

A moment is drawn from those at which a stage changes its files, as most others fall in imports.
DIR is an empty file system for the broken run: mount -t tmpfs -o size=500m tmpfs DIR
"""

import argparse
import os
import random
import re
import shutil
import signal
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
import soundfile

from espnet_bisinger.recipe.layout import lay_out

SMOKE = ["--smoke", "true", "--tag", "run", "--nj", "1", "--whisper", "openai/whisper-tiny"]
SMOKE += ["--train_args", "--max_epoch 3 --num_iters_per_epoch 2"]
FULL_IN_STAGES = ("1", "2", "6")
MOST_BYTES_TO_FILL = 2**31
POLL_SECONDS = 0.1


class Run:
    def __init__(self, recipe: Path, options: list[str], log: Path) -> None:
        self.recipe, self.log = recipe, log
        with log.open("w") as output:
            self.process = subprocess.Popen(
                [recipe / "run.sh", *SMOKE, *options],
                env=os.environ | {"CACHE": "downloads/cache"},
                stdout=output,
                stderr=output,
                start_new_session=True,
            )

    def changes(self) -> Iterator[str]:
        """The stage's title, each time that its files are seen to have changed."""
        seen = self._sizes()
        while self.process.poll() is None:
            time.sleep(POLL_SECONDS)
            if seen != (seen := self._sizes()):
                yield from re.findall(r"^Stage (.*)(?<!done)$", self.output(), re.MULTILINE)[-1:]

    def output(self) -> str:
        return self.log.read_text(errors="replace")

    def finish(self) -> None:
        if self.process.wait():
            sys.exit(f"The run failed by itself: see {self.log}")

    def _sizes(self) -> dict[str, int]:
        sizes = {}
        for top in ("data*", "dump*", "exp", "downloads"):
            for path in self.recipe.glob(top):
                for folder, _, names in os.walk(path):
                    for name in (name for name in names if not name.endswith(".log")):
                        with suppress(FileNotFoundError):
                            sizes[f"{folder}/{name}"] = os.lstat(f"{folder}/{name}").st_size
        return sizes


def data_files(recipe: Path) -> dict[Path, bytes]:
    """All but logs, and the record of when files were written."""
    return {
        path.relative_to(recipe): path.read_bytes()
        for top in ("data*", "dump*")
        for path in recipe.glob(f"{top}/**/*")
        if path.is_file() and path.suffix != ".log" and path.name != ".files.json"
    }


def break_run(run: Run, stages: list[str], stage: str, moment: int, fault: str) -> str:
    for reached in run.changes():
        moment -= reached == stage
        if moment <= 0 or stages.index(reached) > stages.index(stage):
            break
    else:
        run.finish()
        return "too late: the run had ended"
    if fault == "kill":
        os.killpg(run.process.pid, signal.SIGKILL)
        run.process.wait()
        return f"killed in stage {reached}"
    with (run.recipe / "filler").open("wb", buffering=0) as filler, suppress(OSError):
        while True:
            filler.write(bytes(2**20))
    status = run.process.wait()
    (run.recipe / "filler").unlink()
    said = [line for line in run.output().splitlines() if "error" in line.lower()]
    return f"disk full in stage {reached}: status {status}, {said[:1]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("work", type=Path)
    parser.add_argument("--small-disk", type=Path)
    parser.add_argument("--kills", type=int, default=20)
    given, options = parser.parse_known_args()
    if given.small_disk and shutil.disk_usage(given.small_disk).total > MOST_BYTES_TO_FILL:
        parser.error("--small-disk is filled up, so it must be a file system of 2 GB at most")
    work, rng = given.work.absolute(), random.Random(0)
    whole, broken = work / "unbroken", (given.small_disk or work).absolute() / "broken"
    for recipe in (whole, broken):
        lay_out(recipe)

    run = Run(whole, options, work / "unbroken.log")
    moments = Counter(run.changes())
    run.finish()
    shutil.copytree(whole / "downloads/cache/speech", broken / "downloads/cache/speech")
    stages = re.findall(r"^Stage (.*)$", run.output(), re.MULTILINE)
    targets = rng.sample(list(moments), min(given.kills, len(moments)))
    targets += rng.choices(list(moments), list(moments.values()), k=given.kills - len(targets))
    faults = [(stage, "kill") for stage in targets]
    if given.small_disk:
        faults += [(stage, "fill") for stage in moments if stage.split(":")[0] in FULL_IN_STAGES]
    # A stage's last change is its stamp, after which there is nothing left to break.
    plan = [(s, rng.randint(1, max(moments[s] - 1, 1)), fault) for s, fault in faults]
    for number, step in enumerate(sorted(plan, key=lambda s: (stages.index(s[0]), s[1]))):
        run = Run(broken, options, work / f"fault{number}.log")
        print(break_run(run, stages, *step), flush=True)
    Run(broken, options, work / "last.log").finish()

    wanted, found = data_files(whole), data_files(broken)
    differing = sorted(str(path) for path in wanted | found if wanted.get(path) != found.get(path))
    print(f"{len(differing)} of {len(wanted)} data files differ", *differing)
    sung = [path.relative_to(whole) for path in whole.glob("exp/run/sung/*.wav")]
    apart = (soundfile.read(whole / path)[0] - soundfile.read(broken / path)[0] for path in sung)
    print(f"{len(sung)} sung lines differ by at most {max(np.abs(each).max() for each in apart):g}")
    sys.exit(bool(differing))


if __name__ == "__main__":
    main()
