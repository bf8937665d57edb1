"""Time our voices beside ESPnet's pipelines, on one thread and in one run.

    python benchmarks/peers.py MEL_VOICE

MEL_VOICE is one that `run.sh --vocoder hifigan` packed. Ours go from a score to samples. The peers
have random weights and the sizes of their Opencpop recipes, and go phrase by phrase from ready-made
phone lengths to samples, at 24 kHz and a hop of 300, which is their fastest setting.
"""

import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import torch
import yaml
from threadpoolctl import threadpool_limits

import espnet_bisinger.training  # noqa: F401  Keeps ESPnet off the network.

# isort: split
from espnet2.gan_svs.vits import VITS
from espnet2.gan_tts.hifigan import HiFiGANGenerator
from espnet2.svs.naive_rnn.naive_rnn_dp import NaiveRNNDP
from espnet2.svs.xiaoice.XiaoiceSing import XiaoiceSing

from espnet_bisinger import Sampler, Voice, parse_notes, underlay
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.models.bisinger import BiSinger
from espnet_bisinger.training.export import export_networks
from espnet_bisinger.training.vocoder_export import GENERATORS, export_vocoder
from espnet_bisinger.voice.vocoder import load_vocoder

CONF = Path(__file__).parent.parent / "conf"
LYRICS = "我和你 from one world 一起唱 all night "
NOTES = "C4:0.5 E4:0.5 " * 5 + "D4:0.5 rest:0.5 "
RATE, SECONDS, SONG_PHRASES = 24_000, 6, 40
PHONES, FRAMES_PER_PHONE = 30, 16
UPSAMPLING = [5, 5, 4, 3], [10, 10, 8, 6]


def config(name):
    return yaml.safe_load((CONF / f"{name}.yaml").read_bytes())


def cost(sing, phrases, runs):
    """The least CPU seconds per audio second."""
    costs = []
    for _ in range(runs):
        start = time.process_time()
        seconds = len(sing(phrases)) / RATE
        costs.append((time.process_time() - start) / seconds)
        if abs(seconds - phrases * SECONDS) > 0.5:
            raise SystemExit(f"sang {seconds} s instead of {phrases * SECONDS}")
    return min(costs)


def ours(voice, phrases, **options):
    score = underlay(parse_notes(NOTES * phrases), LYRICS * phrases, "benchmark")
    return voice.sing(score, threads=1, **options)


@torch.no_grad()
def theirs(model, finish, phrases):
    ids = torch.full((1, PHONES), FRAMES_PER_PHONE)
    given = dict.fromkeys(("lab", "score", "score_phn", "score_syb"), ids)
    sing = partial(model.inference, ids, label=given, melody=given, duration=given, slur=0 * ids)
    return torch.cat([finish(sing()) for _ in range(phrases)])


def two_stage(network, name, vocoder):
    model = network(50, 80, **config(f"tuning/train_{name}_full")["svs_conf"]).eval()
    # The untrained duration predictor is run for its cost, but the score's lengths are used.
    model.length_regulator.register_forward_pre_hook(
        lambda _, given: (given[0], torch.full((1, PHONES), FRAMES_PER_PHONE))
    )
    return partial(theirs, model, lambda outputs: vocoder.inference(outputs["feat_gen"]))


def visinger2():
    sizes = config("tuning/train_visinger2_full")["svs_conf"]
    names = "decoder_upsample_scales", "decoder_upsample_kernel_sizes"
    sizes["generator_params"].update(zip(names, UPSAMPLING, strict=True))
    sizes["mel_loss_params"].update(fs=RATE, hop_length=300, n_mels=80)
    model = VITS(50, 80, sampling_rate=RATE, **sizes).eval()
    return partial(theirs, model, lambda outputs: outputs["wav"])


def paper_size(vocoder_config, like):
    """A voice of the paper's size and features, with random weights."""
    audio, sizes = AudioSettings(**config("tuning/train_paper")["audio"]), config(vocoder_config)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        model = BiSinger(len(like.tokens), audio.width, audio.rate, audio.hop, len(like.singers))
        export_networks(model.eval(), folder)
        generator = GENERATORS[sizes["generator"]](audio, **sizes["generator_conf"])
        export_vocoder(generator.eval(), audio, folder)
        # No spread, so that what a random network makes of noise stays a finite sound.
        replace(like, audio=audio, deviation=(0.0,) * audio.width).write(folder)
        return Voice.load(folder)


def compare_vocoders(v1, folder, audio):
    fast, frames = load_vocoder(folder, audio), audio.frames(SECONDS)
    inputs = np.full((frames, audio.width), -3.0), np.full(frames, 220.0), None
    our = cost(lambda _: fast(*inputs, np.random.default_rng(0)), 1, 3)
    their = cost(torch.no_grad()(lambda _: v1.inference(torch.zeros(480, 80))), 1, 3)
    print(f"Vocoder alone: fast {our:.4f}, ESPnet's V1 {their:.3f}, ratio {their / our:.0f}")


def main(folder):
    torch.set_num_threads(1)
    threadpool_limits(1)
    mel_voice = Voice.load(folder)
    v1 = HiFiGANGenerator(upsample_scales=UPSAMPLING[0], upsample_kernel_sizes=UPSAMPLING[1]).eval()
    v1.remove_weight_norm()
    compare_vocoders(v1, folder, mel_voice.manifest.audio)

    systems = {
        "Shipped voice": partial(ours, Voice.load()),
        "Mel voice with the fast HiFi-GAN": partial(ours, mel_voice),
        "naive_rnn_dp with V1": two_stage(NaiveRNNDP, "naive_rnn_dp", v1),
        "xiaoice with V1": two_stage(XiaoiceSing, "xiaoice", v1),
        "VISinger2": visinger2(),
    }
    for name, sing in systems.items():
        phrase, song = cost(sing, 1, 2), cost(sing, SONG_PHRASES, 1)
        print(f"{name}: phrase {phrase:.4f}, song {song:.4f} CPU s per audio s", flush=True)

    quick = cost(partial(ours, paper_size("vocoder", mel_voice.manifest)), 1, 2)
    voice = paper_size("tuning/vocoder_v1", mel_voice.manifest)
    slow = cost(partial(ours, voice, sampler=Sampler("plms", 200)), 1, 1)
    print(f"Paper size, {mel_voice.manifest.sampler} and the fast HiFi-GAN: {quick:.3f}")
    print(f"Paper size, 200 steps and V1: {slow:.2f}, ratio {slow / quick:.0f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
