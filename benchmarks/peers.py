"""Time the shipped voice beside ESPnet's two-stage singers, on one thread and in one run.

Ours goes from a score to samples. The peers, with random weights and ESPnet's default sizes, go
from ready-made phone lengths to samples through HiFi-GAN V1 at 24 kHz and a hop of 300.
"""

import time
from functools import partial

import torch

import espnet_bisinger.training  # noqa: F401  Keeps ESPnet off the network.

# isort: split
from espnet2.gan_tts.hifigan import HiFiGANGenerator
from espnet2.svs.naive_rnn.naive_rnn_dp import NaiveRNNDP
from espnet2.svs.xiaoice.XiaoiceSing import XiaoiceSing

from espnet_bisinger import Voice, parse_notes, underlay

LYRICS, NOTES, SECONDS = "我和你 from one world 一起唱 all the way ", "C4:0.5 E4:0.5 " * 6, 6
PHONES, FRAMES_PER_PHONE = 30, 16


class FixedLengths(torch.nn.Module):
    """Runs the untrained duration predictor for its cost, but answers with the score's lengths."""

    def __init__(self, predictor):
        super().__init__()
        self.predictor = predictor

    def inference(self, hidden, *masks):
        return torch.full_like(self.predictor.inference(hidden, *masks), FRAMES_PER_PHONE)


@torch.no_grad()
def peer_sings(model, vocoder):
    ids = torch.full((1, PHONES), FRAMES_PER_PHONE)
    streams = dict.fromkeys(("lab", "score", "score_phn", "score_syb"), ids)
    mel = model.inference(ids, label=streams, melody=streams, duration=streams)["feat_gen"]
    return vocoder.inference(mel)


def cost(sing):
    """The least CPU seconds per audio second in three runs."""
    costs = []
    for _ in range(3):
        start = time.process_time()
        seconds = len(sing()) / 24_000
        costs.append((time.process_time() - start) / seconds)
        if abs(seconds - SECONDS) > 0.5:
            raise SystemExit(f"sang {seconds} s instead of {SECONDS}")
    return min(costs)


def main():
    torch.set_num_threads(1)
    score = underlay(parse_notes(NOTES), LYRICS, "benchmark")
    ours = cost(partial(Voice.load().sing, score, threads=1))
    print(f"shipped voice: {ours:.4f} CPU s per audio s")
    vocoder = HiFiGANGenerator(upsample_scales=[5, 5, 4, 3], upsample_kernel_sizes=[10, 10, 8, 6])
    vocoder.remove_weight_norm()
    for model in (NaiveRNNDP(50, 80), XiaoiceSing(50, 80)):
        model.duration_predictor = FixedLengths(model.duration_predictor)
        theirs = cost(partial(peer_sings, model.eval(), vocoder.eval()))
        print(
            f"{type(model).__name__} with HiFi-GAN V1: {theirs:.3f}, {theirs / ours:.0f} times ours"
        )


if __name__ == "__main__":
    main()
