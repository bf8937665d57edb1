"""Start training from a packed voice, whose ONNX files keep every weight under its torch name."""

from collections.abc import Sequence
from pathlib import Path

import onnx
import torch
from espnet2.svs.espnet_model import ESPnetSVSModel

from espnet_bisinger.corpus.rehearsal import REHEARSED
from espnet_bisinger.errors import InputError
from espnet_bisinger.voice.manifest import NETWORKS, Manifest, Singer
from espnet_bisinger.voice.tokens import STYLES


def load_voice_weights(model: ESPnetSVSModel, folder: Path, singers: Sequence[Singer]) -> None:
    """A new singer starts as the voice's singer of the nearest range, in that singer's style."""
    manifest = Manifest.read(folder)
    weights = {
        f"{network}.{tensor.name}": torch.tensor(onnx.numpy_helper.to_array(tensor))
        for network in NETWORKS
        for tensor in onnx.load(
            folder / f"{network}.onnx", load_external_data=False
        ).graph.initializer
    }
    if missing := model.svs.state_dict().keys() - weights.keys():
        raise InputError(f"{folder}: the voice lacks the weights {min(missing)}")
    rows = [manifest.singers.index(_likest(singer, manifest.singers)) for singer in singers]
    weights["encoder.singer.weight"] = weights["encoder.singer.weight"][rows]
    if (styles := weights.get("encoder.style.weight")) is not None:
        styles[~styles.any(dim=1)] = styles[STYLES.index(manifest.singers[0].style)].clone()
    model.svs.load_state_dict({name: weights[name] for name in model.svs.state_dict()})
    model.normalize.mean.copy_(torch.tensor(manifest.mean))
    model.normalize.std.copy_(torch.tensor(manifest.deviation))


def _likest(singer: Singer, known: Sequence[Singer]) -> Singer:
    def distance(other: Singer) -> tuple[bool, int]:
        apart = abs(other.low + other.high - singer.low - singer.high)
        return singer.name != REHEARSED + other.name, apart

    return min(known, key=distance)
