"""Sing one phrase with a packed voice of trees."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from espnet_bisinger.audio.pitch import to_hertz
from espnet_bisinger.clustergen import notes
from espnet_bisinger.clustergen.frames import PITCH, VOICING
from espnet_bisinger.clustergen.mlsa import vocode
from espnet_bisinger.clustergen.model import TreeModel
from espnet_bisinger.lyrics.phones import VOWELS
from espnet_bisinger.voice.beats import Beat, frames_of
from espnet_bisinger.voice.model import Repertoire, Singer, SungPhrase
from espnet_bisinger.voice.sampler import Sampler
from espnet_bisinger.voice.timing import fit
from espnet_bisinger.voice.tokens import STYLES

KIND = "clustergen"


class SingingTrees:
    def __init__(self, folder: Path) -> None:
        self._model, described = TreeModel.read(folder, KIND, notes.WIDTH, _repertoire)
        self.manifest = Repertoire(self._model.audio, *described)

    def render(
        self,
        beats: Sequence[Beat],
        singer: Singer,
        sampler: Sampler | None,
        rng: np.random.Generator,
    ) -> SungPhrase:
        model, rate = self._model, self.manifest.audio.frame_rate
        ids = self.manifest.singers.index(singer), STYLES.index(singer.style)
        phones = notes.sung_phones(beats, *ids)
        natural = model.lengths(phones).astype(float)
        edges = fit(beats, natural.sum(axis=1) / rate, rate)
        frames = model.frames(phones, notes.held_in_the_middle(natural, np.diff(edges)))
        frames[:, PITCH] += notes.written_pitch(beats, np.arange(edges[0], edges[-1]), rate)
        frames[frames_of(VOWELS, beats, edges), VOICING] = 1
        return SungPhrase(edges, to_hertz(frames[:, PITCH]), vocode(frames, model.audio, rng))


def _repertoire(
    trained_phones: dict, singers: list
) -> tuple[dict[str, list[str]], tuple[Singer, ...]]:
    described = tuple(
        Singer(str(each["name"]), int(each["low"]), int(each["high"]), each["style"])
        for each in singers
    )
    if not described or any(singer.style not in STYLES for singer in described):
        raise ValueError(f"it needs a singer, and styles from {', '.join(STYLES)}")
    return dict(trained_phones), described
