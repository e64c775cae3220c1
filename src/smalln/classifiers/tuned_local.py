"""Nearest neighbours and Parzen windows for any number of classes, tuned by leave-one-out.

The kernels behind `local.py` give only decisions between two classes. These give graded scores.
"""

from collections.abc import Iterator, Sequence
from math import ceil

import numpy as np

from smalln.arrays import Floats, Integers
from smalln.classifiers.base import PosteriorRule, as_decision
from smalln.priors import Priors

_K = (25, 15, 9, 5, 3, 1)  # of equally good settings the first, the smoothest, is used
_WIDTHS = (1, 0.3, 0.1, 0.03, 0.01, 0.003)  # kernel variances, over the rows' total variance
_LEFT_OUT = 300  # the most rows that a setting is tried on
_DISTANCES_AT_ONCE = 1_000_000
_LEAST = 1e-30  # stands for a weight of 0, so that its logarithm is finite


class Neighbourhood:
    """Training rows with their classes. Distances are squared, and over the total variance."""

    def __init__(self, X: Floats, y: Integers) -> None:
        self._centre, self.unit = X.mean(axis=0), float(X.var(axis=0).sum()) or 1.0
        self.size = len(X)
        self._rows, self._members = X - self._centre, np.eye(y.max() + 1)[y]

    def distances(self, X: Floats, left_out: Integers | None = None) -> Floats:
        """From each of `X` to each training row. Each may have one training row `left_out`."""
        rows = X - self._centre
        squares = rows @ (self._rows.T * (-2 / self.unit))
        squares += np.vecdot(self._rows, self._rows) / self.unit
        squares += np.vecdot(rows, rows)[:, None] / self.unit
        squares.round(9, out=squares)  # rounding errors must not break ties
        if left_out is not None:
            squares[np.arange(len(X)), left_out] = np.inf
        return np.asarray(squares)

    def votes(self, distances: Floats, ks: Sequence[int]) -> Iterator[Floats]:
        """Each class's votes, for each k. Rows as far as the k-th share the votes that are left.

        A trace of each vote is lost with its distance, so the nearer class wins a level vote.
        """
        ordered = np.sort(np.partition(distances, max(ks) - 1)[:, : max(ks)])
        asked, near = np.nonzero(distances <= ordered[:, [max(ks) - 1]])
        gaps, count = distances[asked, near], self._members.shape[1]
        cells, worth = asked * count + self._members.argmax(axis=1)[near], 1 + 1e-9 / (1 + gaps)
        for k in ks:
            nearer, tied = gaps < (reach := ordered[asked, k - 1]), gaps == reach
            share = (k - np.bincount(asked, nearer)) / np.bincount(asked, tied)
            weights = (nearer + tied * share[asked]) * worth
            votes = np.bincount(cells, weights, len(distances) * count)
            yield np.asarray(votes.reshape(-1, count), dtype=float)

    def densities(self, distances: Floats, widths: Sequence[float]) -> Iterator[Floats]:
        """Each class's mean Gaussian kernel, for each width, over that of the nearest row."""
        excess = distances.min(axis=1, keepdims=True) - distances
        sizes = np.maximum(np.isfinite(distances) @ self._members, 1)
        kernels = np.empty_like(excess)
        for width in widths:
            np.multiply(excess, 0.5 / width, out=kernels)
            np.maximum(kernels, -690, out=kernels)  # denormal numbers are slow
            yield np.exp(kernels, out=kernels) @ self._members / sizes


class _TunedRule(PosteriorRule):
    _zero_below = _LEAST**0.5

    def _tune(self, X: Floats, y: Integers, settings: Sequence[float], priors: Floats) -> None:
        """Keep the setting with the least leave-one-out error, on at most 300 of the rows."""
        self._near, sizes = Neighbourhood(X, y), np.bincount(y)
        most = max(_LEFT_OUT // len(sizes), 1) if len(y) > _LEFT_OUT else len(y)  # of each class
        asked = np.concatenate(
            [np.flatnonzero(y == k)[:: ceil(size / most)] for k, size in enumerate(sizes)]
        )
        costs = (priors / np.bincount(y[asked]))[y[asked]]
        tried = self._evidence(self._near.distances(X[asked], asked), settings)
        errors = np.array([costs @ (evidence.argmax(axis=1) != y[asked]) for evidence in tried])
        self.setting_ = settings[int(errors.round(12).argmin())]

    def _evidence(self, distances: Floats, settings: Sequence[float]) -> Iterator[Floats]:
        """For each setting, numbers in proportion to the classes' probabilities."""
        raise NotImplementedError

    def _scores(self, X: Floats) -> Floats:
        evidence: list[Floats] = []
        for rows in np.array_split(X, ceil(len(X) * self._near.size / _DISTANCES_AT_ONCE)):
            evidence += self._evidence(self._near.distances(rows), [self.setting_])
        return as_decision(np.log(np.vstack(evidence)))


class TunedNeighbours(_TunedRule):
    """The vote of the k nearest rows, k from 1 to 25. A class's votes are times its `weights`."""

    def __init__(self, weights: Sequence[float] | None = None) -> None:
        self.weights = weights

    def _fit(self, X: Floats, y: Integers) -> None:
        sizes = np.bincount(y)
        self._weights = np.ones(len(sizes)) if self.weights is None else np.array(self.weights)
        self._tune(X, y, [k for k in _K if k <= sizes.min()], self._weights * sizes / len(y))

    def _evidence(self, distances: Floats, settings: Sequence[float]) -> Iterator[Floats]:
        for votes in self._near.votes(distances, [int(k) for k in settings]):
            yield np.maximum(votes * self._weights, _LEAST)


class TunedParzen(_TunedRule):
    """The largest prior times Parzen density (Raudys, equation 3.35), with one of six widths."""

    def __init__(self, *, priors: Priors = "equal") -> None:
        self.priors = priors

    def _fit(self, X: Floats, y: Integers) -> None:
        self._priors = self._priors_of(y)
        self._tune(X, y, _WIDTHS, self._priors)

    def _evidence(self, distances: Floats, settings: Sequence[float]) -> Iterator[Floats]:
        return (each * self._priors for each in self._near.densities(distances, settings))
