"""Stage 9 in torch, for a GPU."""

from pathlib import Path

from espnet_bisinger import Voice
from espnet_bisinger.recipe.command import run_stage
from espnet_bisinger.recipe.scoring import sing_lines
from espnet_bisinger.training.batched import LARGEST_BATCH, BatchedBiSinger


def sing(voice: Path, vocoder: str, device: str, out: Path, job: int, jobs: int) -> None:
    model = BatchedBiSinger(voice, Path(vocoder) if vocoder else None, device)
    sing_lines(Voice(model), out, job, jobs, at_once=LARGEST_BATCH)


if __name__ == "__main__":
    run_stage(sing)
