"""Stage 7's steps other than training. Imports are local, as torch alone takes seconds."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.files import whole_folder
from espnet_bisinger.recipe.command import run_stage
from espnet_bisinger.recipe.config import read_config
from espnet_bisinger.voice.sampler import Sampler
from espnet_bisinger.voice.vocoder import VOCODER, load_vocoder


def audio(config: Path) -> None:
    print(json.dumps(asdict(_audio(config))))


def check(source: Path, config: Path) -> None:
    """Refuse a vocoder that cannot sing the features of the model in `config`."""
    if source.is_dir():
        load_vocoder(source, _audio(config))
    else:
        from espnet_bisinger.training.vocoder_export import import_generator

        import_generator(source, _audio(config))


def adopt(source: Path, config: Path, out: Path) -> None:
    with whole_folder(out) as draft:
        if source.is_dir():
            shutil.copyfile(source / VOCODER, draft / VOCODER)
        else:
            from espnet_bisinger.training.vocoder_export import export_vocoder, import_generator

            export_vocoder(import_generator(source, _audio(config)), _audio(config), draft)


def predict(exp: Path, weights: Path, decode: Path, raw: Path, out: Path, ngpu: int) -> None:
    from espnet_bisinger.corpus.prepare import SETS
    from espnet_bisinger.training.predicted import write_predicted
    from espnet_bisinger.training.task import BiSingerTask
    from espnet_bisinger.training.weights import load_model

    model, args = load_model(exp / "config.yaml", weights, BiSingerTask)
    model.to("cuda" if ngpu else "cpu")
    for name in SETS:
        write_predicted(model, args, read_config(decode, Sampler), raw / name, out / name)


def export(folder: Path) -> None:
    from espnet_bisinger.training.vocoder_export import export_vocoder, load_generator

    generator = load_generator(folder)
    assert generator is not None
    export_vocoder(generator, _audio(folder / "config.yaml"), folder)


def _audio(config: Path) -> AudioSettings:
    return read_config(config, AudioSettings, "audio")


if __name__ == "__main__":
    run_stage(audio, check, adopt, predict, export)
