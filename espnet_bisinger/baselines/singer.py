"""Sing with a trained baseline, as `Voice(TrainedBaseline(...))`."""

import importlib
import threading
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from espnet_bisinger.audio.analysis import track_pitch
from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.baselines import task_module
from espnet_bisinger.recipe.config import read_config
from espnet_bisinger.training.weights import load_model
from espnet_bisinger.voice.beats import Beat
from espnet_bisinger.voice.model import Repertoire, Singer, SungPhrase
from espnet_bisinger.voice.render import voiced_prediction
from espnet_bisinger.voice.sampler import Sampler
from espnet_bisinger.voice.timing import fit
from espnet_bisinger.voice.vocoder import load_vocoder


class TrainedBaseline:
    def __init__(
        self,
        config: Path,
        weights: Path,
        singers: Sequence[Singer],
        trained_phones: dict[str, list[str]],
        vocoder: Path | None,
    ) -> None:
        self._task = importlib.import_module(read_config(config, task_module)).Task
        self._model, args = load_model(config, weights, self._task)
        self._preprocessor = self._task.build_preprocess_fn(args, train=False)
        self.manifest = Repertoire(AudioSettings(**args.audio), trained_phones, tuple(singers))
        self._vocoder = load_vocoder(vocoder, self.manifest.audio)
        self._one_at_a_time = threading.Lock()  # Torch's seed and a module's hooks are shared.

    def render(
        self,
        beats: Sequence[Beat],
        singer: Singer,
        sampler: Sampler | None,
        rng: np.random.Generator,
    ) -> SungPhrase:
        audio, edges = self.manifest.audio, np.zeros(0, np.int64)
        arrays = self._preprocessor.of_beats(
            beats, self.manifest.singers.index(singer), singer.style
        )
        inputs = {name: torch.from_numpy(array) for name, array in arrays.items()}

        def retime(predicted: torch.Tensor) -> torch.Tensor:
            nonlocal edges
            edges = span_phrase(beats, predicted.numpy(), audio.frame_rate)
            return torch.from_numpy(np.diff(edges))

        with self._one_at_a_time, torch.no_grad():
            torch.manual_seed(rng.integers(2**31))
            outputs = self._task.sing(self._model, inputs, retime)
        if "wav" in outputs:
            samples = outputs["wav"].numpy()
            hertz = track_pitch(samples, audio)
            return SungPhrase(edges, np.where(hertz > 0, hertz, np.nan), samples)
        features = outputs["feat_gen_denorm"].numpy()
        made = voiced_prediction(beats, edges, features, outputs["hertz"], audio)
        return SungPhrase(
            edges, made.hertz, self._vocoder(made.features, made.hertz, made.voiced, rng)
        )


def span_phrase(beats: Sequence[Beat], predicted: np.ndarray, frame_rate: float) -> np.ndarray:
    """Frame edges for the predicted lengths, all scaled alike to start and end with the score.

    ESPnet takes them as they are, but then a slow phrase would lose its last words.
    """
    lengths = np.maximum(predicted, 1.0)
    start, onset, *_, release, end = fit(beats, lengths / frame_rate, frame_rate)
    reached = np.cumsum(lengths[1:-1])
    sung = onset + np.rint(reached / reached[-1] * (release - onset)).astype(np.int64)
    return np.array([start, onset, *sung, end])
