"""Speech as training data (paper 3.4.3): as plain singing, and shifted onto a melody."""

import zlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from espnet_bisinger.audio import world
from espnet_bisinger.audio.analysis import Frames
from espnet_bisinger.audio.files import read_audio, write_audio
from espnet_bisinger.audio.pitch import to_hertz, to_midi
from espnet_bisinger.audio.synthesis import synthesize
from espnet_bisinger.corpus.notes import Tune, trusted_pitch
from espnet_bisinger.corpus.phrases import cut_phrases, lay_beats
from espnet_bisinger.corpus.sound import common_gain, measure
from espnet_bisinger.corpus.speech import (
    SPEECH_SETTINGS,
    Speech,
    SpokenSyllable,
    load_frames,
    save_frames,
)
from espnet_bisinger.corpus.utterance import Utterance
from espnet_bisinger.voice.contour import pitch_contour

MELODIES = (
    (0, 4, 7, 9, 7, 4),
    (7, 5, 4, 2, 0, 2),
    (0, 0, 7, 5, 4, 5, 2),
    (4, 7, 12, 11, 7, 9, 5, 2),
    (0, 3, 5, 7, 10, 7, 3),
    (9, 7, 4, 7, 2, 4, 0),
    (0, 5, 4, 9, 7),
    (12, 7, 8, 5, 7, 3, 2, 0),
    (2, 4, 0, 7),
    (0, 2, 5, 2, 9, 12, 9, 5),
)
"""Semitones above the tonic."""
TONIC_BELOW_SPEECH = 2
SPOKEN_RANGE = 12
"""Semitones from a recording's median beyond which F0 is creak or a slip of the tracker."""


def speech_utterances(speech: Speech, folder: Path) -> list[Utterance]:
    """Each word is on the note nearest to its mean F0."""
    frames = load_frames(speech.features)
    if (gain := _gain(speech)) != 1:
        frames = _amplified(frames, gain)
        samples = gain * read_audio(speech.recording.audio, SPEECH_SETTINGS.rate)
        speech = _saved(speech, samples, frames, folder / f"{speech.recording.name}_spoken.wav")
    midi, trusted = trusted_pitch(frames, SPOKEN_RANGE)
    tunes: list[Tune] = []
    for word in _words(speech):
        span = slice(word[0].edges[0], word[-1].edges[-1])
        voiced = midi[span][trusted[span] | ~trusted[span].any()]
        tunes += _on_one_note(word, round(float(to_midi(to_hertz(voiced).mean()))))
    return cut_phrases(speech, frames, tunes, "speech", folder)


def pitch_shifted(speech: Speech, folder: Path) -> list[Utterance]:
    """Words take the notes of one melody in turn, in the speaker's range and at their own pace."""
    name = speech.recording.name
    features = _amplified(load_frames(speech.features), _gain(speech)).features
    rng = np.random.default_rng(zlib.crc32(name.encode()))
    melody = MELODIES[rng.integers(len(MELODIES))]
    tonic = round(speech.pitch) - TONIC_BELOW_SPEECH
    tunes = [
        tune
        for word, step in zip(_words(speech), cycle(melody))
        for tune in _on_one_note(word, tonic + step)
    ]
    beats, _ = lay_beats(speech.syllables, tunes, 0, len(features))
    hertz = pitch_contour(beats, np.arange(len(features)) / SPEECH_SETTINGS.frame_rate, rng)
    frames, samples = Frames(features, hertz), synthesize(features, hertz, SPEECH_SETTINGS, rng)
    shifted = _saved(speech, samples, frames, folder / f"{name}_shifted.wav")
    return cut_phrases(shifted, frames, tunes, "pseudo-singing", folder)


def _gain(speech: Speech) -> float:
    """A loaded corpus is at the common level already, but the demo's speech is louder."""
    rate = SPEECH_SETTINGS.rate
    return common_gain([measure(read_audio(speech.recording.audio, rate), rate)])


def _amplified(frames: Frames, gain: float) -> Frames:
    features = frames.features.copy()
    envelope = features[:, world.ENVELOPE] + 2 * np.log(gain)
    features[:, world.ENVELOPE] = np.maximum(envelope, np.log(world.POWER_FLOOR))
    return Frames(features, frames.hertz)


def _saved(speech: Speech, samples: np.ndarray, frames: Frames, audio: Path) -> Speech:
    stored = audio.with_suffix(".npz")
    write_audio(audio, samples[: len(frames.hertz) * SPEECH_SETTINGS.hop], SPEECH_SETTINGS.rate)
    save_frames(stored, frames)
    return replace(speech, recording=replace(speech.recording, audio=audio), features=stored)


def _words(speech: Speech) -> Iterator[list[SpokenSyllable]]:
    """What takes one note: a word, or in Mandarin a syllable."""
    remaining = iter(speech.syllables)
    for written in speech.recording.words:
        word = list(islice(remaining, len(written)))
        yield from ([each] for each in word) if written[0].language == "zh" else [word]


def _on_one_note(word: list[SpokenSyllable], midi: int) -> list[Tune]:
    return [((each.edges[each.syllable.nucleus], midi),) for each in word]
