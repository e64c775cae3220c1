"""Logarithms and ranks of skewed features, by the training rows alone. Missing cells stay so."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.stats import rankdata
from sklearn.base import BaseEstimator, TransformerMixin

from smalln.arrays import Flags, Floats


class _ColumnTransform(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """A column of two values at most, such as a category's indicator, is left as it is."""

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        rows = np.asarray(X, dtype=float)
        self.changed_ = ((rows > np.fmin.reduce(rows)) & (rows < np.fmax.reduce(rows))).any(axis=0)
        self._learn(rows[:, self.changed_])
        return self

    def transform(self, X: ArrayLike) -> Floats:
        rows = np.array(X, dtype=float)
        values = rows[:, self.changed_]
        rows[:, self.changed_] = np.where(np.isnan(values), np.nan, self._apply(values))
        return rows

    def get_feature_names_out(self, input_features: Any) -> NDArray[np.object_]:
        names = np.array(input_features, dtype=object)
        names[self.changed_] = self._named(names[self.changed_].tolist())
        return names

    def _learn(self, X: Floats) -> None:
        raise NotImplementedError

    def _apply(self, X: Floats) -> Floats:
        raise NotImplementedError

    def _named(self, names: list[str]) -> list[str]:
        raise NotImplementedError


class Logarithms(_ColumnTransform):
    """Natural logarithms, with half the least positive training value in place of a zero.

    A column with negative training values gets asinh(x / s), where s is their mean size. That is
    straight near zero, and a logarithm far from it.
    """

    def _learn(self, X: Floats) -> None:
        self.signed_ = np.asarray((X < 0).any(axis=0))
        noise = -(X / np.maximum((X < 0).sum(axis=0), 1)).sum(axis=0, where=X < 0)
        self.scales_ = np.where(self.signed_, noise, X.min(axis=0, where=X > 0, initial=np.inf) / 2)

    def _apply(self, X: Floats) -> Floats:
        values = np.log(np.where(X > 0, X, self.scales_))
        with np.errstate(over="ignore"):
            ratios = X[:, self.signed_] / self.scales_[self.signed_]
        values[:, self.signed_] = np.arcsinh(ratios.clip(-1e300, 1e300))
        return np.asarray(values)

    def get_zero_replacements(self) -> Floats:
        """Return what stands for 0 under each column's logarithm, or NaN if it has no logarithm."""
        replacements = np.full(len(self.changed_), np.nan)
        replacements[self.changed_] = np.where(self.signed_, np.nan, self.scales_)
        return replacements

    def _named(self, names: list[str]) -> list[str]:
        """A scale has only 3 digits, since it may be the size of one training value."""
        return [
            f"asinh({name} / {scale:.3g})" if signed else f"log({name})"
            for name, signed, scale in zip(names, self.signed_, self.scales_, strict=True)
        ]


class Ranks(_ColumnTransform):
    """The share of a column's training values that lie below each value, ties counting half."""

    def _learn(self, X: Floats) -> None:
        self.values_, self.counts_ = np.nan_to_num(X, nan=np.inf), (~np.isnan(X)).sum(axis=0)

    def _apply(self, X: Floats) -> Floats:
        asked = np.nan_to_num(X)
        among_all = rankdata(np.vstack([asked, self.values_]).T, axis=1).T[: len(X)]
        return np.asarray((among_all - rankdata(asked.T, axis=1).T) / self.counts_)

    def _named(self, names: list[str]) -> list[str]:
        return [f"rank({name})" for name in names]


TRANSFORMS: dict[str, type[_ColumnTransform]] = {"log": Logarithms, "rank": Ranks}


def transformed(X: Floats, train: Flags, name: str | None) -> Floats:
    return X if name is None else TRANSFORMS[name]().fit(X[train]).transform(X)
