"""The trees of a voice: from phones in context to state durations, and on to frames."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.clustergen import phonetics
from espnet_bisinger.clustergen.frames import CEPSTRA, SPECTRUM
from espnet_bisinger.clustergen.settings import Settings, audio_settings
from espnet_bisinger.clustergen.trajectories import METHODS, States, smoothed
from espnet_bisinger.clustergen.trees import Trees
from espnet_bisinger.voice.folder import read_manifest, write_manifest

STATES = 3
"""In each phone."""
LENGTH_INPUTS = 2
"""A state's row ends with the length of its phone and its own."""
LONGEST_STATE_SECONDS = 1.0
PITCH_SMOOTHING_SECONDS = 0.02
FILES = ("durations.npz", "spectra.npz", "pitch.npz")

More = TypeVar("More")


@dataclass(frozen=True)
class Phones:
    """Phones in order, and for each a row of all that a tree may ask about."""

    names: Sequence[str]
    contexts: np.ndarray

    @classmethod
    def of(cls, names: Sequence[str], prosody: np.ndarray) -> "Phones":
        return cls(names, np.hstack([phonetics.contexts(names), prosody], dtype=np.float32))

    def numbers(self, inventory: Sequence[str]) -> np.ndarray:
        """A phone that `inventory` lacks has the number of the one most like it."""
        number = {name: phonetics.nearest(name, inventory) for name in set(self.names)}
        return np.array([number[name] for name in self.names])

    def states(self, inventory: Sequence[str], lengths: np.ndarray) -> States:
        """For `lengths` of (phones, STATES) frames. Each state of each phone has its own key."""
        keys = self.numbers(inventory)[:, None] * STATES + np.arange(STATES)
        of_phones = np.column_stack([self.contexts, lengths.sum(axis=1)]).repeat(STATES, axis=0)
        rows = np.hstack([of_phones, lengths.reshape(-1, 1)], dtype=np.float32)
        return States(keys.ravel(), rows, lengths.ravel())


@dataclass(frozen=True)
class Labelled:
    """`lengths` is (phones, STATES), and shares out the frames."""

    phones: Phones
    lengths: np.ndarray
    frames: np.ndarray

    @classmethod
    def joined(cls, parts: Sequence["Labelled"]) -> "Labelled":
        names = [name for part in parts for name in part.phones.names]
        return cls(
            Phones(names, np.concatenate([part.phones.contexts for part in parts])),
            np.concatenate([part.lengths for part in parts]),
            np.concatenate([part.frames for part in parts]),
        )


def across_phones(states: States) -> States:
    """Intonation hardly depends on the phone, so all phones share its trees."""
    return States(states.keys % STATES, states.rows, states.lengths)


@dataclass(frozen=True)
class TreeModel:
    audio: AudioSettings
    settings: Settings
    inventory: Sequence[str]
    durations: Trees
    spectra: Trees
    pitch: Trees

    def lengths(self, phones: Phones) -> np.ndarray:
        """(phones, STATES) frames, not yet rounded."""
        lengths = self.durations.predict(phones.numbers(self.inventory), phones.contexts)
        return lengths.clip(1, self.audio.frames(LONGEST_STATE_SECONDS))

    def frames(self, phones: Phones, lengths: np.ndarray) -> np.ndarray:
        method, states = METHODS[self.settings.model], phones.states(self.inventory, lengths)
        pitch = method.generate(across_phones(states), self.pitch)
        pitch = smoothed(pitch, self.audio.frames(PITCH_SMOOTHING_SECONDS))
        return np.hstack([pitch, method.generate(states, self.spectra)])

    def write(self, folder: Path, kind: str, **more: Any) -> None:
        described = {"audio": asdict(self.audio), "settings": asdict(self.settings)}
        write_manifest(folder, kind, {**described, "inventory": self.inventory, **more})
        for name, trees in zip(FILES, (self.durations, self.spectra, self.pitch), strict=True):
            trees.write(folder / name)

    @classmethod
    def read(
        cls, folder: Path, kind: str, prosody_width: int, build: Callable[..., More]
    ) -> tuple["TreeModel", More]:
        """Also return what `build` makes of the manifest's further keys."""

        def parse(audio: dict, settings: dict, inventory: list, **more: Any) -> tuple:
            if not inventory or not phonetics.FEATURES.keys() >= set(inventory):
                raise ValueError("its inventory is not a list of known phones")
            return audio_settings(**audio), Settings(**settings), list(inventory), build(**more)

        audio, settings, inventory, more = read_manifest(folder, kind, parse)
        method, of_phone = METHODS[settings.model], phonetics.CONTEXT_WIDTH + prosody_width
        of_state = of_phone + LENGTH_INPUTS + method.extra_inputs
        spectrum = CEPSTRA.start - SPECTRUM.start + settings.order + 1
        shapes = (
            (len(inventory), of_phone, STATES),
            (len(inventory) * STATES, of_state, spectrum * method.points),
            (STATES, of_state, method.points),
        )
        trees = (Trees.read(folder / name, *each) for name, each in zip(FILES, shapes, strict=True))
        return cls(audio, settings, inventory, *trees), more


def whole_frames(lengths: np.ndarray) -> np.ndarray:
    """Times are rounded, never lengths, so that errors do not add up."""
    return np.diff(np.floor(np.cumsum(lengths) + 0.5), prepend=0).astype(int).reshape(lengths.shape)
