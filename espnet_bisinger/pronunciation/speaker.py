"""A packed Japanese voice, for `bisinger speak`. It needs neither torch nor ESPnet."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from espnet_bisinger.errors import InputError
from espnet_bisinger.lyrics.registry import Registry
from espnet_bisinger.pronunciation.renderer import Renderer
from espnet_bisinger.pronunciation.sentences import tagged_sentences
from espnet_bisinger.pronunciation.speech import AUDIO, Speech, collapse
from espnet_bisinger.pronunciation.tokens import MODEL_FILE, Tokenizer, has_tag, with_marks
from espnet_bisinger.voice.folder import read_manifest
from espnet_bisinger.voice.network import Network

KIND = "japanese-tags"
SECONDS_BETWEEN_SENTENCES = 0.25


@dataclass(frozen=True)
class Manifest:
    """`first_mark` is the id of the first tag token. `learned` are the kanji words it has heard."""

    first_mark: int
    learned: frozenset[str]

    @classmethod
    def parse(cls, first_mark: int, learned: list[str]) -> "Manifest":
        return cls(int(first_mark), frozenset(learned))


def graph_paths(folder: Path, tagged: bool) -> tuple[Path, Path]:
    prefix = "tagged_" * tagged
    return folder / f"{prefix}speller.onnx", folder / f"{prefix}intoner.onnx"


class TaggedSpeaker:
    sample_rate = AUDIO.rate

    def __init__(self, folder: Path) -> None:
        self._manifest = read_manifest(folder, KIND, Manifest.parse)
        self._tokenizer, self._renderer = Tokenizer(folder / MODEL_FILE), Renderer(folder)
        if self._manifest.first_mark != len(self._tokenizer.pieces) + 1:  # ESPnet adds <sos/eos>.
            raise InputError(f"{folder / MODEL_FILE}: it does not match the voice's manifest")
        self._networks = {
            tagged: [Network(path) for path in graph_paths(folder, tagged)]
            for tagged in (False, True)
        }

    def speak(
        self, text: str, *, source: str = "text", registry: Registry | None = None, seed: int = 0
    ) -> np.ndarray:
        letters = set(self._tokenizer.pieces)
        sentences = tagged_sentences(text, source, registry, letters, self._manifest.learned)
        gap = np.zeros(round(SECONDS_BETWEEN_SENTENCES * AUDIO.rate), np.float32)
        takes = (self._renderer(self.read(sentence), seed) for sentence in sentences)
        return np.concatenate([piece for take in takes for piece in (gap, take)][1:])

    def read(self, sentence: str) -> Speech:
        """A sentence with no tag goes to the backbone as it was before the adapter."""
        speller, intoner = self._networks[has_tag(sentence)]
        tokens = with_marks(sentence, self._tokenizer, self._manifest.first_mark)
        scores, cues = speller(np.array(tokens))
        phones, starts = collapse(scores)
        return Speech(phones, *intoner(phones, cues[starts]))


def load(folder: Path) -> TaggedSpeaker:
    return TaggedSpeaker(folder)
