"""The converter that needs no training: a pretrained encoder, a look-up and WORLD."""

import logging
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import ClassVar

import numpy as np

from espnet_bisinger.audio import world
from espnet_bisinger.audio.analysis import Frames, analyse
from espnet_bisinger.audio.files import read_audio, write_audio
from espnet_bisinger.audio.synthesis import synthesize
from espnet_bisinger.corpus.cache import digest, sound_digest
from espnet_bisinger.corpus.speech import SPEECH_SETTINGS, load_frames, save_frames
from espnet_bisinger.corpus.timbre import mapping
from espnet_bisinger.corpus.timbre.converter import Conversion, Singer
from espnet_bisinger.corpus.timbre.encoder import RATE, Encoder, WhisperEncoder
from espnet_bisinger.corpus.timbre.mapping import Heard, Profile
from espnet_bisinger.corpus.utterance import Utterance
from espnet_bisinger.errors import InputError
from espnet_bisinger.files import whole_file
from espnet_bisinger.parallel import parallel_map

logger = logging.getLogger(__name__)

VERSION = 2
"""Raise it when the method changes, so that stored results are made anew."""
CEILING = 0.97


@dataclass(frozen=True)
class _Task:
    """One source for all its targets. Singers are named by their profiles' files."""

    source: Utterance
    profile: Path
    targets: list[tuple[Path, int, Utterance]] = field(default_factory=list)


@dataclass(frozen=True)
class Builtin:
    encoder: Encoder = field(default_factory=WhisperEncoder)
    writes_frames: ClassVar[bool] = True

    def fingerprint(self, singer: Singer, target: Singer) -> str:
        return digest(VERSION, self.encoder.name, singer.digest, target.digest)

    def convert(self, conversions: Sequence[Conversion], workspace: Path, jobs: int) -> None:
        logger.info("Fetching %s, unless cached", self.encoder.name)
        store = _Store(self.encoder, workspace / digest(VERSION, self.encoder.name))
        singers = {one.digest: one for each in conversions for one in (each.singer, each.target)}
        new = [singer for singer in singers.values() if not store.profile(singer).exists()]
        list(parallel_map(store.learn, new, jobs, "Learning timbres"))
        tasks: dict[str, _Task] = {}
        for each in conversions:
            task = tasks.setdefault(
                each.source.name, _Task(each.source, store.profile(each.singer))
            )
            task.targets.append((store.profile(each.target), each.semitones, each.result))
        list(parallel_map(partial(_convert, store), list(tasks.values()), jobs, "Converting"))


@dataclass(frozen=True)
class _Store:
    """Keeps on disk what is slow to make, so that workers hold only what they are using."""

    encoder: Encoder
    folder: Path

    def profile(self, singer: Singer) -> Path:
        return self.folder / "profiles" / f"{singer.digest}.npz"

    def learn(self, singer: Singer) -> None:
        profile = mapping.learn_profile([self.hear(each) for each in singer.material])
        if not profile.keys[:, -1].any():
            raise InputError(f"{singer.name} has no voiced sound to learn a timbre from")
        _save(self.profile(singer), profile)

    def hear(self, utterance: Utterance) -> Heard:
        path = self.folder / "heard" / f"{sound_digest(utterance)}.npz"
        if not path.exists():
            frames = _frames(utterance)
            content = self.encoder(read_audio(utterance.audio, RATE)).astype(np.float16)
            steps = np.arange(len(frames.hertz[:: mapping.STEP]))
            _save(path, Heard(frames.features, frames.hertz, content.take(steps, 0, mode="clip")))
        return Heard(**_load(path))


def _frames(utterance: Utterance) -> Frames:
    if utterance.frames:
        return load_frames(utterance.frames)
    try:
        return analyse(read_audio(utterance.audio, SPEECH_SETTINGS.rate), SPEECH_SETTINGS)
    except InputError as error:
        raise InputError(f"{utterance.audio}: {error}") from None


def _convert(store: _Store, task: _Task) -> None:
    heard, singer = store.hear(task.source), Profile(**_load(task.profile))
    detail = mapping.remainder(heard, singer)
    for path, semitones, result in task.targets:
        target, ratio = Profile(**_load(path)), _formant_ratio(task.profile, path)
        hertz = heard.hertz * 2 ** (semitones / 12)
        features = mapping.convert_features(heard, detail, singer, target, ratio, hertz)
        _write(result, features, hertz)


@cache
def _formant_ratio(singer: Path, target: Path) -> float:
    return mapping.formant_ratio(Profile(**_load(singer)), Profile(**_load(target)))


def _write(result: Utterance, features: np.ndarray, hertz: np.ndarray) -> None:
    rng = np.random.default_rng(zlib.crc32(result.name.encode()))
    samples = synthesize(features, hertz, SPEECH_SETTINGS, rng)
    # A lower voice has higher peaks at the same power.
    gain = CEILING / max(np.abs(samples).max(), CEILING)
    features[:, world.ENVELOPE] += 2 * np.log(gain)
    assert result.frames
    save_frames(result.frames, Frames(features, hertz))
    write_audio(result.audio, gain * samples, SPEECH_SETTINGS.rate)


def _save(path: Path, arrays: Heard | Profile) -> None:
    with whole_file(path) as draft:
        np.savez(draft, **vars(arrays))


def _load(path: Path) -> dict[str, np.ndarray]:
    with np.load(path) as stored:
        return dict(stored)
