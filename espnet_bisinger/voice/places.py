"""Tell each frame its phone and where in that phone it lies."""

import numpy as np

TIME_CONSTANTS = np.array([0.015, 0.04, 0.1, 0.25])
PLACE_WIDTH = 2 * len(TIME_CONSTANTS) + 2
NEAR_EDGES = [1, 1 + len(TIME_CONSTANTS)]
"""The two values that fade within tens of milliseconds of a phone's start and end."""


def frame_places(
    phones: np.ndarray, slurs: np.ndarray, lengths: np.ndarray, frame_rate: float
) -> tuple[np.ndarray, np.ndarray]:
    """Each frame's phone index, and (frames, PLACE_WIDTH) values that say where in it it is.

    A vowel slurred over several notes counts as one, so it is opened and closed once. Every
    value levels off with time, so a note longer than any in training still looks familiar.
    """
    index = np.repeat(np.arange(len(phones)), lengths)
    goes_on = (slurs[1:] > 0) & (phones[1:] == phones[:-1])
    run = np.concatenate([[0], np.cumsum(~goes_on)])[index]
    frames = np.arange(len(index)) + 0.5
    age = (frames - np.searchsorted(run, run))[:, None] / frame_rate
    left = (np.searchsorted(run, run, "right") - frames)[:, None] / frame_rate
    places = [
        np.exp(-age / TIME_CONSTANTS),
        np.exp(-left / TIME_CONSTANTS),
        age / (age + left) - 0.5,
        np.exp(-(age + left) / TIME_CONSTANTS[-1]),
    ]
    return index, np.hstack(places, dtype=np.float32)
