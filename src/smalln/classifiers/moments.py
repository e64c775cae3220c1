"""Class means and covariances, held as residuals so that no features-square matrix is needed."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from smalln.arrays import Floats
from smalln.classifiers.base import LinearRule, PosteriorRule
from smalln.priors import Priors

# A direction whose deviation is this small, beside the largest, is taken to have none.
SINGULAR = 1e-7
NO_VARIANCE = 1e-12  # the least that is granted to a standardised feature


class Moments:
    """`residuals` are the rows less their class's mean; the pooled covariance divides by N - K.

    `difference` and `imbalance` compare the class numbered `other` with the first.
    """

    def __init__(self, X: Floats, y: NDArray[Any]) -> None:
        self.sizes, self.other = np.bincount(y), 1
        self.means, self.residuals = np.empty((len(self.sizes), X.shape[1])), np.empty_like(X)
        for place in range(len(self.sizes)):
            rows = X[members := y == place]
            shifted = rows - rows[0]  # so that a constant feature leaves exact zeros
            middle = shifted.mean(axis=0)
            self.means[place], self.residuals[members] = rows[0] + middle, shifted - middle
        self.degrees = max(len(X) - len(self.sizes), 1)
        self.variances = np.einsum("ij,ij->j", self.residuals, self.residuals) / self.degrees

    @property
    def difference(self) -> Floats:
        return np.asarray(self.means[self.other] - self.means[0])

    @property
    def imbalance(self) -> float:
        """The expected bias of a score, for each feature of known variance (Raudys, 3.9)."""
        return float(1 / self.sizes[0] - 1 / self.sizes[self.other]) / 2


def whitening(residuals: Floats, degrees: int) -> Floats:
    """W such that W W' inverts the covariance, with a column for each direction that varies.

    It is found from the correlations, so the features' units do not affect the number of columns.
    """
    scales = np.sqrt(np.einsum("ij,ij->j", residuals, residuals))
    scales = np.where(scales > 0, scales, 1)
    _, sizes, axes = np.linalg.svd(residuals / scales, full_matrices=False)
    rank = min(int((sizes > SINGULAR * sizes[0]).sum()), degrees)
    return np.asarray(axes[:rank].T * (np.sqrt(degrees) / sizes[:rank]) / scales[:, None])


def principal_axes(rows: Floats, degrees: int) -> tuple[Floats, Floats]:
    """The variances along the rows' principal axes, in rising order, and the axes as columns.

    Directions that hold only rounding errors are left out.
    """
    wide = rows.shape[1] > len(rows)
    values, axes = np.linalg.eigh(rows @ rows.T if wide else rows.T @ rows)
    kept = values > max(1e-11 * values[-1], NO_VARIANCE * degrees)
    values, axes = values[kept], axes[:, kept]
    return values / degrees, rows.T @ (axes / np.sqrt(values)) if wide else axes


class NormalRule(PosteriorRule):
    """A rule whose score is the log odds under normal densities with estimated parameters."""

    priors: Priors

    def _log_odds(self, y: NDArray[Any]) -> Floats:
        """Each class's prior log odds against the first."""
        priors = self._priors_of(y)
        return np.asarray(np.log(priors / priors[0]))


class PooledRule(NormalRule, LinearRule):
    """A subclass gives `_solve`: its estimate of the covariance, inverted, times the difference.

    Beyond two classes, each has its log odds against the first, so the first's row of `coef_` is 0.
    """

    def _fit(self, X: Floats, y: NDArray[Any]) -> None:
        moments, intercepts = Moments(X, y), self._log_odds(y)
        weights = np.zeros_like(moments.means)
        for other in range(1, len(weights)):
            moments.other, middle = other, moments.means[[0, other]].mean(axis=0)
            weights[other] = own = self._solve(moments)
            intercepts[other] = intercepts[other] - self._bias(moments) - own @ middle
        shown = slice(len(weights) == 2, None)
        self.coef_, self.intercept_ = weights[shown].copy(), intercepts[shown]

    def _solve(self, moments: Moments) -> Floats:
        raise NotImplementedError

    def _bias(self, moments: Moments) -> float:
        return 0
