"""The model's own features for its training audio, for a vocoder to be fine-tuned on."""

import argparse
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from espnet2.svs.espnet_model import ESPnetSVSModel
from espnet2.train.dataset import ESPnetDataset
from tqdm import tqdm

from espnet_bisinger.corpus.tables import read_table, write_table
from espnet_bisinger.files import whole_folder
from espnet_bisinger.training.task import BiSingerTask
from espnet_bisinger.voice.sampler import Sampler

STREAMS = (
    ("text", "text", "text"),
    ("label", "label", "duration"),
    ("score.scp", "score", "score"),
    ("pitch.scp", "pitch", "npy"),
    ("utt2sid", "sids", "text_int"),
    ("utt2lid", "lids", "text_int"),
)
PREDICTED_OF = (2, 3)
"""Two utterances in three. The rest keep their true features, so that those are not forgotten."""


def write_predicted(
    model: ESPnetSVSModel, args: argparse.Namespace, sampler: Sampler, dump: Path, folder: Path
) -> None:
    """Labelled lengths and the true pitch keep the features in step with the recording."""
    streams = [(str(dump / table), name, kind) for table, name, kind in STREAMS]
    examples = ESPnetDataset(streams, BiSingerTask.build_preprocess_fn(args, False))
    features = read_table(dump / "feats.scp")
    chosen = [name for at, name in enumerate(features) if at % PREDICTED_OF[1] < PREDICTED_OF[0]]
    torch.manual_seed(args.seed)
    with whole_folder(folder) as draft:
        for name in tqdm(chosen, f"Predicting ({dump.name})", mininterval=2):
            np.save(draft / f"{name}.npy", _predict(model, examples[name][1], sampler))
        write_table(draft / "feats.scp", features | {n: folder / f"{n}.npy" for n in chosen})
        for table in ("wav.scp", "pitch.scp"):
            write_table(draft / table, read_table(dump / table))


@torch.no_grad()
def _predict(model: ESPnetSVSModel, example: dict[str, np.ndarray], sampler: Sampler) -> np.ndarray:
    device = model.normalize.mean.device
    given = {name: torch.as_tensor(values, device=device) for name, values in example.items()}
    scaled = model.svs.inference(
        given["text"],
        asdict(sampler),
        label={"lab": given["label"][None]},
        melody={"lab": given["midi"][None]},
        duration={"lab": given["duration_phn"][None], "score_syb": given["duration_syb"][None]},
        slur=given["slur"][None],
        **{name: given[name] for name in ("sids", "lids", "pitch")},
    )["feat_gen"]
    return model.normalize.inverse(scaled[None])[0][0].cpu().numpy()
