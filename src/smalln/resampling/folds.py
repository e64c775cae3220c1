"""The folds of repeated stratified cross-validation, with each group in one fold."""

from collections.abc import Iterator
from math import ceil

import numpy as np

from smalln.arrays import Flags, Integers
from smalln.errors import TableError
from smalln.resampling.sample import Sample
from smalln.streams import stream

FOLDS, REPEATS = 10, 5
_DRAWS = 100  # in search of folds that all hold every class


def folds_of(sample: Sample, seed: int) -> Integers:
    """(repeats, rows). Each row's fold, from 0. Every fold holds every class, and so has an AUC.

    A large sample gets fewer repeats, since its figures vary less with the folds.
    """
    repeats = ceil(REPEATS * sample.effort)
    present = np.zeros((sample.n_groups, len(sample.names)), dtype=bool)
    present[sample.groups, sample.y] = True
    for n_folds in range(min(FOLDS, int(sample.units.min())), 1, -1):
        rng = stream(seed, "folds")
        usable = []
        for _ in range(_DRAWS):
            folds = _dealt(present, n_folds, rng)[sample.groups]
            if _is_usable(folds, n_folds, sample):
                usable.append(folds)
            if len(usable) == repeats:
                return np.array(usable)
    raise TableError(
        "The groups cannot be split so that every class is both trained and tested on. Use "
        "smaller groups, or leave out the rarest class."
    )


def training_flags(folds: Integers) -> Iterator[Flags]:
    """The training rows of each fit, by repeat and then by fold."""
    for repeat in folds:
        for fold in range(repeat.max() + 1):
            yield repeat != fold


def _dealt(present: Flags, n_folds: int, rng: np.random.Generator) -> Integers:
    """Each group's fold. `present` flags the classes that each group has rows of.

    The groups are shuffled, sorted by their rarest class, and dealt round like cards. Those that
    hold a second class come last, so that with two classes each one's groups lie together.
    """
    rarest_first = np.argsort(present.sum(axis=0), kind="stable")
    rarest_class = present[:, rarest_first].argmax(axis=1)
    is_mixed = present.sum(axis=1) > 1
    order = np.lexsort([rng.permutation(len(present)), is_mixed, rarest_class])
    return np.asarray(order.argsort() % n_folds)


def _is_usable(folds: Integers, n_folds: int, sample: Sample) -> bool:
    tested = np.zeros((n_folds, len(sample.names)), dtype=int)
    np.add.at(tested, (folds, sample.y), 1)
    trained = sample.sizes - tested
    return bool(tested.min() >= 1 and trained.min() >= 2)
