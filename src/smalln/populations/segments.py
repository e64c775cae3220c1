"""Classes that are uniform on two segments of one line."""

import numpy as np

from smalln import classifiers
from smalln.arrays import Floats
from smalln.classifiers.base import Rule
from smalln.populations.base import Population


class Segments(Population):
    """Segments of length 1 on the diagonal, `gap` apart and centred on the origin."""

    stand_in = "Example 6"

    def __init__(self, dim: int, gap: float) -> None:
        super().__init__(0.5)
        self.dim, self._direction = dim, np.full(dim, dim**-0.5)
        self._middles = np.array([-1, 1]) * (gap + 1) / 2

    def _draw(self, label: int, size: int, rng: np.random.Generator) -> Floats:
        return np.outer(self._middles[label] + rng.uniform(-0.5, 0.5, size), self._direction)

    def _linear_errors(self, weights: Floats, intercepts: Floats | float) -> Floats:
        slopes = weights @ self._direction
        scale = np.maximum(np.abs(slopes), 1e-200)
        return self._mixed(
            *(np.clip(0.5 + (slopes * m + intercepts) / scale, 0, 1) for m in self._middles)
        )

    def _means(self) -> Floats:
        return np.outer(self._middles, self._direction)

    def _covariances(self) -> Floats:
        return np.array([np.outer(self._direction, self._direction) / 12] * 2)

    def _posteriors(self) -> tuple[Floats, Floats]:
        return np.array([0.0, 1.0]), np.array([0.5, 0.5])

    def _known_limit(self, rule: Rule) -> float | None:
        c = classifiers
        separating = c.MaximalMarginClassifier | c.MinimumErrorClassifier
        return 0.0 if isinstance(rule, separating) else None
