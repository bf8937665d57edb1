"""ESPnet's `naive_rnn_dp` and `xiaoice`, whose features go to a vocoder. Run it to train one."""

import argparse
from typing import Any

import numpy as np
import torch
from espnet2.svs.abs_svs import AbsSVS
from espnet2.tasks.svs import SVSTask
from torch import Tensor, nn
from torch.nn.utils import rnn

from espnet_bisinger.audio.analysis import bridge
from espnet_bisinger.audio.pitch import to_hertz, to_midi
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.baselines.task import BaselineTask, Retime
from espnet_bisinger.models.layers import has_fast_bfloat16


class WithPitch(AbsSVS):
    """ESPnet's network with one more output: how many semitones the pitch is from the note.

    Neither network's inference gives an F0, and every vocoder here needs one.
    """

    def __init__(self, network: Any) -> None:
        super().__init__()
        self.network = network

    def forward(
        self,
        text: Tensor,
        text_lengths: Tensor,
        feats: Tensor,
        feats_lengths: Tensor,
        **streams: Any,
    ) -> tuple[Tensor, dict[str, Tensor], Tensor]:
        pairs = zip(streams["melody"]["lab"], streams["duration"]["lab"], strict=True)
        written = [torch.from_numpy(_written_pitch(*pair)) for pair in pairs]
        sung = to_midi(streams["pitch"][..., 0].exp().cpu().numpy())
        departure = torch.from_numpy(sung) - rnn.pad_sequence(written, batch_first=True)
        targets = torch.cat([feats, departure[..., None].to(feats)], dim=-1)
        with torch.autocast("cpu", enabled=self.training and has_fast_bfloat16()):
            return self.network(text, text_lengths, targets, feats_lengths, **self._known(streams))

    def inference(self, text: Tensor, retime: Retime, **streams: Any) -> dict[str, Any]:
        streams, lengths = self._known(streams), []
        streams["duration"]["lab"] = streams["duration"]["score_phn"]  # Xiaoice only logs it.

        def before_expanding(_: nn.Module, inputs: tuple[Tensor, Tensor]) -> tuple[Tensor, Tensor]:
            lengths.append(retime(inputs[1][0]))
            return inputs[0], lengths[0][None]

        with self.network.length_regulator.register_forward_pre_hook(before_expanding):
            outputs = self.network.inference(text, **streams)["feat_gen"]
        midi = _written_pitch(streams["melody"]["lab"][0], lengths[0]) + outputs[:, -1].numpy()
        return {"feat_gen": outputs[:, :-1], "hertz": to_hertz(midi).astype(np.float32)}

    def _known(self, streams: dict[str, Any]) -> dict[str, Any]:
        """A phone's written length is looked up in a table, which a long note would overrun."""
        longest = streams["duration"]["score_phn"].clamp(max=self.network.duration_dim - 1)
        return streams | {"duration": streams["duration"] | {"score_phn": longest}}


def _written_pitch(midi: Tensor, lengths: Tensor) -> np.ndarray:
    """Each frame's note, carried on through rests as the sung pitch is."""
    notes = midi.repeat_interleave(lengths).cpu().numpy()
    return bridge(notes, notes > 0)


class UnpackingLSTM(nn.LSTM):
    """The same outputs, over ten times sooner: on a CPU, torch has no kernel for packed batches."""

    def forward(self, batch: Any, state: Any = None) -> Any:
        run = super().forward
        if not isinstance(batch, rnn.PackedSequence) or batch.data.is_cuda:
            return run(batch, state)
        padded, lengths = rnn.pad_packed_sequence(batch, batch_first=True)
        outputs = [run(row[None, :count])[0][0] for row, count in zip(padded, lengths, strict=True)]
        return rnn.pack_sequence(outputs, enforce_sorted=False), (None, None)


class Task(BaselineTask, SVSTask):
    @staticmethod
    def configure(args: argparse.Namespace, audio: AudioSettings, ids: dict[str, int]) -> None:
        args.odim, args.svs_conf = audio.width + 1, args.svs_conf | ids

    @staticmethod
    def adapt(model: Any) -> None:
        for module in model.svs.modules():
            if isinstance(module, nn.LSTM):
                module.__class__ = UnpackingLSTM
        # ESPnet's recipe has no ids. Started at random, they would drown the encoder's output.
        nn.init.zeros_(model.svs.sid_emb.weight)
        nn.init.zeros_(model.svs.lid_emb.weight)
        model.svs = WithPitch(model.svs)

    @staticmethod
    def sing(model: Any, inputs: dict[str, Tensor], retime: Retime) -> dict[str, Any]:
        return model.inference(**inputs, use_teacher_forcing=False, retime=retime)


if __name__ == "__main__":
    Task.main()
