"""CLUSTERGEN's three ways to cut frames into a tree's examples, and to join its answers again.

All work in state time, in which state number s lasts from s to s + 1.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from espnet_bisinger.audio.world import between
from espnet_bisinger.clustergen.trees import Trees

POINTS_PER_STATE = 3


@dataclass(frozen=True)
class States:
    """For each state in order: the number of its tree, its context, and how many frames it has."""

    keys: np.ndarray
    rows: np.ndarray
    lengths: np.ndarray

    @property
    def edges(self) -> np.ndarray:
        return np.concatenate([[0], np.cumsum(self.lengths)])

    def places(self) -> tuple[np.ndarray, np.ndarray]:
        """Each frame's state, and how many frames of that state have passed at its middle."""
        states = np.arange(len(self.lengths)).repeat(self.lengths)
        return states, np.arange(len(states)) + 0.5 - self.edges[states]


class Method(Protocol):
    @property
    def extra_inputs(self) -> int:
        """Values that it adds to a state's context."""

    @property
    def points(self) -> int:
        """Frames that a leaf holds."""

    def examples(
        self, states: States, frames: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Keys, rows and targets."""

    def generate(self, states: States, trees: Trees) -> np.ndarray: ...


class Frame:
    """Each frame is predicted alone, knowing its place in its state."""

    extra_inputs, points = 3, 1

    def examples(
        self, states: States, frames: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        return *self._inputs(states), frames

    def generate(self, states: States, trees: Trees) -> np.ndarray:
        return smoothed(trees.predict(*self._inputs(states)))

    def _inputs(self, states: States) -> tuple[np.ndarray, np.ndarray]:
        own, age = states.places()
        places = np.column_stack([age, states.lengths[own] - age, age / states.lengths[own]])
        return states.keys[own], np.hstack([states.rows[own], places], dtype=np.float32)


@dataclass(frozen=True)
class Trajectory:
    """A leaf holds a state's whole course, which is stretched to the state's length.

    With `overlap`, the course runs from the middle of the state before to the middle of the next,
    and neighbours are added under triangular windows.
    """

    overlap: bool
    extra_inputs = 0

    @property
    def points(self) -> int:
        return POINTS_PER_STATE * (1 + self.overlap) + 1

    def examples(
        self, states: States, frames: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        count = len(states.lengths)
        offsets = np.arange(self.points) / POINTS_PER_STATE - self.overlap / 2
        times = np.interp(np.arange(count)[:, None] + offsets, np.arange(count + 1), states.edges)
        return states.keys, states.rows, between(frames, times - 0.5).reshape(count, -1)

    def generate(self, states: States, trees: Trees) -> np.ndarray:
        count = len(states.lengths)
        courses = trees.predict(states.keys, states.rows).reshape(count * self.points, -1)
        own, age = states.places()
        times = own + age / states.lengths[own]

        def heard_from(state: np.ndarray) -> np.ndarray:
            place = (times - state + self.overlap / 2) * POINTS_PER_STATE
            return between(courses, state * self.points + place)

        if not self.overlap:
            return smoothed(heard_from(own))
        off_centre = times - own - 0.5
        neighbour = (own + np.sign(off_centre).astype(int)).clip(0, count - 1)
        share = np.abs(off_centre, dtype=np.float32)[:, None]
        return smoothed((1 - share) * heard_from(own) + share * heard_from(neighbour))


METHODS: dict[str, Method] = {
    "frame": Frame(),
    "trajectory": Trajectory(overlap=False),
    "overlap_add": Trajectory(overlap=True),
}


def smoothed(frames: np.ndarray, reach: int = 1) -> np.ndarray:
    """A moving average over `reach` frames on each side."""
    padded = np.concatenate([frames[:1]] * reach + [frames] + [frames[-1:]] * reach)
    return np.lib.stride_tricks.sliding_window_view(padded, 2 * reach + 1, axis=0).mean(axis=-1)
