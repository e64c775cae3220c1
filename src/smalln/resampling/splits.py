"""Random splits of the rows, drawn within the classes, with each group on one side."""

from collections.abc import Iterator

import numpy as np

from smalln.arrays import Flags, Floats, Integers

WINDOWS = 5  # in one pass over the rows
INNER_SHARE = 1 - 1 / WINDOWS  # of the rows, that an inner fold trains on


def class_ranks(y: Integers, rng: np.random.Generator, jitter: bool = False) -> Floats:
    """Each row's place in a random order of its class. `jitter` adds a fraction for each class."""
    ranks = np.empty(len(y))
    for label, size in enumerate(np.bincount(y)):
        ranks[y == label] = rng.permutation(size) + (rng.random() if jitter else 0)
    return ranks


def _spots(y: Integers, groups: Integers, rng: np.random.Generator) -> Floats:
    """A place from 0 to 1 for each group. Every class is spread evenly over that range.

    A group of several classes counts for the one of which it holds the largest share.
    """
    counts = np.zeros((groups.max() + 1, y.max() + 1))
    np.add.at(counts, (groups, y), 1)
    kinds = (counts / np.maximum(counts.sum(axis=0), 1)).argmax(axis=1)
    return np.asarray(class_ranks(kinds, rng, jitter=True) / np.bincount(kinds)[kinds])


def stratified_order(y: Integers, groups: Integers, rng: np.random.Generator) -> Integers:
    """Each row's group's place in a random order, any stretch of which has the classes' shares."""
    return np.asarray(_spots(y, groups, rng).argsort().argsort()[groups])


def training_sets(
    y: Integers, groups: Integers, share: float, rng: np.random.Generator, windows: int = WINDOWS
) -> Iterator[Flags]:
    """One pass of windows that slide round a random order, and test every row equally often.

    Each holds this `share` of the rows. One that has a class only once is passed over.
    """
    spots = _spots(y, groups, rng)[groups]
    for window in range(windows):
        train = (spots - window / windows) % 1 >= 1 - share
        if not train.all() and np.bincount(y[train], minlength=y.max() + 1).min() >= 2:
            yield train


def inner_sets(y: Integers, groups: Integers, rng: np.random.Generator) -> Iterator[Flags]:
    """One pass of 5-fold cross-validation, for tuning within a training set."""
    return training_sets(y, groups, INNER_SHARE, rng)


def subsample(
    y: Integers, groups: Integers, rows: int, rng: np.random.Generator, least: int, spared: int = 0
) -> Flags:
    """Whole groups, of about `rows` rows in all.

    Where it has so many, each class gets `least` groups, and has `spared` groups left out.
    """
    order = stratified_order(y, groups, rng)
    turns = np.arange(order.max() + 1, dtype=float)
    for label in range(y.max() + 1):
        own = np.unique(order[y == label])
        turns[own[::-1][:spared]] += len(turns)
        turns[own[:least]] = -1
    return np.asarray(turns[order] <= np.sort(turns[order])[rows - 1])
