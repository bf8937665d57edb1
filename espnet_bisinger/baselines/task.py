"""What the baselines' tasks share. They read the same dump as BiSinger's."""

import argparse
from abc import abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch
from espnet2.utils.nested_dict_action import NestedDictAction

from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.baselines.inputs import Preprocessor, id_counts
from espnet_bisinger.errors import InputError
from espnet_bisinger.training.dump import read_singers
from espnet_bisinger.training.safe_task import SafeTask
from espnet_bisinger.training.timed_task import TimedTask

Retime = Callable[[torch.Tensor], torch.Tensor]
"""From the frames that a model predicts for each phone to the whole frames that it is to sing."""


class BaselineTask(TimedTask, SafeTask):
    """Name it before the task of ESPnet's that builds the model."""

    preprocessor = Preprocessor

    @classmethod
    def add_task_arguments(cls, parser: argparse.ArgumentParser) -> None:
        super().add_task_arguments(parser)
        parser.add_argument("--audio", action=NestedDictAction, default={})
        parser.add_argument("--singers", help="stage 2's singers.json, which sets spks")

    @classmethod
    def build_preprocess_fn(cls, args: argparse.Namespace, train: bool) -> Preprocessor:
        return cls.preprocessor(train, args.token_list, AudioSettings(**args.audio))

    @classmethod
    def build_model(cls, args: argparse.Namespace) -> Any:
        audio = AudioSettings(**args.audio)
        args.fs, args.score_feats_extract = audio.rate, "syllable_score_feats"
        # ESPnet hands on ready-made pitch only if it has an extractor, which it then leaves idle.
        args.pitch_extract = None if args.collect_stats else "dio"
        args.pitch_extract_conf = {"use_token_averaged_f0": False}
        args.svs_conf.pop("language_style", None)  # Of --system, only the data applies.
        ids = id_counts(len(read_singers(Path(args.singers)))) if args.singers else {}
        args.singers = None  # The saved config must rebuild the model without that file.
        try:
            cls.configure(args, audio, ids)
            model = super().build_model(args)
        except (TypeError, KeyError) as error:
            reason = f"{type(error).__name__}: {error}"
            raise InputError(
                f"{args.config}: svs_conf does not suit {args.svs} ({reason})"
            ) from error
        cls.adapt(model)
        return model

    @staticmethod
    @abstractmethod
    def configure(args: argparse.Namespace, audio: AudioSettings, ids: dict[str, int]) -> None:
        """Fill in the settings that follow from the data, so that a config states each once."""

    @staticmethod
    @abstractmethod
    def adapt(model: Any) -> None:
        """Fit the model that ESPnet has built to the recipe."""

    @staticmethod
    @abstractmethod
    def sing(model: Any, inputs: dict[str, torch.Tensor], retime: Retime) -> dict[str, Any]:
        """`wav`, or else `feat_gen_denorm` and `hertz`."""
