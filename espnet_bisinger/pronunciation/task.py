"""Register `tts: reader` with ESPnet. `python -m espnet_bisinger.pronunciation.task` trains it."""

import argparse

import espnet_bisinger.training  # noqa: F401  It must come before ESPnet: see its comment.

# isort: split
from espnet2.tasks.tts import TTSTask, tts_choices
from espnet2.tts.espnet_model import ESPnetTTSModel
from espnet2.utils.nested_dict_action import NestedDictAction

from espnet_bisinger.pronunciation.reader import Reader
from espnet_bisinger.pronunciation.speech import WIDTH
from espnet_bisinger.training.safe_task import SafeTask

tts_choices.classes["reader"] = Reader


class BackboneTask(SafeTask, TTSTask):
    """Any of ESPnet's TTS models, with `Speech` for its frames."""

    @classmethod
    def add_task_arguments(cls, parser: argparse.ArgumentParser) -> None:
        super().add_task_arguments(parser)
        for section in ("teachers", "lora", "trial"):
            parser.add_argument(f"--{section}", action=NestedDictAction, help="for a later stage")

    @classmethod
    def build_model(cls, args: argparse.Namespace) -> ESPnetTTSModel:
        args.odim, args.normalize, args.pitch_normalize = WIDTH, None, None
        return super().build_model(args)


if __name__ == "__main__":
    BackboneTask.main()
