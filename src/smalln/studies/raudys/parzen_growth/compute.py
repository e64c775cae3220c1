"""The Parzen classifier's excess over the Bayes error, for all widths on the same rows."""

import numpy as np
import pandas as pd

from smalln.experiments.grid import grid
from smalln.kernels.distances.votes import votes
from smalln.populations.gaussian import Gaussians
from smalln.populations.models import spherical
from smalln.studies.trials import Trials

_TEST_ROWS = 250


def trials(
    delta: float,
    dims: list[int],
    sizes: list[int],
    lambdas: list[float],
    seed: int,
    block: int,
    size: int,
) -> pd.DataFrame:
    trials = Trials("parzen_growth", seed, block, size)
    for cell in grid(delta=delta, dim=dims, n_per_class=sizes):
        model, rng = spherical(delta, cell["dim"]), trials.rng(cell)
        found = [_excess(model, cell["n_per_class"], lambdas, rng) for _ in range(size)]
        for value, values in zip(lambdas, np.transpose(found), strict=True):
            trials.add(cell | {"lambda": value}, values, np.nan)
    return trials.table()


def _excess(model: Gaussians, n: int, lambdas: list[float], rng: np.random.Generator) -> np.ndarray:
    """A decision that is not Bayes' costs the gap between the two classes' chances at its row.

    That has the mean of the error less the Bayes error, without the noise of the rows' labels.
    """
    (X, y), (new, _) = (model._sample((rows, rows), rng) for rows in (n, _TEST_ROWS))
    first, second = model._means()
    gaps = np.tanh((new - (first + second) / 2) @ (second - first) / 2)[:, None]
    astray = np.abs(votes(X, y == 1, new, smoothing=lambdas) - (gaps > 0))
    return np.asarray((astray * np.abs(gaps)).mean(axis=0))
