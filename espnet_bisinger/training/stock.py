"""`svs: bisinger` on an ESPnet recipe's own tokens, mel features, pitch and ids.

Importing this lets ESPnet's `SingingGenerate` load such a model.
"""

import argparse
import inspect
from pathlib import Path
from typing import Any

import numpy as np
import torch
from espnet2.svs.espnet_model import ESPnetSVSModel
from espnet2.tasks.svs import SVSTask, model_type_choices
from espnet2.train.preprocessor import SVSPreprocessor
from torch import Tensor

from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.corpus.tables import read_table
from espnet_bisinger.errors import InputError
from espnet_bisinger.training.safe_task import SafeTask
from espnet_bisinger.training.stock_phones import stand_in_beats, vocode
from espnet_bisinger.training.task import EvenShares
from espnet_bisinger.voice.contour import pitch_contour
from espnet_bisinger.voice.timing import fit
from espnet_bisinger.voice.tokens import STYLES

MOST_PHONES_ON_A_NOTE = 64
MODEL_TYPE = "stock_bisinger"


class StockModel(ESPnetSVSModel):
    """Such a recipe gives at most one singer and one language for an utterance, and no style."""

    def forward(self, **batch: Any) -> tuple[Tensor, dict[str, Tensor], Tensor]:
        phones = {"text": batch["label"], "text_lengths": batch["label_lengths"]}
        ids = _ids(batch["label"], batch.get("sids"), batch.get("lids"))
        return super().forward(**batch | phones | ids)

    def inference(
        self, use_teacher_forcing: bool, sampler: dict | None = None, **given: Tensor
    ) -> dict[str, Tensor]:
        """Sing the score. Only teacher forcing takes the label's lengths and the audio's pitch."""
        audio, label = self._audio(), given["label"]
        ids = _ids(label[None], given.get("sids"), given.get("lids"))
        streams: dict[str, Any] = {
            "label": {"lab": label[None]},
            "melody": {"lab": given["midi"][None]},
            "duration": {"score_syb": given["duration_syb"][None]},
            "slur": given["slur"][None],
        }
        wanted = self.svs.phone_seconds(**streams, **ids)[0].cpu().numpy()
        counts, midi, lasting = (
            given[n].cpu().numpy() for n in ("phn_cnt", "midi", "duration_syb")
        )
        beats, rng = stand_in_beats(counts, midi, lasting, wanted, audio), _generator()
        if use_teacher_forcing:
            lengths = given["duration_phn"].cpu().numpy()
            frames = torch.tensor([lengths.sum()])
            pitch = self.pitch_extract(given["singing"][None], feats_lengths=frames)[0][0]
            hertz = np.maximum(pitch[:, 0].exp().cpu().numpy(), self.pitch_extract.f0min)
        else:
            lengths = np.diff(fit(beats, np.append(0, wanted), audio.frame_rate)[1:].clip(min=0))
            hertz = pitch_contour(beats, np.arange(lengths.sum()) / audio.frame_rate, rng)
        streams["duration"]["lab"] = label.new_tensor(lengths)[None]
        streams |= {name: each[0] for name, each in ids.items()}
        pitch = torch.from_numpy(np.log(hertz)[:, None]).to(label.device)
        made = self.svs.inference(label, sampler, pitch=pitch, **streams)
        mel = made["feat_gen"]
        if self.normalize is not None:
            mel = made["feat_gen_denorm"] = self.normalize.inverse(mel.clone()[None])[0][0]
        samples = vocode(mel.cpu().numpy(), hertz, beats[1:], lengths, audio, rng)
        return made | {"wav": torch.from_numpy(samples)}

    def _audio(self) -> AudioSettings:
        mel = self.feats_extract
        sizes = mel.fs, mel.hop_length, mel.n_mels, mel.n_fft, mel.win_length
        return AudioSettings("mel", *sizes, lowest=mel.fmin or 0, highest=mel.fmax)


def _ids(label: Tensor, sids: Tensor | None, lids: Tensor | None) -> dict[str, Tensor]:
    none = torch.zeros_like(label[:, :1])
    singer, language = (none if each is None else each.view(-1, 1) for each in (sids, lids))
    return {
        "sids": torch.cat([singer, none + STYLES.index("singing")], dim=1),
        "lids": language.expand_as(label),
    }


def _generator() -> np.random.Generator:
    """One that follows torch's seed, which is the one that ESPnet sets."""
    return np.random.default_rng(int(torch.randint(2**31, ())))


class StockTask(SafeTask, SVSTask):
    """It completes the arguments so that ESPnet's own task can rebuild the model from them."""

    @classmethod
    def build_model(cls, args: argparse.Namespace) -> ESPnetSVSModel:
        if args.svs == "bisinger":
            if args.feats_extract != "fbank":
                raise InputError(f"bisinger needs --feats_extract fbank, not {args.feats_extract}")
            rate, hop = args.fs, args.feats_extract_conf["hop_length"]
            counts = {"spks": _count(args, "sids"), "langs": _count(args, "lids")}
            args.svs_conf = counts | args.svs_conf | {"fs": rate, "hop": hop}
            args.model_type, args.score_feats_extract = MODEL_TYPE, "syllable_score_feats"
            # The model takes log hertz for every frame, and its phones from the labels.
            args.pitch_extract, args.pitch_normalize, args.g2p = "dio", None, None
            args.pitch_extract_conf |= {"fs": rate, "hop_length": hop}
            args.pitch_extract_conf |= {
                "use_token_averaged_f0": False,
                "use_continuous_f0": True,
                "use_log_f0": True,
            }
        return super().build_model(args)


def _count(args: argparse.Namespace, stream: str) -> int | None:
    tables = (path for path, name, _ in args.train_data_path_and_name_and_type if name == stream)
    ids = [int(each) for path in tables for each in read_table(Path(path)).values()]
    return max(ids) + 1 if ids else None


model_type_choices.classes[MODEL_TYPE] = StockModel
# SingingGenerate builds ESPnet's own preprocessor, whose table stops at four phones on a note.
_shares = inspect.signature(SVSPreprocessor).parameters["phn_seg"].default
_shares |= {count: EvenShares()[count] for count in range(5, MOST_PHONES_ON_A_NOTE + 1)}
