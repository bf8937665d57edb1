"""Grow scikit-learn's CART trees, and keep them as plain arrays."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
from sklearn.tree import DecisionTreeRegressor

from espnet_bisinger.clustergen.trees import LEAF, Trees

SHRINKAGE = 2.0
"""A fork with this many leaves' worth of examples is half believed."""


def grow(
    keys: np.ndarray, rows: np.ndarray, targets: np.ndarray, smallest_leaf: int, jobs: int
) -> Trees:
    """One tree for each key from 0 up, over the rows that have it."""

    def grow_one(key: int) -> Trees:
        own = keys == key
        return _grow(rows[own], targets[own], smallest_leaf)

    with ThreadPoolExecutor(jobs) as pool:  # scikit-learn lets go of the interpreter's lock.
        return _joined(list(pool.map(grow_one, range(keys.max() + 1))))


def _grow(rows: np.ndarray, targets: np.ndarray, smallest_leaf: int) -> Trees:
    regressor = DecisionTreeRegressor(min_samples_leaf=smallest_leaf, random_state=0)
    tree = regressor.fit(rows, targets).tree_
    children = np.column_stack([tree.children_left, tree.children_right])
    is_leaf, means = children[:, 0] < 0, tree.value[:, :, 0]
    # Hierarchical shrinkage (Agarwal and others, 2022): small leaves lean on their ancestors.
    belief = 1 / (1 + SHRINKAGE * smallest_leaf / tree.n_node_samples)
    values = means.copy()
    for fork in np.flatnonzero(~is_leaf):
        values[children[fork]] = values[fork] + belief[fork] * (means[children[fork]] - means[fork])
    children[is_leaf] = np.arange(is_leaf.sum())[:, None]
    asks = np.where(is_leaf, LEAF, tree.feature)
    leaves = values[is_leaf].astype(np.float32)
    return Trees(np.zeros(1, int), asks, tree.threshold.copy(), children, leaves)


def _joined(trees: list[Trees]) -> Trees:
    first_nodes = np.cumsum([0, *(len(tree.asks) for tree in trees[:-1])])
    first_leaves = np.cumsum([0, *(len(tree.leaves) for tree in trees[:-1])])
    children = [
        tree.children + np.where(tree.asks == LEAF, leaf, node)[:, None]
        for tree, node, leaf in zip(trees, first_nodes, first_leaves, strict=True)
    ]
    return Trees(
        first_nodes,
        np.concatenate([tree.asks for tree in trees]),
        np.concatenate([tree.thresholds for tree in trees]),
        np.concatenate(children),
        np.concatenate([tree.leaves for tree in trees]),
    )
