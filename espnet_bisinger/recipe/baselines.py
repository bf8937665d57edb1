"""The stages that are the baselines' own. Imports are local, as ESPnet's take seconds."""

from pathlib import Path

from espnet_bisinger.baselines import task_module
from espnet_bisinger.recipe.command import run_stage
from espnet_bisinger.recipe.config import read_config


def task(config: Path) -> None:
    """Print the module that trains the config's model."""
    print(read_config(config, task_module))


def sing(
    exp: Path,
    weights: Path,
    singers: Path,
    source: Path,
    vocoder: str,
    out: Path,
    job: int,
    jobs: int,
) -> None:
    from espnet_bisinger.baselines.singer import TrainedBaseline
    from espnet_bisinger.recipe.scoring import sing_lines
    from espnet_bisinger.training.dump import read_singers, trained_phones
    from espnet_bisinger.voice.voice import Voice

    model = TrainedBaseline(
        exp / "config.yaml",
        weights,
        read_singers(singers),
        trained_phones(source),
        Path(vocoder) if vocoder else None,
    )
    sing_lines(Voice(model), out, job, jobs)


if __name__ == "__main__":
    run_stage(task, sing)
