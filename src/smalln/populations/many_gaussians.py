"""Three or more Gaussian classes with one covariance."""

from typing import Any

import numpy as np
from scipy.special import ndtr

from smalln.arrays import Floats
from smalln.classifiers.base import LinearRule
from smalln.classifiers.training import is_ours, last_rule
from smalln.populations.normal import Normal
from smalln.populations.source import Source
from smalln.theory.quadrature import legendre
from smalln.theory.spectrum import decomposed


class ManyGaussians(Source):
    """`means` has a row for each class."""

    def __init__(self, means: Floats, covariance: Any, priors: Floats) -> None:
        self.dim, self._probabilities = means.shape[1], priors
        shape = decomposed(covariance, self.dim)
        self._classes = [Normal(mean, *shape) for mean in means]

    @property
    def _priors(self) -> Floats:
        return self._probabilities

    def _draw(self, label: int, size: int, rng: np.random.Generator) -> Floats:
        return self._classes[label].draw(size, rng)

    def _exact_class_errors(self, rule: Any, rng: np.random.Generator) -> Floats | None:
        """Of three classes, a row is right if its own score leads two others."""
        last, unscaled = last_rule(rule)
        if len(self._classes) != 3 or not (is_ours(last) and isinstance(last, LinearRule)):
            return None
        weights, intercepts = unscaled(last.coef_, last.intercept_)
        errors = []
        for label, normal in enumerate(self._classes):
            leads, offsets = (np.delete(v[label] - v, label, 0) for v in (weights, intercepts))
            roots = normal.along_axes(leads) * np.sqrt(normal.values)
            if not (deviations := np.linalg.norm(roots, axis=1)).all():
                return None
            first, second = (leads @ normal.mean + offsets) / deviations
            errors.append(1 - _both_below(first, second, roots[0] @ roots[1] / deviations.prod()))
        return np.array(errors)


def _both_below(first: float, second: float, correlation: float) -> float:
    """The bivariate normal distribution function, by Sheppard's integral over an angle."""
    edges = np.arcsin(np.clip(correlation, -1, 1)) * (1 - np.geomspace(1, 1e-6, 13))
    angles, weights = (values.ravel() for values in legendre(edges[:-1], edges[1:], 12))
    squares = first**2 + second**2 - 2 * first * second * np.sin(angles)
    joint = weights @ np.exp(-squares / (2 * np.cos(angles) ** 2)) / (2 * np.pi)
    return float(ndtr(first) * ndtr(second) + joint)
