"""Training and singing speed of the paper's model and vocoder on a GPU, beside ESPnet's xiaoice.

    python benchmarks/gpu.py [--recipe DIR] [--ngpu 1] [--steps 200] [options of run.sh]

Each network trains for two epochs on the same dump, and the second is measured.
"""

import argparse
import re
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

import soundfile
import yaml

from espnet_bisinger.corpus.tables import read_table
from espnet_bisinger.markup import markdown_table

EXP, DUMP = "exp/gpu_check", "dump_gpu_check"
PAPER = ["--train_config", "conf/tuning/train_paper.yaml", "--stop_stage", "9"]
PAPER += ["--vocoder", "hifigan", "--vocoder_config", "conf/tuning/vocoder_v1.yaml"]
XIAOICE = ["--train_config", "conf/tuning/train_xiaoice_full.yaml", "--stop_stage", "6"]
HEADER = ("Work", "Steps a second", "Audio seconds a second", "Waiting for data", "GPU busy")


class Utilisation:
    def __init__(self, ngpu: int) -> None:
        self.samples: list[int] = []
        if ngpu:
            threading.Thread(target=self._watch, args=[ngpu], daemon=True).start()

    def _watch(self, ngpu: int) -> None:
        query = ["nvidia-smi", "--query-gpu=utilization.gpu", "--format=csv,noheader,nounits"]
        while True:  # The busiest are taken to be ours, so leave the machine's others idle.
            self.samples += sorted(map(int, subprocess.check_output(query).split()))[-ngpu:]
            time.sleep(0.2)

    def take(self) -> str:
        samples, self.samples = self.samples, []
        return f"{mean(samples):.0f}%" if samples else "-"


def measure(recipe: Path, tag: str, options: list[str], gpu: Utilisation) -> Iterator[list[str]]:
    folders = ["--expdir", EXP, "--dumpdir", DUMP, "--tag", tag]
    command = [recipe.absolute() / "run.sh", *folders, *options]
    run = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    stage, started, batches, config = "", 0.0, 0, {}
    for line in run.stdout or ():
        sys.stderr.write(line)
        if line.startswith("Stage "):
            stage, started = line.strip(), time.perf_counter()
            gpu.take()
        elif found := re.search(r"Saving the configuration in (.*)", line):
            config_file = recipe / found[1]
        elif found := re.search(r"\[train\] mini-batch sizes summary: N-batch=(\d+)", line):
            batches, config = int(found[1]), yaml.safe_load(config_file.read_bytes())
        elif "2/2epoch started" in line:
            gpu.take()
        elif "2epoch results" in line and "fine-tuning" not in stage:
            waiting, step = (
                float(re.findall(rf" {name}=([^,]+)", line)[0])
                for name in ("iter_time", "train_time")
            )
            name = "HiFi-GAN V1" if "Vocoder" in stage else tag
            audio = batch_seconds(recipe, config, batches)
            figures = f"{1 / step:.3g}", f"{audio / step:.3g}", f"{waiting / step:.0%}"
            yield [f"Training {name}", *figures, gpu.take()]
        elif line.startswith("Finished") and stage.startswith("Stage 9"):
            sung = (recipe / EXP / tag / "sung").glob("*.wav")
            speed = sum(soundfile.info(path).duration for path in sung) / (
                time.perf_counter() - started
            )
            yield ["Singing, start-up included", "-", f"{speed:.3g}", "-", gpu.take()]
    if run.wait():
        sys.exit(run.returncode)


def batch_seconds(recipe: Path, config: dict, batches: int) -> float:
    if "segment_frames" in config:
        frames = config["batch_size"] * config["segment_frames"]
        return frames * config["audio"]["hop"] / config["audio"]["rate"]
    labels = read_table(recipe / DUMP / "raw/tr_no_dev/label").values()
    return sum(float(label.split()[-2]) for label in labels) / batches


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--recipe", type=Path, default=Path(__file__).parents[1] / "egs/bisinger")
    parser.add_argument("--ngpu", type=int, default=1)
    parser.add_argument("--steps", type=int, default=200, help="in an epoch")
    parser.add_argument("--frames", type=int, default=16_000, help="in both models' batches")
    given, options = parser.parse_known_args()
    if given.ngpu and not shutil.which("nvidia-smi"):
        parser.error("there is no nvidia-smi; to try this on a CPU, give --ngpu 0 --smoke true")
    epochs = f"--max_epoch 2 --num_iters_per_epoch {given.steps}"
    options += ["--ngpu", str(given.ngpu), "--dev_lines", "0", "--vocoder_args", epochs]
    options += ["--train_args", f"{epochs} --batch_bins {given.frames}"]
    shutil.rmtree(given.recipe / EXP, ignore_errors=True)  # Finished stages would be skipped.
    gpu, runs = Utilisation(given.ngpu), {"BiSinger": PAPER, "xiaoice": XIAOICE}
    rows = [row for tag in runs for row in measure(given.recipe, tag, runs[tag] + options, gpu)]
    print(markdown_table(HEADER, rows))


if __name__ == "__main__":
    main()
