"""A flat-start HMM aligner: left-to-right states, one Gaussian each, Viterbi training."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

import numba
import numpy as np
from tqdm import trange

from espnet_bisinger.errors import InputError

STATES_PER_UNIT = 3
PASSES = 14
PRIOR_FRAMES = 20
"""A rare state's variance leans on the pooled one with this weight."""
SHORTEST_OPTIONAL = 3
"""An optional unit holds each state this long, or a pause would swallow a stop's closure."""
STRAY_PENALTY = 100.0
"""For each frame outside a unit's window. It is finite so that some path always exists."""


@dataclass(frozen=True)
class Chain:
    """An utterance as units that share a model when equal. Optional ones may be skipped."""

    name: str
    features: np.ndarray
    units: Sequence[Hashable]
    optional: Sequence[bool]
    first_guess: np.ndarray
    """The unit of each frame before anything is learned."""
    windows: np.ndarray
    """(units, 2): the frames between which each unit is known to lie."""


@dataclass(frozen=True)
class Aligner:
    """Units are numbered from 1. Number 0 is an average sound, for units never trained on."""

    numbers: Mapping[Hashable, int]
    weights: np.ndarray

    def lengths(self, chain: Chain) -> np.ndarray:
        """How many frames each unit takes."""
        return self.state_lengths(chain).sum(axis=1)

    def state_lengths(self, chain: Chain) -> np.ndarray:
        """(units, STATES_PER_UNIT): how many frames each state of each unit takes."""
        graph = _Graph(chain, self.numbers)
        path = graph.best_path(self.weights)
        lengths = np.zeros((len(chain.units), STATES_PER_UNIT), int)
        np.add.at(lengths, (graph.units[path], graph.models[path] % STATES_PER_UNIT), 1)
        return lengths


def train_aligner(chains: Sequence[Chain]) -> Aligner:
    units = dict.fromkeys(unit for chain in chains for unit in chain.units)
    numbers = {unit: number for number, unit in enumerate(units, 1)}
    states = (len(numbers) + 1) * STATES_PER_UNIT
    graphs = [_Graph(chain, numbers) for chain in chains]
    weights = _fit_gaussians(graphs, [graph.first_path for graph in graphs], states)
    for _ in trange(PASSES - 1, desc="Training the aligner", mininterval=2):
        weights = _fit_gaussians(graphs, [graph.best_path(weights) for graph in graphs], states)
    return Aligner(numbers, weights)


class _Graph:
    """One chain's states. `skips[s]` is the state that may jump an optional unit to reach s."""

    def __init__(self, chain: Chain, numbers: Mapping[Hashable, int]) -> None:
        self.features = chain.features
        repeats = np.where(chain.optional, SHORTEST_OPTIONAL, 1)
        sizes = repeats * STATES_PER_UNIT
        firsts = np.cumsum(sizes) - sizes
        if sizes[~np.array(chain.optional)].sum() > len(chain.features):
            raise InputError(f"{chain.name}: the audio is too short for its text")
        self.units = np.repeat(np.arange(len(sizes)), sizes)
        models = np.array([numbers.get(unit, 0) for unit in chain.units])
        within = (np.arange(sizes.sum()) - firsts[self.units]) // repeats[self.units]
        self.models = models[self.units] * STATES_PER_UNIT + within
        self.windows = chain.windows[self.units]
        self.skips = np.full(sizes.sum(), -1)
        skipped = np.flatnonzero(chain.optional)
        self.skips[firsts[skipped + 1]] = firsts[skipped] - 1
        guess = chain.first_guess
        age = np.arange(len(guess)) - np.searchsorted(guess, guess)
        self.first_path = firsts[guess] + age * sizes[guess] // np.bincount(guess)[guess]

    def moments(self) -> np.ndarray:
        """1, x and x squared: a Gaussian's statistics and its log density are linear in them."""
        return np.hstack([np.ones_like(self.features[:, :1]), self.features, self.features**2])

    def best_path(self, weights: np.ndarray) -> np.ndarray:
        used, columns = np.unique(self.models, return_inverse=True)
        return _viterbi(self.moments() @ weights[used].T, columns, self.skips, self.windows)


def _fit_gaussians(graphs: list[_Graph], paths: list[np.ndarray], states: int) -> np.ndarray:
    totals = np.zeros((states, 1 + 2 * graphs[0].features.shape[1]))
    for graph, path in zip(graphs, paths, strict=True):
        entries = np.flatnonzero(np.diff(path, prepend=-1))
        np.add.at(totals, graph.models[path[entries]], np.add.reduceat(graph.moments(), entries))
    count, (first, second) = totals[:, :1], np.hsplit(totals[:, 1:], 2)
    mean = first / np.maximum(count, 1)
    scatter = second - mean * first
    pooled = scatter.sum(axis=0) / count.sum()
    # The floor keeps digital silence from having no variance at all.
    variance = np.maximum((scatter + PRIOR_FRAMES * pooled) / (count + PRIOR_FRAMES), 0.1 * pooled)
    constant = (mean**2 / variance + np.log(variance)).sum(axis=1, keepdims=True)
    return np.hstack([-constant / 2, mean / variance, -0.5 / variance]).astype(np.float32)


@numba.njit
def _viterbi(
    scores: np.ndarray, columns: np.ndarray, skips: np.ndarray, windows: np.ndarray
) -> np.ndarray:
    frames, states = len(scores), len(columns)
    steps = np.zeros((frames, states), np.int8)  # One byte each, so that a whole song fits.
    best = np.full(states, -np.inf)
    best[0] = 0.0
    for frame in range(1, frames):
        for state in range(states - 1, -1, -1):
            source = state
            for other in (state - 1, skips[state]):
                if other >= 0 and best[other] > best[source]:
                    source = other
            strays = not windows[state, 0] <= frame < windows[state, 1]
            best[state] = best[source] + scores[frame, columns[state]] - STRAY_PENALTY * strays
            steps[frame, state] = state - source
    path = np.full(frames, states - 1)
    for frame in range(frames - 1, 0, -1):
        path[frame - 1] = path[frame] - steps[frame, path[frame]]
    return path
