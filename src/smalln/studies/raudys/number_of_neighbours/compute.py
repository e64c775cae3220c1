"""The error of k nearest neighbours, for every k on the same rows."""

import numpy as np
import pandas as pd

from smalln.populations.models import curved, spherical
from smalln.simulation.tallies import pooled_means
from smalln.studies.raudys.votes import vote_errors
from smalln.studies.trials import Trials

_TEST_ROWS, _NEAR = 250, 0.002


def trials(
    delta: float, dim: int, sizes: list[int], k: list[int], seed: int, block: int, size: int
) -> pd.DataFrame:
    trials = Trials("number_of_neighbours", seed, block, size)
    for name, model in [("spherical", spherical(delta, dim)), ("curved", curved())]:
        least = model.bayes_error()
        for n in sorted(sizes):
            cell = {"model": name, "dim": model.dim, "n_per_class": n}
            rng, ks = trials.rng(cell), sorted(v for v in k if v < 2 * n)
            rates = [vote_errors(model, n, _TEST_ROWS, rng, k=ks) for _ in range(size)]
            for value, values in zip(ks, np.transpose(rates), strict=True):
                trials.add(cell | {"bayes_error": least, "k": value}, values, np.nan)
    return trials.table()


def errors(trials: pd.DataFrame) -> pd.DataFrame:
    return pooled_means(trials)


def best(errors: pd.DataFrame) -> pd.DataFrame:
    """The k with the least mean error, and the range of those within 0.2 points of it."""
    found = []
    for _, rows in errors.groupby(["model", "n_per_class"], sort=False):
        near = rows["k"][rows["simulated"] <= rows["simulated"].min() + _NEAR]
        found.append(rows.nsmallest(1, "simulated").assign(k_low=near.min(), k_high=near.max()))
    return pd.concat(found)
