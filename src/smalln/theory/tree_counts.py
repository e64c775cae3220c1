"""The number of decision trees on a set of rows, which stands for the labelings that they give."""

from math import factorial

import numpy as np

from smalln.arrays import Floats


def tree_counts(X: Floats, most_leaves: int) -> Floats:
    """For at most 1, 2 and so on up to `most_leaves` leaves, of two classes.

    Two leaves of one node have different classes. The same cuts in another order mostly give
    the same labeling, so they count once. That approximates `count_trees`, and takes no search.
    """
    n_rows = len(X)
    steps = (np.diff(np.sort(X, axis=0), axis=0) > 0).sum(axis=0)
    values, features = np.unique(steps, return_counts=True)
    gaps = np.arange(-1, n_rows).clip(0)  # between the rows of a node, by its number of rows
    cuts = np.minimum.outer(gaps, values) @ features
    # By the leaves and then by the rows, the trees that have just so many leaves.
    trees = [np.r_[0, np.full(n_rows, 2.0)], 2.0 * cuts]
    while len(trees) < most_leaves:
        sides = zip(trees, trees[::-1], strict=True)
        by_size = sum(np.convolve(left, right)[: n_rows + 1] for left, right in sides)
        trees.append(by_size * cuts / np.maximum(gaps, 1))
    return np.cumsum([trees[cuts][-1] / factorial(cuts) for cuts in range(most_leaves)])
