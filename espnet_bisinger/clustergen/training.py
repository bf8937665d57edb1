"""From labelled frames to the trees of a voice."""

import logging
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from espnet_bisinger.audio.settings import AudioSettings
from espnet_bisinger.clustergen.frames import CEPSTRA, PITCH, SPECTRUM, VOICING
from espnet_bisinger.clustergen.growing import grow
from espnet_bisinger.clustergen.model import Labelled, TreeModel, across_phones
from espnet_bisinger.clustergen.settings import Settings
from espnet_bisinger.clustergen.trajectories import METHODS, States
from espnet_bisinger.clustergen.trees import Trees
from espnet_bisinger.voice.beats import SILENCE

logger = logging.getLogger(__name__)

DURATION_LEAF, PITCH_LEAF, MOVING_LEAF = 2, 3, 3
"""The smallest leaves of these trees, as multiples of the spectrum's."""
MOVING_ROUNDS = 4
DECIBELS = 10 * np.sqrt(2) / np.log(10)


def grow_model(corpus: Labelled, audio: AudioSettings, settings: Settings, jobs: int) -> TreeModel:
    inventory, leaf = sorted(set(corpus.phones.names)), settings.smallest_leaf
    if settings.move_labels:
        corpus = move_labels(corpus, inventory, MOVING_LEAF * leaf, jobs)
    phones, states = corpus.phones, corpus.phones.states(inventory, corpus.lengths)

    def trees_for(states: States, frames: np.ndarray, leaf: int) -> Trees:
        keys, rows, targets = METHODS[settings.model].examples(states, frames)
        return grow(keys, rows, targets, max(1, leaf * len(keys) // len(states.keys)), jobs)

    logger.info("Growing trees for %d phones, on %d frames", len(inventory), len(corpus.frames))
    numbers = phones.numbers(inventory)
    return TreeModel(
        audio,
        settings,
        inventory,
        durations=grow(numbers, phones.contexts, corpus.lengths, DURATION_LEAF * leaf, jobs),
        spectra=trees_for(states, corpus.frames[:, SPECTRUM], leaf),
        pitch=trees_for(across_phones(states), corpus.frames[:, [PITCH]], PITCH_LEAF * leaf),
    )


def move_labels(corpus: Labelled, inventory: Sequence[str], leaf: int, jobs: int) -> Labelled:
    """Black and Kominek (2009): grow trees, hand each frame beside a boundary to the state that
    predicts it better, and start again."""
    cepstra = corpus.frames[:, CEPSTRA]
    sums = np.concatenate([np.zeros_like(cepstra[:1]), np.cumsum(cepstra, axis=0, dtype=float)])
    for _ in range(MOVING_ROUNDS):
        states = corpus.phones.states(inventory, corpus.lengths)
        means = np.diff(sums[states.edges], axis=0) / states.lengths[:, None].clip(min=1)
        # The lengths are what is being moved, so these trees may not ask about them.
        rows = corpus.phones.contexts.repeat(corpus.lengths.shape[1], axis=0)
        predicted = grow(states.keys, rows, means, leaf, jobs).predict(states.keys, rows)
        edges = moved_edges(states.edges, predicted, cepstra)
        logger.info("Moved %.0f%% of the boundaries", 100 * np.mean(edges != states.edges))
        corpus = replace(corpus, lengths=np.diff(edges).reshape(corpus.lengths.shape))
    return corpus


def moved_edges(edges: np.ndarray, predicted: np.ndarray, frames: np.ndarray) -> np.ndarray:
    """Move each edge by a frame at most, and leave each state a frame at least."""
    edges = edges.copy()

    def error(frame: np.ndarray, state: np.ndarray) -> np.ndarray:
        return ((frames.take(frame, 0, mode="clip") - predicted[state]) ** 2).sum(axis=1)

    for first in (1, 2):  # Every other edge, so that no state is shortened from both ends at once.
        after = np.arange(first, len(predicted), 2)
        at, before = edges[after], after - 1
        earlier = (error(at - 1, before) - error(at - 1, after)) * (at - edges[before] > 1)
        later = (error(at, after) - error(at, before)) * (edges[after + 1] - at > 1)
        edges[after] += np.argmax([earlier, np.full(len(at), 1e-9), later], axis=0) - 1
    return edges


def describe_errors(model: TreeModel, corpus: Labelled) -> str:
    """As FestVox scores a voice: frame against frame, given the durations, and without pauses."""
    made = model.frames(corpus.phones, corpus.lengths)
    sounding = np.array(corpus.phones.names) != SILENCE
    frames = sounding.repeat(corpus.lengths.sum(axis=1))
    miss, voiced = (made - corpus.frames)[frames], corpus.frames[frames, VOICING] > 0.5
    late = (model.lengths(corpus.phones) - corpus.lengths).sum(axis=1)[sounding]
    return (
        f"cepstral distance {DECIBELS * np.linalg.norm(miss[:, CEPSTRA][:, 1:], axis=1).mean():.3f}"
        f" dB, F0 error {np.sqrt(np.mean(miss[voiced, PITCH] ** 2)):.3f} semitones,"
        f" duration error {1000 * np.sqrt(np.mean(late**2)) / model.audio.frame_rate:.1f} ms"
    )
