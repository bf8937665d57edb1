"""Cut an aligned recording with notes into utterances."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
import soundfile

from espnet_bisinger.audio import world
from espnet_bisinger.audio.analysis import Frames
from espnet_bisinger.audio.files import write_audio
from espnet_bisinger.corpus.cache import digest
from espnet_bisinger.corpus.notes import Tune
from espnet_bisinger.corpus.speech import SPEECH_SETTINGS, Speech, SpokenSyllable, save_frames
from espnet_bisinger.corpus.utterance import Utterance
from espnet_bisinger.voice.beats import Beat, rest, syllable_beats

LONGEST_FRAMES = SPEECH_SETTINGS.frames(17)
LONGEST_PAUSE_FRAMES = SPEECH_SETTINGS.frames(2)
EDGE_REST_FRAMES = (SPEECH_SETTINGS.frames(0.03), SPEECH_SETTINGS.frames(0.5))
"""The least and the most of a rest at either end. Silence is added where the audio has less."""


def cut_phrases(
    speech: Speech, frames: Frames, tunes: Sequence[Tune], style: str, folder: Path
) -> list[Utterance]:
    """`frames` are those of `speech`. A recording that needs no cutting keeps its own files."""
    recording, syllables, count = speech.recording, speech.syllables, len(frames.hertz)
    least, most = EDGE_REST_FRAMES
    utterances: list[Utterance] = []
    for first, stop in _phrases(syllables, 0, len(syllables)):
        opens, closes = syllables[first].edges[0], syllables[stop - 1].edges[-1]
        start = max(opens - most, syllables[first - 1].edges[-1] if first else 0)
        end = min(closes + most, syllables[stop].edges[0] if stop < len(syllables) else count)
        padding = max(least - (opens - start), 0), max(least - (end - closes), 0)
        audio, features = recording.audio, speech.features
        if (start, end, padding) != (0, count, (0, 0)):
            audio, features = _excerpt(audio, frames, slice(start, end), padding, folder)
        span = start - padding[0], end + padding[1]
        beats, edges = lay_beats(syllables[first:stop], tunes[first:stop], *span)
        name = f"{recording.name}_{style}{len(utterances):02d}"
        origin = recording.singer, style, recording.song or recording.name
        utterances.append(Utterance(name, audio, *origin, beats, edges, features))
    return utterances


def lay_beats(
    syllables: Sequence[SpokenSyllable], tunes: Sequence[Tune], start: int, end: int
) -> tuple[tuple[Beat, ...], tuple[float, ...]]:
    """Beats and phone edges, in seconds from frame `start`, with a rest in every gap."""

    def seconds(frame: int) -> float:
        return (frame - start) / SPEECH_SETTINGS.frame_rate

    onsets = [_onset(each) for each in syllables] + [end]
    following = [each.edges[0] for each in syllables[1:]] + [None]
    beats = [rest(0.0, seconds(onsets[0]), syllables[0].syllable.language)]
    edges = [start]
    for at, (each, tune) in enumerate(zip(syllables, tunes, strict=True)):
        pauses = each.edges[-1] != following[at]
        slurs, held = [frame for frame, _ in tune[1:]], each.syllable.nucleus + 1
        times = map(seconds, [onsets[at], *slurs, each.edges[-1] if pauses else onsets[at + 1]])
        notes = [(*span, midi) for span, (_, midi) in zip(pairwise(times), tune, strict=True)]
        beats += syllable_beats(each.syllable, notes)
        edges += [*each.edges[:held], *slurs, *each.edges[held:-1]]
        if pauses:
            beats.append(rest(beats[-1].end, seconds(onsets[at + 1]), each.syllable.language))
            edges.append(each.edges[-1])
    return tuple(beats), tuple(map(seconds, [*edges, end]))


def _onset(spoken: SpokenSyllable) -> int:
    return spoken.edges[next(syllable_beats(spoken.syllable, [(0, 0, 0)])).lead]


def _phrases(
    syllables: Sequence[SpokenSyllable], first: int, stop: int
) -> Iterator[tuple[int, int]]:
    """Halve at the longest pause, or without one in the middle, until every part is short."""
    pauses = {
        at: syllables[at].edges[0] - syllables[at - 1].edges[-1] for at in range(first + 1, stop)
    }
    length = syllables[stop - 1].edges[-1] - syllables[first].edges[0]
    if not pauses or (length <= LONGEST_FRAMES and max(pauses.values()) <= LONGEST_PAUSE_FRAMES):
        yield first, stop
    else:
        cut = max(pauses, key=lambda at: (pauses[at], -abs(2 * at - first - stop)))
        yield from _phrases(syllables, first, cut)
        yield from _phrases(syllables, cut, stop)


def _excerpt(
    source: Path, frames: Frames, kept: slice, padding: tuple[int, int], folder: Path
) -> tuple[Path, Path]:
    audio = folder / f"{digest(str(source), source.stat().st_mtime_ns, kept, padding)}.wav"
    stored, hop = audio.with_suffix(".npz"), SPEECH_SETTINGS.hop
    if not (audio.exists() and stored.exists()):
        samples, rate = soundfile.read(source, start=kept.start * hop, stop=kept.stop * hop)
        write_audio(audio, np.pad(samples, np.multiply(padding, hop)), rate)
        features = np.pad(frames.features[kept], (padding, (0, 0)), "edge")
        added = np.pad(np.zeros(kept.stop - kept.start, bool), padding, constant_values=True)
        features[added, world.ENVELOPE] = np.log(world.POWER_FLOOR)
        features[added, world.VOICING] = 0
        save_frames(stored, Frames(features, np.pad(frames.hertz[kept], padding, "edge")))
    return audio, stored
