"""ESPnet's VISinger2, which goes from the score to samples. Run it to train one."""

import argparse
import math
from pathlib import Path
from typing import Any

import numpy as np
import torch
from espnet2.tasks.gan_svs import GANSVSTask
from torch import Tensor

from espnet_bisinger.audio.files import read_audio
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.baselines.inputs import Preprocessor
from espnet_bisinger.baselines.task import BaselineTask, Retime
from espnet_bisinger.errors import InputError


class RecordingPreprocessor(Preprocessor):
    """`singing` comes as a path, because ESPnet's own reader does not resample."""

    def __call__(self, uid: str, data: dict[str, Any]) -> dict[str, np.ndarray]:
        if "singing" in data:
            samples = read_audio(Path(data["singing"]), self.fs).astype(np.float32)
            count = len(data["feats"]) * self.hop_length
            data["singing"] = np.pad(samples, (0, max(count - len(samples), 0)))[:count]
            data["pitch"] = np.exp(data["pitch"])
        return super().__call__(uid, data)


class Task(BaselineTask, GANSVSTask):
    preprocessor = RecordingPreprocessor

    @staticmethod
    def configure(args: argparse.Namespace, audio: AudioSettings, ids: dict[str, int]) -> None:
        generator = args.svs_conf["generator_params"]
        if audio.features != "mel" or math.prod(generator["decoder_upsample_scales"]) != audio.hop:
            raise InputError(
                f"{args.config}: VISinger2 needs mel features, "
                "and decoder_upsample_scales whose product is the hop"
            )
        generator.update(ids)
        args.odim, args.svs_conf["sampling_rate"] = audio.width, audio.rate
        args.svs_conf["mel_loss_params"].update(
            fs=audio.rate, hop_length=audio.hop, n_mels=audio.bands
        )

    @staticmethod
    def adapt(model: Any) -> None:
        model.collect_feats = _given_features

    @staticmethod
    def sing(model: Any, inputs: dict[str, Tensor], retime: Retime) -> dict[str, Any]:
        generator = model.svs.generator
        phones, midi, written, slurs = (
            inputs[name][None] for name in ("label", "midi", "duration_syb", "slur")
        )
        count = torch.tensor([phones.shape[1]])
        _, mask, hidden, _ = generator.text_encoder(phones, count, midi, written, slurs)
        ids = generator.global_emb(inputs["sids"]) + generator.lang_emb(inputs["lids"])
        seconds = generator.duration_predictor(hidden, mask, ids[..., None])[0, 0].expm1()
        lengths = retime(seconds * generator.sample_rate / generator.hop_length)
        return model.inference(**inputs, duration_phn=lengths, use_teacher_forcing=False)


def _given_features(feats: Tensor, feats_lengths: Tensor, **_: Any) -> dict[str, Tensor]:
    """For stage 5. ESPnet's GAN model can report only features that it has extracted itself."""
    return {"feats": feats, "feats_lengths": feats_lengths}


if __name__ == "__main__":
    Task.main()
