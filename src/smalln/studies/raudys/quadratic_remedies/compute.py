"""Six classifiers on the same training sets, as the second class grows."""

import numpy as np
import pandas as pd

from smalln.classifiers.perceptron import PerceptronClassifier
from smalln.classifiers.quadratic import QuadraticClassifier
from smalln.classifiers.training import second_shares, trained
from smalln.populations.gaussian import Gaussians
from smalln.populations.models import spherical
from smalln.simulation.tallies import pooled_means
from smalln.studies.raudys.quadratic_remedies import densities
from smalln.studies.trials import Trials

_TEST_ROWS, _ITERATIONS = 2000, 200


def trials(
    delta: float, dim: int, n1: int, ratios: list[int], seed: int, block: int, size: int
) -> pd.DataFrame:
    trials, model = Trials("quadratic_remedies", seed, block, size), spherical(delta, dim)
    for ratio in sorted(ratios):
        cell = {"delta": delta, "dim": dim, "n1": n1, "n2": ratio * n1}
        rng = trials.rng(cell)
        found = pd.DataFrame(_errors(model, n1, ratio, rng) for _ in range(size))
        for name, values in found.items():
            trials.add({"classifier": name, **cell}, values, np.nan)
    return trials.table()


def _errors(model: Gaussians, n1: int, ratio: int, rng: np.random.Generator) -> dict[str, float]:
    X, y = model.sample(n1=n1, n2=ratio * n1, seed=rng)
    new, truth = model.sample(_TEST_ROWS, seed=rng)
    shares = {
        name: second_shares(trained(QuadraticClassifier(unbiased=unbiased), X, y, rng), new)
        for name, unbiased in [("quadratic, plug-in", False), ("quadratic, equation 3.24", True)]
    }
    for name, density in [
        ("quadratic, unbiased density", densities.unbiased_log_density),
        ("quadratic, predictive", densities.predictive_log_density),
    ]:
        first, second = (density(X[y == label], new) for label in (0, 1))
        shares[name] = (second > first) + (second == first) / 2
    found = {name: float(np.abs(share - truth).mean()) for name, share in shares.items()}
    for name, copies in [("perceptron, classes weighted equally", ratio), ("perceptron, plain", 1)]:
        rows = np.repeat(np.arange(len(y)), np.where(y, 1, copies))
        fitted = trained(PerceptronClassifier(_ITERATIONS), X[rows], y[rows], rng)
        found[name] = float(model._linear_errors(fitted.coef_[0], fitted.intercept_[0]))
    return found


def errors(trials: pd.DataFrame) -> pd.DataFrame:
    return pooled_means(trials)
