"""One function for each stage that ESPnet does not do itself.

Slow imports are local, as each stage needs few of them and torch alone takes seconds.
"""

import logging
import shutil
from dataclasses import asdict
from pathlib import Path
from typing import Any, cast

from espnet_bisinger import InputError, Sampler
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.corpus.cache import digest
from espnet_bisinger.corpus.prepare import SETS, TRAIN_SET, write_sets
from espnet_bisinger.corpus.systems import SYSTEMS
from espnet_bisinger.models.shape import Shape
from espnet_bisinger.recipe.command import run_stage
from espnet_bisinger.recipe.config import optional_registry, read_config
from espnet_bisinger.recipe.edits import check_tables, edited_files
from espnet_bisinger.training import dump
from espnet_bisinger.voice.card import CARD, write_card

logger = logging.getLogger("espnet_bisinger")


def data(
    config: Path,
    corpus: list,
    system: str,
    init_voice: str,
    registry: str,
    aligner: str,
    converter: str,
    cache: Path,
    voices: Path,
    out: Path,
    smoke: bool,
    jobs: int,
) -> None:
    from espnet_bisinger.corpus.assemble import Assembler, DataConfig
    from espnet_bisinger.corpus.report import write_report
    from espnet_bisinger.corpus.timing import AlignerName
    from espnet_bisinger.recipe.conversion import conversion

    folder, sizes = out / "audio", read_config(config, DataConfig)
    readings = optional_registry(registry)
    shutil.rmtree(folder, ignore_errors=True)
    assembler = Assembler(
        sizes,
        cache.absolute(),
        voices,
        folder,
        cast(AlignerName, aligner),
        smoke,
        jobs,
        registry=readings,
    )
    sources = [(kind, Path(path).absolute()) for kind, path in (c.split(":", 1) for c in corpus)]
    if not sources and (registry or aligner != "builtin"):
        logger.warning("--registry and --aligner are for corpora, and none is given")
    if not system and converter != "builtin":
        logger.warning("--converter is for --system and --ablation, and neither is given")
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
    if name not in SYSTEMS:
        raise InputError("--system is 1 to 5, --ablation is 1 to 6, and a run takes only one")
    print(SYSTEMS[name].language_style, SYSTEMS[name].mix)


def describe(config: Path) -> None:
    """Print the config's family of stages, a name for its audio settings, and those settings."""
    family = read_config(config, _family)
    if family == "bisinger":
        read_config(config, Shape, "svs_conf")  # A misspelt key should not wait for stage 5.
    audio = read_config(config, AudioSettings, "audio")
    given = {name: value for name, value in asdict(audio).items() if value is not None}
    name = "_".join(f"{key}{value}" for key, value in given.items()).removeprefix("features")
    print(family, "default" if audio == AudioSettings() else name, audio)


def _family(svs: str = "", tts: str = "", **_: Any) -> str:
    if not svs and tts != "clustergen":
        raise InputError("it names no model: give svs, or tts: clustergen")
    return {"": "speech", "bisinger": svs, "clustergen": svs}.get(svs, "baseline")


def edits(data: Path) -> None:
    """Print what has changed in the audio and scores that the tables name, if anything has."""
    if any(edited := [edited_files(data / name) for name in SETS]):
        print(digest(edited))


def features(config: Path, data: Path, out: Path, job: int, jobs: int, processes: int) -> None:
    from espnet_bisinger.training.features import dump_features

    settings, share = read_config(config, AudioSettings, "audio"), slice(job - 1, None, jobs)
    for name in SETS:
        check_tables(data / name)
        edited = {key.removeprefix("wav.scp ") for key in edited_files(data / name)}
        dump_features(data / name, out / name, settings, edited, share, processes)


def tables(config: Path, data: Path, out: Path) -> None:
    settings = read_config(config, AudioSettings, "audio")
    singers = dump.describe_singers(data / TRAIN_SET)
    for name in SETS:
        dump.write_tables(data / name, out / name, [each.name for each in singers], settings)
    dump.write_singers(out / "singers.json", singers)


def keep(source: Path, out: Path) -> None:
    for name in SETS:
        dump.keep_usable(source / name, out / name)


def tokens(source: Path, out: Path) -> None:
    dump.write_tokens(source, out)


def pack(
    exp: Path,
    weights: Path,
    tokens: Path,
    singers: Path,
    source: Path,
    decode: Path,
    card: Path,
    vocoder: str,
) -> None:
    listed = read_config(exp / "config.yaml", lambda token_list, **_: token_list)
    if listed != tokens.read_text(encoding="utf-8").split():
        raise InputError(f"{exp / 'config.yaml'}: its token list is not that of {tokens}")

    from espnet_bisinger.training.export import pack_voice

    pack_voice(
        exp / "config.yaml",
        weights,
        dump.read_singers(singers),
        dump.trained_phones(source),
        read_config(decode, Sampler),
        card.read_text(encoding="utf-8"),
        exp / "voice",
        Path(vocoder) if vocoder else None,
    )


if __name__ == "__main__":
    run_stage(data, system, describe, edits, features, tables, keep, tokens, pack)
