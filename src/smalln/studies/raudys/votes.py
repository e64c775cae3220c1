"""The errors of the Parzen and nearest-neighbour classifiers on one training set."""

from typing import Any

import numpy as np

from smalln.arrays import Floats
from smalln.kernels.distances.votes import votes
from smalln.populations.base import Population


def vote_errors(
    model: Population, n_per_class: int, test_rows: int, rng: np.random.Generator, **settings: Any
) -> Floats:
    """An error for each `smoothing` or `k`, all on the same `test_rows` of each class."""
    (X, y), (new, truth) = (model._sample((n, n), rng) for n in (n_per_class, test_rows))
    return np.asarray(np.abs(votes(X, y == 1, new, **settings) - truth[:, None]).mean(axis=0))
