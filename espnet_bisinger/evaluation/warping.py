"""FastDTW (Salvador and Chan, 2007) at radius 1, with the path that the fastdtw package finds.

ESPnet's figures depend on that approximation: the exact path would give a lower MCD.
"""

from math import inf

import numpy as np

RADIUS = 1


def align(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The (2, steps) frames that match, of two (frames, width) arrays, by Euclidean distance."""
    if min(len(first), len(second)) < RADIUS + 2:
        starts, stops = np.zeros(len(first), int), np.full(len(first), len(second))
    else:
        starts, stops = _window(align(_halved(first), _halved(second)), len(first))
    return _cheapest_path(first, second, starts.tolist(), stops.tolist())


def _halved(frames: np.ndarray) -> np.ndarray:
    return (frames[:-1:2] + frames[1::2]) / 2


def _window(coarse: np.ndarray, length: int) -> tuple[np.ndarray, np.ndarray]:
    """For each row, the columns that lie within the radius of a path at half the resolution."""
    rows, columns = coarse
    halves = np.arange(length) // 2
    earliest = columns[np.searchsorted(rows, halves - RADIUS)]
    latest = columns[np.searchsorted(rows, halves + RADIUS, "right") - 1]
    return np.maximum(2 * (earliest - RADIUS), 0), 2 * (latest + RADIUS + 1)


def _cheapest_path(
    first: np.ndarray, second: np.ndarray, starts: list[int], stops: list[int]
) -> np.ndarray:
    above = {-1: 0.0}
    steps: list[dict[int, int]] = []
    for frame, start, stop in zip(first, starts, stops, strict=True):
        distances = np.sqrt(np.square(second[start:stop] - frame).sum(axis=1)).tolist()
        costs: dict[int, float] = {}
        steps.append({})
        for column, distance in enumerate(distances, start):
            # Ties, as in digital silence, go up, then left, then along the diagonal.
            costs[column], steps[-1][column] = min(
                (above.get(column, inf) + distance, 0),
                (costs.get(column - 1, inf) + distance, 1),
                (above.get(column - 1, inf) + distance, 2),
            )
        above = costs
    path, row, column = [], len(first) - 1, len(second) - 1
    while row >= 0:
        path.append((row, column))
        step = steps[row][column]
        row, column = row - (step != 1), column - (step != 0)
    return np.transpose(path[::-1])
