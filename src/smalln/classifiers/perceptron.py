"""The single-layer perceptron of Raudys' Example 9."""

from typing import Any

import numpy as np
from scipy.special import expit
from sklearn.utils.validation import check_is_fitted

from smalln.arrays import Flags, Floats
from smalln.checks import number, whole_number
from smalln.classifiers.base import LinearRule, generator, span
from smalln.classifiers.moments import Moments


class PerceptronClassifier(LinearRule):
    """A sigmoid unit, trained in batches on the mean squared distance from the targets 0 and 1.

    The origin is midway between the class means. From zero weights and equal class sizes, the first
    iteration gives the Euclidean classifier; on separable rows, later ones approach the maximal
    margin.

    Parameters
    ----------
    max_iter
        The iterations to run. Stopping early regularises.
    step, growth
        Iteration t moves by `step` * `growth`^t times the gradient. A step that would raise the
        cost is halved first, and grows again from there.
    initial_variance
        That of the normal starting weights and intercept.
    random_state
        An integer, for the same start each time.

    Attributes
    ----------
    n_iter_
        The iterations that were run: fewer than `max_iter` if the cost stopped falling.

    Examples
    --------
    >>> from smalln import classifiers, populations
    >>> model = populations.spherical(delta=4, dim=4)
    >>> X, y = model.sample(12, seed=1)
    >>> fitted = classifiers.PerceptronClassifier().fit(X, y)
    >>> round(model.conditional_error(fitted), 2)
    0.05
    """

    def __init__(
        self,
        max_iter: int = 500,
        *,
        step: float = 0.0005,
        growth: float = 1.1,
        initial_variance: float = 0,
        random_state: Any = None,
    ) -> None:
        self.max_iter, self.step, self.growth = max_iter, step, growth
        self.initial_variance, self.random_state = initial_variance, random_state

    def training_path(self) -> tuple[Floats, Floats]:
        """The weights, (n_iter_ + 1, features), and the intercepts: first, and after each step."""
        check_is_fitted(self)
        return self._hyperplanes(self._moves)

    def _hyperplanes(self, moves: Floats) -> tuple[Floats, Floats]:
        slopes = moves[..., 1:] if self._basis is None else moves[..., 1:] @ self._basis.T
        weights = self._start[1:] + slopes
        return weights, self._start[0] + moves[..., 0] - weights @ self._centre

    def _fit(self, X: Floats, second: Flags) -> None:
        step, growth = number("step", self.step, strict=True), number("growth", self.growth, 1)
        deviation = np.sqrt(number("initial_variance", self.initial_variance))
        self._start = deviation * generator(self.random_state).standard_normal(X.shape[1] + 1)
        self._centre = Moments(X, second).means.mean(axis=0)
        centred, signs = X - self._centre, np.where(second, 1.0, -1.0)
        self._basis = span(centred)
        points = centred if self._basis is None else centred @ self._basis
        rows = signs[:, None] * np.column_stack([np.ones(len(X)), points])
        first = signs * (self._start[0] + centred @ self._start[1:])

        moves, misses = [np.zeros(rows.shape[1])], expit(-first)
        for _ in range(whole_number("max_iter", self.max_iter)):
            downhill, cost = misses**2 * (1 - misses) @ rows * (2 / len(X)), misses @ misses
            step = min(step * growth, 1e200)
            for _ in range(1000):
                move = moves[-1] + step * downhill
                after = expit(-first - rows @ move)
                if after @ after <= cost:
                    break
                step /= 2
            if after @ after > cost or (move == moves[-1]).all():
                break
            moves.append(move)
            misses = after
        self._moves, self.n_iter_ = np.array(moves), len(moves) - 1
        weights, intercept = self._hyperplanes(moves[-1])
        self._keep(weights, float(intercept))
