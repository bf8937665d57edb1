"""Pack a trained model as a voice: ONNX networks, a manifest and a card."""

import shutil
from collections.abc import Sequence
from pathlib import Path

import torch

from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.files import whole_folder
from espnet_bisinger.lyrics.phones import LANGUAGES
from espnet_bisinger.models.bisinger import BiSinger
from espnet_bisinger.training.onnx_graphs import export_graph
from espnet_bisinger.training.task import BiSingerTask
from espnet_bisinger.training.warm_start import keep_new_singers
from espnet_bisinger.training.weights import load_model
from espnet_bisinger.voice.card import CARD
from espnet_bisinger.voice.manifest import Manifest
from espnet_bisinger.voice.model import Singer
from espnet_bisinger.voice.places import PLACE_WIDTH
from espnet_bisinger.voice.sampler import Sampler
from espnet_bisinger.voice.vocoder import VOCODER


def pack_voice(
    config: Path,
    weights: Path,
    singers: Sequence[Singer],
    phones: dict[str, list[str]],
    sampler: Sampler,
    card: str,
    folder: Path,
    vocoder: Path | None = None,
) -> None:
    model, args = load_model(config, weights, BiSingerTask)
    manifest = Manifest(
        audio=AudioSettings(**args.audio),
        tokens=tuple(args.token_list),
        trained_phones=phones,
        languages=LANGUAGES,
        singers=tuple(keep_new_singers(model, singers)),
        sampler=sampler,
        mean=tuple(model.normalize.mean.tolist()),
        deviation=tuple(model.normalize.std.tolist()),
        svs_conf=args.svs_conf,
        vocoder="hifigan" if vocoder else "builtin",
    )
    with whole_folder(folder) as draft:
        export_networks(model.svs, draft)
        if vocoder:
            shutil.copyfile(vocoder / VOCODER, draft / VOCODER)
        manifest.write(draft)
        (draft / CARD).write_text(card, encoding="utf-8")


def export_networks(model: BiSinger, folder: Path) -> None:
    length, width, features = 7, model.encoder.width, model.decoder.out.out_features
    phones, notes, slurs, languages = torch.zeros(4, 1, length, dtype=torch.long).unbind()
    examples = {
        "encoder": (
            *(phones, notes, torch.ones(1, length), slurs, languages),
            torch.zeros(1, 2, dtype=torch.long),
        ),
        "decoder": (
            torch.ones(1, length, width),
            torch.ones(1, length, PLACE_WIDTH),
            torch.ones(1, length),
        ),
        "denoiser": (
            torch.ones(1, length, features),
            torch.ones(1, 1, 1),
            torch.ones(1, length, features),
            torch.ones(1, length, width),
        ),
    }
    for name, inputs in examples.items():
        timed = [each.shape[1] == length for each in inputs]
        export_graph(getattr(model, name), inputs, timed, folder / f"{name}.onnx")
