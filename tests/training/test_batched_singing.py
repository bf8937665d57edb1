from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from shutil import copytree
from threading import Event

import numpy as np
import pytest
import torch

from espnet_bisinger import Sampler, Voice, read_score
from espnet_bisinger.models.vocoder.filtering import FilteringGenerator
from espnet_bisinger.training import batched
from espnet_bisinger.training.batched import BatchedBiSinger, Batcher
from espnet_bisinger.training.vocoder_export import export_vocoder
from espnet_bisinger.voice.manifest import SHIPPED_VOICE, Manifest

TESTSET = Path(__file__).parents[2] / "egs/bisinger/testset"
LINES = ("en_01", "zh_06", "mix_06")


def hold_first_batch(batcher, calls, sizes):
    """Let all the calls queue up, as they do behind a busy device."""
    queued, put, together = Event(), batcher._waiting.put, batcher.together

    class Queue:
        qsize, get = batcher._waiting.qsize, batcher._waiting.get

        def put(self, call):
            put(call)
            if self.qsize() >= calls:
                queued.set()
            queued.wait(30)

    batcher._waiting = Queue()
    batcher.together = lambda inputs: sizes.append(len(inputs)) or together(inputs)


@pytest.mark.parametrize("trained_vocoder", [False, True])
def test_a_batch_in_torch_equals_the_packed_voice(tmp_path, monkeypatch, trained_vocoder):
    folder, sampler = SHIPPED_VOICE, Sampler(steps=2)
    if trained_vocoder:
        folder, manifest = copytree(folder, tmp_path / "voice"), Manifest.read(folder)
        torch.manual_seed(0)
        generator = FilteringGenerator(manifest.audio, 16, 16, 1).eval()
        export_vocoder(generator, manifest.audio, folder)
        replace(manifest, vocoder="hifigan").write(folder)
        monkeypatch.setattr(batched, "load_generator", lambda _: generator)
    model, sizes = BatchedBiSinger(folder, folder if trained_vocoder else None, "cpu"), []
    batchers = [model._acoustic._encoder, model._acoustic._batcher(sampler)]
    for batcher in [*batchers, model.vocoder.network] if trained_vocoder else batchers:
        hold_first_batch(batcher, len(LINES), sizes)
    scores = [read_score(TESTSET / f"{line}.musicxml") for line in LINES]
    voice, packed = Voice(model), Voice.load(folder)
    with ThreadPoolExecutor(len(LINES)) as pool:
        sung = list(pool.map(lambda score: voice.sing(score, sampler=sampler), scores))
    assert max(sizes) >= len(LINES)
    for samples, score in zip(sung, scores, strict=True):
        wanted = packed.sing(score, sampler=sampler)
        assert np.abs(samples - wanted).max() < 0.002 * np.abs(wanted).max()


def test_a_failed_batch_fails_every_caller():
    def run(mask, values):
        raise RuntimeError("out of memory")

    batcher = Batcher(run, "cpu")
    hold_first_batch(batcher, 3, [])
    with ThreadPoolExecutor(3) as pool:
        calls = [pool.submit(batcher, np.ones(2)) for _ in range(3)]
    assert [str(call.exception()) for call in calls] == ["out of memory"] * 3
