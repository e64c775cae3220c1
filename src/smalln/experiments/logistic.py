"""A population whose risk is logistic in normal predictors, with a given prevalence and AUC."""

import numpy as np

from smalln.arrays import Floats
from smalln.checks import whole_number
from smalln.planning.request import request_of
from smalln.planning.risks import logistic_risks
from smalln.populations.source import Source


class Logistic(Source):
    """The predictors are independent and standard normal, and have equal coefficients.

    The second class has the `prevalence`, and the true risks have the `auc`.
    """

    def __init__(self, prevalence: float, auc: float, dim: int) -> None:
        self.dim = whole_number("dim", dim)
        self._prevalence = prevalence
        given = {"purpose": "validate", "auc": auc, "prevalence": prevalence}
        risks = logistic_risks(request_of(given))
        self._scores = risks.scores
        masses = np.array([1 - risks.values, risks.values]) * risks.weights
        self._below = (masses.cumsum(axis=1) - masses / 2) / masses.sum(axis=1, keepdims=True)

    @property
    def _priors(self) -> Floats:
        return np.array([1 - self._prevalence, self._prevalence])

    def _draw(self, label: int, size: int, rng: np.random.Generator) -> Floats:
        """Only the predictors' sum depends on the class."""
        scores = np.interp(rng.random(size), self._below[label], self._scores)
        X = rng.standard_normal((size, self.dim))
        return np.asarray(X - X.mean(axis=1, keepdims=True) + scores[:, None] / np.sqrt(self.dim))
