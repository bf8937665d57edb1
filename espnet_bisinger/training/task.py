"""Register `svs: bisinger` with ESPnet. `python -m espnet_bisinger.training.task` trains it."""

import argparse
import os
import sys
import zipfile
from collections import UserDict
from pathlib import Path

# Importing g2p_en, as ESPnet does when it can, starts a download that nothing here needs.
sys.modules.setdefault("g2p_en", None)  # type: ignore[arg-type]
# A training epoch has more kernel shapes than oneDNN keeps by default.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "16384")

from espnet2.svs.espnet_model import ESPnetSVSModel
from espnet2.tasks.svs import SVSTask, svs_choices
from espnet2.train.preprocessor import SVSPreprocessor
from espnet2.utils.nested_dict_action import NestedDictAction

from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.models.bisinger import BiSinger

svs_choices.classes["bisinger"] = BiSinger


class _EvenShares(UserDict):
    """ESPnet's own table of how phones share a note stops at four; "strengths" has eight."""

    def __missing__(self, phones: int) -> list[float]:
        return [(index + 1) / phones for index in range(phones)]


class BiSingerTask(SVSTask):
    """Features and pitch come ready-made, as the config's `audio` section describes them."""

    @classmethod
    def add_task_arguments(cls, parser: argparse.ArgumentParser) -> None:
        super().add_task_arguments(parser)
        parser.add_argument("--audio", action=NestedDictAction, default={})

    @classmethod
    def build_preprocess_fn(cls, args: argparse.Namespace, train: bool) -> SVSPreprocessor:
        audio = AudioSettings(**args.audio)
        return SVSPreprocessor(
            train,
            "phn",
            args.token_list,
            fs=audio.rate,
            hop_length=audio.hop,
            phn_seg=_EvenShares(),
        )

    @classmethod
    def build_model(cls, args: argparse.Namespace) -> ESPnetSVSModel:
        audio = AudioSettings(**args.audio)
        args.fs, args.odim = audio.rate, audio.width
        args.svs_conf = {**args.svs_conf, "fs": audio.rate, "hop": audio.hop}
        args.score_feats_extract = "syllable_score_feats"
        # ESPnet hands on ready-made pitch only if it has an extractor, which it then leaves idle.
        args.pitch_extract = None if args.collect_stats else "dio"
        return super().build_model(args)

    @classmethod
    def main_worker(cls, args: argparse.Namespace) -> None:
        checkpoint = Path(args.output_dir, "checkpoint.pth")
        if args.resume and checkpoint.exists() and not zipfile.is_zipfile(checkpoint):
            sys.exit(f"{checkpoint}: cut short or not a checkpoint. Remove it to train afresh.")
        super().main_worker(args)


if __name__ == "__main__":
    BiSingerTask.main()
