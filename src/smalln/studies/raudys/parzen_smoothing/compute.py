"""The Parzen rule's error against the smoothing, for both windows on the same rows."""

import numpy as np
import pandas as pd

from smalln.classifiers.local import ParzenClassifier
from smalln.classifiers.training import second_shares, trained
from smalln.kernels.distances.votes import votes
from smalln.populations.models import curved, spherical
from smalln.simulation.tallies import pooled_means
from smalln.studies.trials import Trials

_TEST_ROWS, _DELTA, _SPHERICAL_ROWS = 500, 2.56, 50


def trials(
    sizes: list[int],
    lambdas: list[float],
    spherical_dims: list[int],
    seed: int,
    block: int,
    size: int,
) -> pd.DataFrame:
    """A "quantity" is a window's error, or the share of rows that a box leaves tied."""
    trials, shape = Trials("smoothing", seed, block, size), curved()
    for name, model, n in [
        *(("curved", shape, n) for n in sizes),
        *(("spherical", spherical(_DELTA, dim), _SPHERICAL_ROWS) for dim in spherical_dims),
    ]:
        cell = {
            "model": name,
            "dim": model.dim,
            "n_per_class": n,
            "bayes_error": model.bayes_error(),
        }
        rng, results = trials.rng(cell), []
        for _ in range(size):
            (X, y), (new, truth) = model.sample(n, seed=rng), model.sample(_TEST_ROWS, seed=rng)
            smooth = votes(X, y == 1, new, smoothing=lambdas).T
            rules = (trained(ParzenClassifier(value, window="box"), X, y, rng) for value in lambdas)
            boxed = np.array([second_shares(rule, new) for rule in rules])
            results.append(
                np.mean([np.abs(smooth - truth), np.abs(boxed - truth), boxed == 0.5], axis=2)
            )
        for quantity, curves in zip(
            ["gaussian", "box", "ties"], np.transpose(results, (1, 2, 0)), strict=True
        ):
            for value, rates in zip(lambdas, curves, strict=True):
                trials.add(cell | {"quantity": quantity, "lambda": value}, rates, np.nan)
    return trials.table()


def errors(trials: pd.DataFrame) -> pd.DataFrame:
    return pooled_means(trials)
