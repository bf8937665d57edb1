"""Eight tiny utterances as stage 5 leaves them. Sorted by length, their languages alternate."""

import json

import numpy as np
import soundfile
import yaml

from espnet_bisinger.audio.pitch import to_hertz
from espnet_bisinger.corpus.tables import write_table
from espnet_bisinger.voice.tokens import TOKENS

WORDS = (["S", "T", "R", "IY", "T", "S"], ["M", "AA"])
CONFIG = {
    "svs": "bisinger",
    "svs_conf": {
        "width": 16, "hidden": 32, "encoder_layers": 1, "duration_layers": 1, "decoder_layers": 1,
        "denoiser_width": 16, "denoiser_layers": 1, "denoiser_target": "residual",
    },
    "batch_type": "sorted", "batch_size": 4, "max_epoch": 3, "num_iters_per_epoch": 2,
    "optim": "adamw", "scheduler": "onecyclelr", "scheduler_conf": {"max_lr": 0.01},
    "best_model_criterion": [["valid", "loss", "min"]], "keep_nbest_models": 1,
    "num_workers": 0, "use_matplotlib": False, "use_tensorboard": False, "log_level": "ERROR",
}  # fmt: skip


def write_dump(folder):
    rng, tables = np.random.default_rng(0), {}
    for number in range(8):
        name, language = f"u{number}", number % 2
        phones = ["SP", *WORDS[language]]
        frames = 40 + 2 * number
        edges = [*np.arange(len(phones)) * 0.04, frames / 100]
        notes = [[0, 0.04, "SP", 0, "SP"], [0.04, edges[-1], "la", 60, "_".join(phones[1:])]]
        score = {"tempo": 120, "item_list": ["st", "et", "lyric", "midi", "phn"], "note": notes}
        (folder / f"{name}.json").write_text(json.dumps(score))
        np.save(folder / f"{name}.npy", rng.standard_normal((frames, 8), np.float32))
        np.save(folder / f"{name}.pitch.npy", np.full((frames, 1), 5.5, np.float32))
        sawtooth = np.arange(frames * 240) * to_hertz(60) / 24_000 % 1 - 0.5
        soundfile.write(folder / f"{name}.wav", sawtooth / 4, 24_000)
        rows = {
            "text": " ".join(phones),
            "label": " ".join(f"{edges[i]} {edges[i + 1]} {p}" for i, p in enumerate(phones)),
            "score.scp": folder / f"{name}.json",
            "wav.scp": folder / f"{name}.wav",
            "feats.scp": folder / f"{name}.npy",
            "pitch.scp": folder / f"{name}.pitch.npy",
            "utt2sid": "0 1",
            "utt2lid": " ".join(str(language) * len(phones)),
            "utt2one": 1 + language,
            "shape": frames,
        }
        for table, value in rows.items():
            tables.setdefault(table, {})[name] = value
    for table, rows in tables.items():
        write_table(folder / table, rows)
    (folder / "tokens.txt").write_text("\n".join(TOKENS))
    (folder / "train.yaml").write_text(yaml.safe_dump(CONFIG))
    np.savez(folder / "stats.npz", count=1, sum=np.zeros(8), sum_square=np.ones(8))
    return folder


def arguments(dump, *streams):
    words = ["--config", dump / "train.yaml", "--token_list", dump / "tokens.txt"]
    words += ["--normalize_conf", f"stats_file={dump / 'stats.npz'}"]
    for part in ("train", "valid"):
        words += [f"--{part}_shape_file", dump / "shape"]
        for stream in ("text,text,text", "label,label,duration", "score.scp,score,score", *streams):
            words += [f"--{part}_data_path_and_name_and_type", dump / stream]
    return list(map(str, words))


def recipe_arguments(dump):
    """As local/stages/espnet.sh gives them."""
    frames = "feats.scp,singing,npy", "feats.scp,feats,npy", "pitch.scp,pitch,npy"
    streams = arguments(dump, *frames, "utt2sid,sids,text_int", "utt2lid,lids,text_int")
    return [*streams, "--audio", "{features: mel, bands: 8}", "--svs_conf", "spks=1"]
