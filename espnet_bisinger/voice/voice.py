"""Load a packed voice and sing scores with it."""

import logging
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from espnet_bisinger.audio.synthesis import peak_gain
from espnet_bisinger.errors import InputError
from espnet_bisinger.lyrics import Registry, SungNote, pronounce
from espnet_bisinger.parallel import usable_cores
from espnet_bisinger.score import Score
from espnet_bisinger.speaker import SPEAKERS
from espnet_bisinger.voice.beats import SILENCE, Beat, frames_of
from espnet_bisinger.voice.breath import breath
from espnet_bisinger.voice.dynamics import with_dynamics
from espnet_bisinger.voice.folder import voice_kind
from espnet_bisinger.voice.manifest import SHIPPED_VOICE
from espnet_bisinger.voice.model import Model, SungPhrase
from espnet_bisinger.voice.phrases import split_phrases
from espnet_bisinger.voice.render import PackedBiSinger
from espnet_bisinger.voice.sampler import Sampler
from espnet_bisinger.voice.singers import choose_singer
from espnet_bisinger.voice.substitution import substitute

logger = logging.getLogger(__name__)

TAIL_SECONDS = 0.15
OPENING_FADE_SECONDS = 0.005
PHRASE_FADE_SECONDS = 0.05


@dataclass(frozen=True)
class Performance:
    """Mono float32 samples from the score's time 0, and each part's sung pitch.

    `hertz` is (parts, frames), and NaN in rests.
    """

    samples: np.ndarray
    rate: int
    hertz: np.ndarray
    frame_rate: float


class Voice:
    def __init__(self, model: Model) -> None:
        self._model = model
        self.manifest = model.manifest
        self.sample_rate = model.manifest.audio.rate

    @classmethod
    def load(cls, folder: str | Path = SHIPPED_VOICE) -> "Voice":
        kind = voice_kind(Path(folder))
        if kind in SPEAKERS:
            raise InputError(f"{folder}: a {kind} voice does not sing; try bisinger speak")
        if kind == "clustergen":
            from espnet_bisinger.clustergen.singer import SingingTrees

            return cls(SingingTrees(Path(folder)))
        return cls(PackedBiSinger(Path(folder)))

    def sing(self, score: Score, **options: Any) -> np.ndarray:
        """Mono float32 samples at `sample_rate`. The options are those of `perform`."""
        return self.perform([score], **options).samples

    def perform(
        self,
        parts: Sequence[Score],
        *,
        singer: str | None = None,
        language: str | None = None,
        registry: Registry | None = None,
        pronounced: Sequence[Sequence[SungNote]] | None = None,
        seed: int = 0,
        sampler: Sampler | None = None,
        substitution: bool = True,
        threads: int | None = None,
        progress: Callable[[int, int], None] = lambda done, total: None,
    ) -> Performance:
        """Sing the parts together. `progress` is told how many phrases are done, of how many.

        `pronounced` gives each part's phones, in place of those of its lyrics.
        """
        audio = self.manifest.audio
        pronounced = pronounced or [pronounce(part, language, registry) for part in parts]
        phrases = [
            self._phrases(notes, part.source, substitution)
            for notes, part in zip(pronounced, parts, strict=True)
        ]
        singers = [choose_singer(self.manifest.singers, part, singer) for part in parts]
        jobs = [(part, beats) for part, each in enumerate(phrases) for beats in each]
        frames = audio.frames(max(part.seconds for part in parts) + TAIL_SECONDS)
        samples = np.zeros(frames * audio.hop, np.float32)
        hertz = np.full((len(parts), frames), np.nan, np.float32)

        def sing_phrase(job: int) -> SungPhrase:
            part, beats = jobs[job]
            rng = np.random.default_rng([seed, job])
            phrase = self._model.render(beats, singers[part], sampler, rng)
            start = phrase.edges[0] / audio.frame_rate
            shaped = with_dynamics(phrase.samples, start, audio.rate, parts[part].dynamics)
            return _framed(replace(phrase, samples=shaped), beats, audio.rate)

        quiet_since = [0] * len(parts)
        for job, phrase in enumerate(_in_threads(sing_phrase, len(jobs), threads)):
            part, (start, onset, *_, release, _) = jobs[job][0], phrase.edges
            room = (onset - quiet_since[part]) / audio.frame_rate
            inhale = breath(room, phrase.samples, audio.rate, np.random.default_rng([seed, job]))
            _mix(samples, inhale, onset * audio.hop - len(inhale))
            _mix(samples, phrase.samples, start * audio.hop)
            hertz[part, onset:release] = phrase.hertz[onset - start : release - start]
            quiet_since[part] = release
            _report_lost_phones(parts[part], phrase, audio.frame_rate)
            progress(job + 1, len(jobs))
        _finish(samples, audio.rate)
        return Performance(samples, audio.rate, hertz, audio.frame_rate)

    def _phrases(
        self, notes: Sequence[SungNote], source: str, substitution: bool
    ) -> list[list[Beat]]:
        if substitution:
            notes = substitute(notes, self.manifest.trained_phones, source)
        return split_phrases(notes)


def _in_threads(
    sing_phrase: Callable[[int], SungPhrase], count: int, threads: int | None
) -> Iterator[SungPhrase]:
    """Phrases share out the cores better than the small matrix products inside them do."""
    pool = ThreadPoolExecutor(threads or usable_cores())
    try:
        with threadpool_limits(1, "blas"):
            yield from pool.map(sing_phrase, range(count))
    finally:
        pool.shutdown(cancel_futures=True)


def _framed(phrase: SungPhrase, beats: Sequence[Beat], rate: int) -> SungPhrase:
    """Fade the ends, where a voice trained on recordings has room noise. Rests have no pitch."""
    fade = np.linspace(0, 1, round(PHRASE_FADE_SECONDS * rate), dtype=np.float32)
    phrase.samples[: len(fade)] *= fade
    phrase.samples[-len(fade) :] *= fade[::-1]
    phrase.hertz[frames_of({SILENCE}, beats, phrase.edges)] = np.nan
    return phrase


def _mix(samples: np.ndarray, sound: np.ndarray, start: int) -> None:
    target = samples[max(start, 0) : max(start + len(sound), 0)]
    target += sound[max(-start, 0) :][: len(target)]


def _report_lost_phones(score: Score, phrase: SungPhrase, frame_rate: float) -> None:
    sung = phrase.edges[1:-1]
    if len(lost := sung[:-1][np.diff(sung) == 0]):
        seconds = lost[0] / frame_rate
        note = min(score.notes, key=lambda note: abs((note.start + note.end) / 2 - seconds))
        logger.warning("%s, %s: too short to sound every phone", score.source, note.place)


def _finish(samples: np.ndarray, rate: int) -> None:
    """Soften a start in mid-sound, and turn the whole down if any of it would clip."""
    fade = np.linspace(0, 1, round(OPENING_FADE_SECONDS * rate), dtype=np.float32)
    samples[: len(fade)] *= fade
    samples *= peak_gain(samples)
