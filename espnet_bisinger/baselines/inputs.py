"""The recipe's streams in the form that ESPnet's models take, for training and for singing."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from espnet2.train.preprocessor import SVSPreprocessor

from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.corpus.datadir import NOMINAL_TEMPO, SLUR_LYRIC
from espnet_bisinger.lyrics.phones import LANGUAGES
from espnet_bisinger.training.task import EvenShares
from espnet_bisinger.voice.beats import Beat
from espnet_bisinger.voice.tokens import STYLES


class Preprocessor(SVSPreprocessor):
    """ESPnet's models take one singer id and one language id for a whole utterance.

    So each style of a singer gets an id of its own, and the language is that of most phones.
    """

    def __init__(self, train: bool, tokens: Sequence[str], audio: AudioSettings) -> None:
        super().__init__(train, "phn", tokens, fs=audio.rate, hop_length=audio.hop)
        self.phn_seg: EvenShares = EvenShares(self.phn_seg)

    def __call__(self, uid: str, data: dict[str, Any]) -> dict[str, np.ndarray]:
        if "sids" in data:  # For statistics, ESPnet first passes the score and label alone.
            singer, style = data["sids"]
            data["sids"] = np.array([singer * len(STYLES) + style])
            data["lids"] = np.array([np.bincount(data["lids"]).argmax()])
        return super().__call__(uid, data)

    def of_beats(self, beats: Sequence[Beat], singer: int, style: str) -> dict[str, np.ndarray]:
        """What the loader would give for this score, had it no labels."""
        notes = [
            (beat.start, beat.end, SLUR_LYRIC * beat.slur, beat.midi, "_".join(beat.phones))
            for beat in beats
        ]
        data = {
            "text": " ".join(phone for beat in beats for phone in beat.phones),
            "score": (NOMINAL_TEMPO, notes),
            "sids": (singer, STYLES.index(style)),
            "lids": [LANGUAGES.index(beat.language) for beat in beats for _ in beat.phones],
        }
        return {name: each for name, each in self("", data).items() if each is not None}


def id_counts(singers: int) -> dict[str, int]:
    return {"spks": singers * len(STYLES), "langs": len(LANGUAGES)}
