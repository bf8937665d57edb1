"""Regression trees as plain arrays."""

import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from espnet_bisinger.errors import InputError

LEAF = -1
MOST_BYTES = 2**30
LARGEST_VALUE = 1e6


@dataclass(frozen=True)
class Trees:
    """Several trees in one table of nodes. Tree k starts at the node `roots[k]`.

    A row goes to `children[node, 1]` if `row[asks[node]] > thresholds[node]`, and else to
    `children[node, 0]`. A node that asks `LEAF` has its row of `leaves` in place of children.
    """

    roots: np.ndarray
    asks: np.ndarray
    thresholds: np.ndarray
    children: np.ndarray
    leaves: np.ndarray

    def predict(self, keys: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """Send each row down the tree that its key numbers."""
        nodes = self.roots[keys]
        moving = np.arange(len(nodes))
        while len(moving := moving[self.asks[nodes[moving]] != LEAF]):
            at = nodes[moving]
            beyond = rows[moving, self.asks[at]] > self.thresholds[at]
            nodes[moving] = self.children[at, beyond.astype(int)]
        return self.leaves[self.children[nodes, 0]]

    def write(self, path: Path) -> None:
        np.savez(path, **vars(self))

    @classmethod
    def read(cls, path: Path, count: int, inputs: int, outputs: int) -> "Trees":
        """Refuse all but `count` trees, from rows of `inputs` values to rows of `outputs`."""
        try:
            with zipfile.ZipFile(path) as archive:
                if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                    raise ValueError(f"over the limit of {MOST_BYTES:,} bytes")
            with np.load(path, allow_pickle=False) as arrays:
                trees = cls(**arrays)
            trees._check(count, inputs, outputs)
        except (
            *(OSError, EOFError, MemoryError, RuntimeError, zipfile.BadZipFile, zlib.error),
            *(AttributeError, TypeError, ValueError),
        ) as error:
            raise InputError(f"{path}: missing or damaged trees ({error})") from error
        return trees

    def _check(self, count: int, inputs: int, outputs: int) -> None:
        nodes, leaves = len(self.asks), len(self.leaves)
        wanted = [
            ("i", (count,)),
            ("i", (nodes,)),
            ("f", (nodes,)),
            ("i", (nodes, 2)),
            ("f", (leaves, outputs)),
        ]
        if [(array.dtype.kind, array.shape) for array in vars(self).values()] != wanted:
            raise ValueError("their shapes do not match the manifest")
        forks = np.flatnonzero(self.asks != LEAF)
        ranges = (
            (self.roots, 0, nodes),
            (self.asks, LEAF, inputs),
            (self.children[forks], forks[:, None] + 1, nodes),  # So every walk comes to an end.
            (self.children[self.asks == LEAF], 0, leaves),
        )
        if not all(((least <= each) & (each < end)).all() for each, least, end in ranges):
            raise ValueError("a node points backwards or to nothing")
        if not (np.abs(self.leaves) < LARGEST_VALUE).all():
            raise ValueError("a leaf is too large, or not a number")
