"""Asymptotic errors that follow from a population's moments or its class probabilities."""

from typing import Any, Protocol

import numpy as np
from scipy.special import bdtr
from sklearn.base import clone

from smalln.arrays import Floats
from smalln.checks import whole_number
from smalln.classifiers.local import NearestNeighbourClassifier
from smalln.classifiers.moments import NormalRule, PooledRule
from smalln.classifiers.training import is_ours, trained


class _Population(Protocol):
    """What the limits need of one."""

    @property
    def prior(self) -> float: ...
    def _known_limit(self, rule: Any) -> float | None: ...
    def _posteriors(self) -> tuple[Floats, Floats]: ...
    def _means(self) -> Floats: ...
    def _covariances(self) -> Floats: ...
    def _exact_error(self, rule: Any, rng: np.random.Generator) -> float | None: ...


def asymptotic_error(population: _Population, rule: Any) -> float | None:
    """None where no closed form is known."""
    if not is_ours(rule):
        return None
    rule, prior = clone(rule), population.prior
    # What corrects for a finite sample, or is estimated from it, has a limit of its own.
    settled = {"empirical": (prior, 1 - prior), "ledoit_wolf": 0}
    for name, value in rule.get_params().items():
        if isinstance(value, str) and value in settled:
            rule.set_params(**{name: settled[value]})
        elif name == "unbiased":
            rule.set_params(unbiased=False)
    if (known := population._known_limit(rule)) is not None:
        return known
    if isinstance(rule, NearestNeighbourClassifier):
        k, (chances, weights) = whole_number("k", rule.k), population._posteriors()
        first = bdtr((k - 1) // 2, k - 1 + k % 2, chances)  # an even k votes as the odd one below
        return float(weights @ (chances * first + (1 - chances) * (1 - first)))
    if not isinstance(rule, NormalRule):
        return None
    covariances = population._covariances()
    if isinstance(rule, PooledRule):
        covariances = np.array([prior * covariances[0] + (1 - prior) * covariances[1]] * 2)
    rows = list(map(_with_moments, population._means(), covariances, strict=True))
    rng = np.random.default_rng(0)
    fitted = trained(rule, np.vstack(rows), np.repeat([0, 1], len(rows[0])), rng)
    return population._exact_error(fitted, rng)


def _with_moments(mean: Floats, covariance: Floats) -> Floats:
    """Rows whose sample mean and covariance are exactly these."""
    values, axes = np.linalg.eigh(covariance)
    steps = (axes * np.sqrt(np.maximum(values, 0) * (len(mean) - 0.5))).T
    return np.asarray(mean + np.vstack([steps, -steps]))
