"""Start training from a packed voice, whose ONNX files keep every weight under its torch name."""

from collections.abc import Sequence
from pathlib import Path

import onnx
import torch
from espnet2.svs.espnet_model import ESPnetSVSModel

from espnet_bisinger.corpus.utterance import REHEARSED
from espnet_bisinger.errors import InputError
from espnet_bisinger.voice.manifest import NETWORKS, Manifest
from espnet_bisinger.voice.model import Singer
from espnet_bisinger.voice.tokens import STYLES

NEW_SINGER_SPREAD = 0.5
"""Unless a new singer's embedding differs from the start, the model tells them by their rhythm."""
OLD_SINGER_SHARE = 0.15
"""Of the old singer, this much makes a new one far clearer and hardly less themselves."""
SAME_RANGE = 4
"""Semitones within which the earlier, better trained singer counts as the nearer."""


def voice_weights(folder: Path) -> dict[str, torch.Tensor]:
    return {
        f"{network}.{tensor.name}": torch.tensor(onnx.numpy_helper.to_array(tensor))
        for network in NETWORKS
        for tensor in onnx.load(
            folder / f"{network}.onnx", load_external_data=False
        ).graph.initializer
    }


def load_voice_weights(model: ESPnetSVSModel, folder: Path, singers: Sequence[Singer]) -> None:
    """A new singer starts near the voice's singer of the nearest range, in that singer's style."""
    manifest, weights = Manifest.read(folder), voice_weights(folder)
    if missing := model.svs.state_dict().keys() - weights.keys():
        raise InputError(f"{folder}: the voice lacks the weights {min(missing)}")
    rows = [manifest.singers.index(_likest(singer, manifest.singers)) for singer in singers]
    embeddings = weights["encoder.singer.weight"][rows]
    new = torch.tensor([[not singer.name.startswith(REHEARSED)] for singer in singers])
    weights["encoder.singer.weight"] = embeddings + new * NEW_SINGER_SPREAD * torch.randn_like(
        embeddings
    )
    if (styles := weights.get("encoder.style.weight")) is not None:
        styles[~styles.any(dim=1)] = styles[STYLES.index(manifest.singers[0].style)].clone()
    model.svs.load_state_dict({name: weights[name] for name in model.svs.state_dict()})
    model.normalize.mean.copy_(torch.tensor(manifest.mean))
    model.normalize.std.copy_(torch.tensor(manifest.deviation))


def keep_new_singers(model: ESPnetSVSModel, singers: Sequence[Singer]) -> list[Singer]:
    """Leave out the rehearsed singers, who come last, after mixing a little of them in."""
    new = [singer for singer in singers if not singer.name.startswith(REHEARSED)]
    if old := singers[len(new) :]:
        embeddings = model.svs.encoder.singer.weight.data
        rows = [singers.index(_likest(singer, old)) for singer in new]
        embeddings[: len(new)].lerp_(embeddings[rows], OLD_SINGER_SHARE)
    return new


def _likest(singer: Singer, known: Sequence[Singer]) -> Singer:
    def distance(other: Singer) -> tuple[bool, float]:
        apart = abs(other.low + other.high - singer.low - singer.high) / 2
        return singer.name != REHEARSED + other.name, apart // SAME_RANGE

    return min(known, key=distance)
