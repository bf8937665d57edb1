"""What a voice already sings, as training data, so that fine-tuning does not make it forget."""

import zlib
from functools import cache
from pathlib import Path

import numpy as np

from espnet_bisinger.audio import mel
from espnet_bisinger.corpus.demo.text import draw_line
from espnet_bisinger.corpus.melody import compose
from espnet_bisinger.corpus.speech import SpokenSyllable
from espnet_bisinger.corpus.synthetic import save_utterance
from espnet_bisinger.corpus.utterance import REHEARSED, Utterance
from espnet_bisinger.voice.render import PackedBiSinger

SYLLABLE_FRAMES = 24


def rehearse(number: int, voice: Path, folder: Path) -> list[Utterance]:
    """Sing a seeded line: every other one by the first singer, the rest by each in turn."""
    model = _model(voice)
    manifest = model.manifest
    singer = manifest.singers[0 if number % 2 else number // 2 % len(manifest.singers)]
    song = f"{REHEARSED}{singer.name}_{number:05d}"
    rng = np.random.default_rng(zlib.crc32(song.encode()))
    utterances = []
    for index, clause in enumerate(draw_line(song)):
        syllables = [syllable for word in clause for syllable in word.syllables]
        if any(syllable.language not in manifest.trained_phones for syllable in syllables):
            continue
        spoken = [
            SpokenSyllable(syllable, (at * SYLLABLE_FRAMES, (at + 1) * SYLLABLE_FRAMES))
            for at, syllable in enumerate(syllables)
        ]
        beats = compose(spoken, (singer.low, singer.high), rng)
        made = model.predict(beats, singer, manifest.sampler, rng)
        features = made.features
        if manifest.audio.features == "mel":
            features = mel.to_world(features, made.hertz, made.voiced, manifest.audio)
        origin = f"{song}_{index}", REHEARSED + singer.name, singer.style, song
        utterances.append(
            save_utterance(folder, *origin, beats, made.edges, features, made.hertz, manifest.audio)
        )
    return utterances


_model = cache(PackedBiSinger)
