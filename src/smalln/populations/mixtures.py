"""Classes that are mixtures of Gaussians, in one or two dimensions."""

from functools import cached_property
from typing import Any

import numpy as np

from smalln.arrays import Floats
from smalln.checks import number
from smalln.classifiers.base import Rule
from smalln.classifiers.local import ParzenClassifier
from smalln.populations.base import Population
from smalln.populations.normal import Normal
from smalln.priors import class_priors


class Mixtures(Population):
    """Each class has its own `centres`. They share the components' `weights` and `variances`."""

    def __init__(self, centres: Floats, weights: Floats, variances: Floats, stand_in: str) -> None:
        super().__init__(0.5)
        self._centres, self._weights, self._variances = centres, weights / weights.sum(), variances
        self.dim, self.stand_in = centres.shape[2], stand_in

    def _draw(self, label: int, size: int, rng: np.random.Generator) -> Floats:
        chosen = rng.choice(len(self._weights), size, p=self._weights)
        noise = np.sqrt(self._variances[chosen, None]) * rng.standard_normal((size, self.dim))
        return np.asarray(self._centres[label, chosen] + noise)

    @cached_property
    def _components(self) -> list[list[Normal]]:
        variances = np.outer(self._variances, np.ones(self.dim))
        return [list(map(Normal, centres, variances, strict=True)) for centres in self._centres]

    def _density(self, label: int, X: Floats) -> Floats:
        densities = np.exp([c.log_density(X) for c in self._components[label]])
        return np.asarray(self._weights @ densities)

    def _averaged(self, chances: list[list[Any]]) -> Floats:
        return self._mixed(*np.einsum("k,ck...->c...", self._weights, np.array(chances)))

    def _linear_errors(self, weights: Floats, intercepts: Floats | float) -> Floats:
        return self._averaged(
            [[c.linear_chance(weights, intercepts) for c in each] for each in self._components]
        )

    def _exact_error(self, rule: Any, rng: np.random.Generator) -> float | None:
        chances = [[c.curved_chance(rule) for c in each] for each in self._components]
        if chances[0][0] is None:
            return super()._exact_error(rule, rng)
        return float(self._averaged(chances))

    def _means(self) -> Floats:
        return np.asarray(np.einsum("k,cki->ci", self._weights, self._centres))

    def _covariances(self) -> Floats:
        offsets = self._centres - self._means()[:, None]
        between = np.einsum("k,cki,ckj->cij", self._weights, offsets, offsets)
        return np.asarray(between + self._weights @ self._variances * np.eye(self.dim))

    def _masses(self, added: float = 0) -> Floats:
        """Each class's density times a cell's volume, on a grid over all the probability."""
        count, factors = 100_000 if self.dim == 1 else 600, []
        variances = self._variances[:, None] + added
        for centres in np.moveaxis(self._centres, 2, 0):
            grids = []
            for variance in np.unique(self._variances):  # each scale gets a grid of its own
                own, reach = centres[:, self._variances == variance], 6 * np.sqrt(variance)
                grids.append(np.linspace(own.min() - reach, own.max() + reach, count))
            grid = np.unique(grids)
            squares = (grid - centres[..., None]) ** 2 / variances
            factors.append(
                np.exp(-squares / 2) * np.gradient(grid) / np.sqrt(2 * np.pi * variances)
            )
        rest = factors[1] if self.dim == 2 else np.ones((2, len(self._weights), 1))
        masses = (factors[0] * self._weights[:, None]).mT @ rest
        return np.asarray(masses.reshape(2, -1))

    def _posteriors(self) -> tuple[Floats, Floats]:
        first, second = self._masses() / 2
        return second / np.maximum(first + second, 1e-300), first + second

    def _known_limit(self, rule: Rule) -> float | None:
        if not isinstance(rule, ParzenClassifier):
            return None
        if rule.window != "gaussian" or rule.metric != "euclidean":
            return None
        priors = class_priors(rule.priors)
        smoothed = self._masses(number("smoothing", rule.smoothing, strict=True))
        second = priors[1] * smoothed[1] > priors[0] * smoothed[0]
        return float(self._mixed(*(self._masses() @ second)))
