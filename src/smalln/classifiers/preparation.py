"""Filling in and standardising features, by the statistics of the training rows alone."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, TransformerMixin

from smalln.arrays import Flags, Floats

_FAR = 1e15  # standard deviations; a held-out value beyond this would overflow later


def filled(X: Floats, train: Flags) -> Floats:
    """A copy in which a missing cell holds its column's mean over the training rows."""
    missing = np.isnan(X)
    seen = (~missing[train]).sum(axis=0)
    return np.where(missing, np.nansum(X[train] / np.maximum(seen, 1), axis=0), X)


class Standardiser(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Z-scores, with the mean in missing cells, and without the columns that are constant.

    It calls no BLAS routine, so that every processor puts a value on the same side of a tree's cut.
    """

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        rows = np.asarray(X, dtype=float)
        low, high = np.fmin.reduce(rows), np.fmax.reduce(rows)
        self.varies_ = high > low
        low, span = low[self.varies_], (high - low)[self.varies_]
        units = self._varying(rows) - low  # from 0 to 1, so that no square overflows
        units /= span
        means = units.mean(axis=0)
        if np.isnan(means).any():
            means = np.nanmean(units, axis=0)
            units = np.where(np.isnan(units), means, units)
        units -= means
        self.centres_ = low + span * means
        self.scales_ = span * np.sqrt(np.square(units, out=units).mean(axis=0))
        return self

    def transform(self, X: ArrayLike) -> Floats:
        with np.errstate(over="ignore", invalid="ignore"):
            Z = self._varying(np.asarray(X, dtype=float)) - self.centres_
            Z /= self.scales_
            if not np.vdot(Z, Z) < _FAR**2:  # a missing cell, or a value wildly out of range
                Z = np.nan_to_num(np.clip(Z, -_FAR, _FAR))
        return Z if Z.shape[1] else np.zeros((len(Z), 1))

    def with_constants(self, X: Floats) -> Floats:
        """The z-scores, with zeros in the places of the constant columns."""
        if self.varies_.all():
            return self.transform(X)
        Z = np.zeros(X.shape)
        Z[:, self.varies_] = self.transform(X)[:, : self.varies_.sum()]
        return Z

    def unscaled(self, weights: Floats, offsets: Floats) -> tuple[Floats, Floats]:
        """Linear scores of the z-scores, one in each row, as scores of the columns as they came."""
        own = np.zeros((len(weights), len(self.varies_)))
        own[:, self.varies_] = weights[:, : len(self.scales_)] / self.scales_
        return own, offsets - own[:, self.varies_] @ self.centres_

    def _varying(self, X: Floats) -> Floats:
        return X if self.varies_.all() else X[:, self.varies_]


def strongest(Z: Floats, y: Any, count: int) -> Any:
    """The places of the `count` columns with the largest F statistics, the strongest first."""
    members = np.eye(y.max() + 1)[y]
    centred = Z - Z.mean(axis=0)
    between = (1 / members.sum(axis=0)) @ (members.T @ centred) ** 2
    explained = between / np.maximum(np.einsum("ij,ij->j", centred, centred), 1e-300)
    return np.argsort(-explained.round(10), kind="stable")[:count]  # rounding must not break ties
