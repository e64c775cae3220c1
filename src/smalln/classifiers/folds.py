"""A table as one training set sees it, with the work that several classifiers share."""

from functools import cached_property
from typing import Any

import numpy as np

from smalln.arrays import Flags, Floats, Integers
from smalln.classifiers.fisher import shrunken
from smalln.classifiers.moments import NO_VARIANCE, Moments, principal_axes
from smalln.classifiers.preparation import Standardiser, filled


class View:
    """All the rows, by statistics of the `train` rows alone. It does not depend on the labels.

    `given` holds the rows as a user passed them, if a classifier is to read those.
    """

    def __init__(self, X: Floats, train: Flags, given: Any = None) -> None:
        self.X, self.train, self.given = X, train, given

    @cached_property
    def filled(self) -> Floats:
        return filled(self.X, self.train)

    @cached_property
    def standardised(self) -> Floats:
        return np.asarray(Standardiser().fit(self.X[self.train]).transform(self.X))

    @property
    def dim(self) -> int:
        return int(self.standardised.shape[1])

    @cached_property
    def rotated(self) -> Floats:
        """The standardised rows, in no more coordinates than there are training rows.

        Every row keeps its length, and its distance from each training row.
        """
        Z = self.standardised
        if self.dim <= self.train.sum():
            return Z
        products = Z @ Z[self.train].T
        values, axes = np.linalg.eigh(products[self.train])
        kept = values > 1e-12 * values[-1]
        inside = products @ (axes[:, kept] / np.sqrt(values[kept]))
        outside = np.where(self.train, 0, np.vecdot(Z, Z) - np.vecdot(inside, inside))
        return np.column_stack([inside, np.sqrt(np.maximum(outside, 0))])


class Fold:
    """A view with its classes `y`, and the pooled discriminants from one factorisation.

    Each of those gives every row's log odds, as its estimator does. Where the estimator refuses a
    feature that has no variance within the classes, this takes the limit of a small variance.
    """

    def __init__(
        self, view: View, y: Integers, priors: Floats, groups: Integers | None = None
    ) -> None:
        self.view = view
        self.y = y[view.train]
        self.priors = priors
        self.groups = None if groups is None else groups[view.train]
        self.models: dict[object, Any] = {}  # those that a classifier has left here

    @cached_property
    def _moments(self) -> Moments:
        return Moments(self.view.rotated[self.view.train], self.y)

    @cached_property
    def _axes(self) -> tuple[Floats, Floats]:
        return principal_axes(self._moments.residuals, self._moments.degrees)

    def _linear(self, weights: Floats) -> Floats:
        """`weights` are the class means times the inverse of some covariance."""
        offsets = np.log(self.priors) - np.vecdot(weights, self._moments.means) / 2
        return np.asarray(self.view.rotated @ weights.T + offsets)

    def euclidean(self) -> Floats:
        unit = max(self._moments.variances.sum() / self.view.dim, NO_VARIANCE)
        return self._linear(self._moments.means / unit)

    def diagonal(self) -> Floats:
        Z, sizes = self.view.standardised, self._moments.sizes
        averages = np.zeros((len(sizes), len(Z)))
        averages[self.y, self.view.train] = 1 / sizes[self.y]
        means = averages @ Z
        within = (len(self.y) - sizes @ means**2) / self._moments.degrees  # of a total of 1
        weights = means / np.maximum(within, NO_VARIANCE)
        return np.asarray(Z @ weights.T - np.vecdot(weights, means) / 2 + np.log(self.priors))

    def pseudo_fisher(self) -> Floats:
        values, axes = self._axes
        return self._linear(self._moments.means @ axes / values @ axes.T)

    def regularised(self) -> Floats:
        (values, axes), means = self._axes, self._moments.means
        values, rest = shrunken(self._moments.residuals, values, self.view.dim)
        along = means @ axes
        return self._linear(along / values @ axes.T + (means - along @ axes.T) / rest)
