"""One function for each stage that ESPnet does not do itself. Run as `STAGE --name value ...`.

Imports are local, as each stage needs few of them and torch alone takes seconds.
"""

import argparse
import inspect
import json
import logging
import os
import shutil
import sys
from pathlib import Path
from typing import Any, cast

from espnet_bisinger import InputError, Sampler, Voice, read_score
from espnet_bisinger.audio.files import write_audio
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.files import whole_file, whole_folder
from espnet_bisinger.models.shape import Shape
from espnet_bisinger.recipe.config import read_config
from espnet_bisinger.score import SUFFIXES
from espnet_bisinger.voice.card import CARD, write_card

logger = logging.getLogger("espnet_bisinger")


def data(
    config: Path,
    corpus: list,
    system: str,
    init_voice: str,
    aligner: str,
    converter: str,
    cache: Path,
    voices: Path,
    out: Path,
    smoke: bool,
    jobs: int,
) -> None:
    from espnet_bisinger.corpus.assemble import Assembler, DataConfig
    from espnet_bisinger.corpus.prepare import write_sets
    from espnet_bisinger.corpus.report import write_report
    from espnet_bisinger.corpus.systems import SYSTEMS
    from espnet_bisinger.recipe.conversion import conversion

    folder, sizes = out / "audio", read_config(config, DataConfig)
    shutil.rmtree(folder, ignore_errors=True)
    assembler = Assembler(sizes, cache.absolute(), voices, folder, cast(Any, aligner), smoke, jobs)
    sources = [(kind, Path(path).absolute()) for kind, path in (c.split(":", 1) for c in corpus)]
    if system:
        convert = conversion(converter, cache / "converted", jobs)
        utterances = assembler.system(SYSTEMS[system].mix, sources, convert)
    else:
        utterances = assembler.corpora(sources) if sources else assembler.demo()
    write_sets(utterances, out, assembler.rehearsal(Path(init_voice)) if init_voice else ())
    write_report(utterances, assembler.left_out, out / "REPORT.md", assembler.notices)
    write_card(assembler.origins, Path(init_voice) if init_voice else None, out / CARD)
    logger.info("%d items were left out; see %s", len(assembler.left_out), out / "REPORT.md")


def system(name: str) -> None:
    """Print whether the model is the paper's Model 2, then what the data depends on."""
    from espnet_bisinger.corpus.systems import SYSTEMS

    if name not in SYSTEMS:
        raise InputError("--system is 1 to 5, --ablation is 1 to 6, and a run takes only one")
    print(SYSTEMS[name].language_style, SYSTEMS[name].mix)


def audio(config: Path) -> None:
    """Print what features depend on, so that other edits to the config do not redo them."""
    read_config(config, Shape, "svs_conf")  # A misspelt key should not wait for stage 5.
    print(read_config(config, AudioSettings, "audio"))


def features(config: Path, data: Path, out: Path, jobs: int) -> None:
    from espnet_bisinger.corpus.prepare import DEV_SET, TRAIN_SET
    from espnet_bisinger.training.dump import describe_singers, dump_features, write_singers

    settings = read_config(config, AudioSettings, "audio")
    singers = describe_singers(data / TRAIN_SET)
    for name in (TRAIN_SET, DEV_SET):
        dump_features(data / name, out / name, [each.name for each in singers], settings, jobs)
    write_singers(out / "singers.json", singers)


def keep(source: Path, out: Path) -> None:
    from espnet_bisinger.training.dump import keep_usable

    keep_usable(source, out)


def tokens(source: Path, out: Path) -> None:
    from espnet_bisinger.training.dump import write_tokens

    write_tokens(source, out)


def pack(exp: Path, weights: Path, singers: Path, source: Path, decode: Path, card: Path) -> None:
    from espnet_bisinger.training.dump import read_singers, trained_phones
    from espnet_bisinger.training.export import pack_voice

    pack_voice(
        exp / "config.yaml",
        weights,
        read_singers(singers),
        trained_phones(source),
        read_config(decode, Sampler),
        card.read_text(encoding="utf-8"),
        exp / "voice",
    )


def sing(voice: Path, scores: Path, out: Path, smoke: bool) -> None:
    from tqdm import tqdm

    loaded = Voice.load(voice)
    with whole_folder(out) as draft:
        for path in tqdm(_test_scores(scores, smoke), "Singing", mininterval=2):
            samples = loaded.sing(read_score(path))
            write_audio(draft / f"{path.stem}.wav", samples, loaded.sample_rate)


def score(scores: Path, audio: Path, whisper: str, out: Path, smoke: bool) -> None:
    from espnet_bisinger.evaluation.results import report, score_lines

    paths = _test_scores(scores, smoke)
    sung = [audio / f"{path.stem}.wav" for path in paths]
    results = score_lines([read_score(path) for path in paths], sung, whisper)
    with whole_file(out) as draft:
        draft.write_text(report(results, out.parent.name, whisper), encoding="utf-8")


def _test_scores(folder: Path, smoke: bool) -> list[Path]:
    paths = sorted(
        path
        for path in folder.iterdir()
        if path.suffix.lower() in SUFFIXES and path.name != "index.json"
    )
    if not paths:
        raise InputError(f"{folder}: no scores to sing")
    return paths[:: -(-len(paths) // 3)] if smoke else paths


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    for stage in (data, system, audio, features, keep, tokens, pack, sing, score):
        command = commands.add_parser(stage.__name__)
        command.set_defaults(stage=stage)
        for name, parameter in inspect.signature(stage).parameters.items():
            kind = parameter.annotation
            how = {bool: {"type": json.loads}, list: {"nargs": "*"}}.get(kind, {"type": kind})
            command.add_argument(f"--{name}", required=True, **cast(dict, how))
    arguments = vars(parser.parse_args())
    logging.basicConfig(format="%(message)s")
    logger.setLevel(logging.INFO)
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    try:
        arguments.pop("stage")(**arguments)
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
