"""Two experiments: the book's random search, and one hyperplane for each training set."""

from typing import Any

import numpy as np
import pandas as pd

from smalln.arrays import Floats
from smalln.experiments.grid import grid
from smalln.populations.models import spherical
from smalln.studies.trials import Trials

_DELTA, _SMALL = 3.76, 5  # random search finds a fit only in small problems
_PAIRS = 500  # tried for each replicate
_PRIORS = ["random", "euclidean"]


def trials(
    dim: int, trained_sizes: list[int], margins: list[float], seed: int, block: int, size: int
) -> pd.DataFrame:
    trials = Trials("zero_error", seed, block, size)
    rules: dict[str, Any] = {"weight_prior": _PRIORS, "margin": margins, "delta": _DELTA}
    for cell in grid(method="random search", **rules, dim=_SMALL, n_per_class=_SMALL):
        rng = trials.rng(cell)
        trials.add(cell, np.concatenate([_random_search(cell, rng) for _ in range(size)]))
    for cell in grid(method="one for each set", **rules, dim=dim, n_per_class=trained_sizes):
        options = {key: cell[key] for key in ("weight_prior", "margin")}
        trials.simulate(cell, "zero_error", spherical(_DELTA, dim), **options)
    return trials.table()


def _random_search(cell: dict[str, Any], rng: np.random.Generator) -> Floats:
    """The true errors of the random hyperplanes that fit a training set of their own."""
    dim, rows, model = cell["dim"], cell["n_per_class"], spherical(cell["delta"], cell["dim"])
    means = model._means()
    if cell["weight_prior"] == "random":
        weights, intercepts = rng.standard_normal((_PAIRS, dim)), rng.standard_normal(_PAIRS)
    else:
        first, second = means[:, None] + rng.standard_normal((2, _PAIRS, dim)) / np.sqrt(rows)
        weights = second - first
        intercepts = -np.vecdot(weights, first + second) / 2
    X = means[:, None, None] + rng.standard_normal((2, rows, _PAIRS, dim))
    first, second = (np.vecdot(X, weights) + intercepts) / np.linalg.norm(weights, axis=1)
    fits = np.minimum(-first, second).min(axis=0) > cell["margin"]
    return model._linear_errors(weights[fits], intercepts[fits])
