"""Register `svs: bisinger` with ESPnet. `python -m espnet_bisinger.training.task` trains it."""

import argparse
from collections import UserDict
from pathlib import Path
from typing import Any

from espnet2.svs.espnet_model import ESPnetSVSModel
from espnet2.tasks.svs import SVSTask, model_type_choices, svs_choices
from espnet2.train.preprocessor import SVSPreprocessor
from espnet2.utils.nested_dict_action import NestedDictAction
from espnet2.utils.types import str_or_none
from torch import Tensor

from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.errors import InputError
from espnet_bisinger.models.bisinger import BiSinger
from espnet_bisinger.training.dump import read_singers
from espnet_bisinger.training.safe_task import SafeTask
from espnet_bisinger.training.timed_task import TimedTask
from espnet_bisinger.training.warm_start import load_voice_weights
from espnet_bisinger.voice.manifest import Manifest


class DumpModel(ESPnetSVSModel):
    """Stage 2 has made all lengths agree. ESPnet would check them a phone at a time, on the GPU."""

    def forward(self, **batch: Any) -> tuple[Tensor, dict[str, Tensor], Tensor]:
        streams = {
            "feats": self.normalize(batch["feats"], batch["feats_lengths"])[0],
            "label": {"lab": batch["label"]},
            "melody": {"lab": batch["midi"]},
            "duration": {"lab": batch["duration_phn"], "score_syb": batch["duration_syb"]},
        }
        return self.svs(**batch | streams)


svs_choices.classes["bisinger"] = BiSinger
model_type_choices.classes["bisinger"] = DumpModel


class EvenShares(UserDict):
    """ESPnet's own table of how phones share a note stops at four; "strengths" has eight."""

    def __missing__(self, phones: int) -> list[float]:
        return [(index + 1) / phones for index in range(phones)]


class BiSingerTask(TimedTask, SafeTask, SVSTask):
    """Features and pitch come ready-made, as the config's `audio` section describes them."""

    @classmethod
    def add_task_arguments(cls, parser: argparse.ArgumentParser) -> None:
        super().add_task_arguments(parser)
        parser.add_argument("--audio", action=NestedDictAction, default={})
        parser.add_argument("--singers", help="stage 2's singers.json, which sets svs_conf's spks")
        parser.add_argument("--init_voice", type=str_or_none, help="a packed voice to fine-tune")

    @classmethod
    def build_preprocess_fn(cls, args: argparse.Namespace, train: bool) -> SVSPreprocessor:
        audio = AudioSettings(**args.audio)
        return SVSPreprocessor(
            train,
            "phn",
            args.token_list,
            fs=audio.rate,
            hop_length=audio.hop,
            phn_seg=EvenShares(),
        )

    @classmethod
    def build_model(cls, args: argparse.Namespace) -> ESPnetSVSModel:
        audio = AudioSettings(**args.audio)
        args.fs, args.odim = audio.rate, audio.width
        if args.init_voice:
            args.svs_conf = _shape_of(Path(args.init_voice), audio) | args.svs_conf
        args.svs_conf = args.svs_conf | {"fs": audio.rate, "hop": audio.hop}
        if args.singers:
            singers = read_singers(Path(args.singers))
            args.svs_conf["spks"] = len(singers)
        args.model_type, args.score_feats_extract = "bisinger", "syllable_score_feats"
        model = super().build_model(args)
        if args.init_voice:
            load_voice_weights(model, Path(args.init_voice), singers)
        # The saved config must rebuild the model with neither of these files at hand.
        args.singers = args.init_voice = None
        return model


def _shape_of(voice: Path, audio: AudioSettings) -> dict:
    manifest = Manifest.read(voice)
    if manifest.audio != audio:
        raise InputError(f"{voice}: its audio is {manifest.audio}, but the config's is {audio}")
    return manifest.svs_conf


if __name__ == "__main__":
    BiSingerTask.main()
