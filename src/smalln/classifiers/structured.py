"""Fisher's rule with a covariance matrix of few parameters (Raudys, sections 3.4.7 and 3.5.2)."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from smalln.arrays import Floats
from smalln.checks import choice, whole_number
from smalln.classifiers.fisher import fisher_bias, fisher_weights
from smalln.classifiers.moments import SINGULAR, Moments, PooledRule
from smalln.priors import Priors
from smalln.theory.domains import TooFewRowsError


class DiagonalClassifier(PooledRule):
    """The nearest mean, with each feature divided by its deviation (Raudys, equation 3.13).

    Features that are constant over all rows are ignored.

    Parameters
    ----------
    priors
        "equal", "empirical", a probability for each class, or a mapping from labels.

    Examples
    --------
    >>> from smalln import classifiers, populations
    >>> model = populations.spherical(delta=4, dim=4)
    >>> X, y = model.sample(12, seed=1)
    >>> fitted = classifiers.DiagonalClassifier().fit(X, y)
    >>> round(model.conditional_error(fitted), 2)
    0.03
    """

    def __init__(self, *, priors: Priors = "equal") -> None:
        self.priors = priors

    def _solve(self, moments: Moments) -> Floats:
        return np.asarray(moments.difference / _deviations(moments, "The diagonal rule", 3) ** 2)


class BlockDiagonalClassifier(PooledRule):
    """Fisher's classifier for independent blocks of neighbouring features (Raudys, section 3.5.2).

    Parameters
    ----------
    block_size
        The features in every block but a shorter last one, or a list of all the sizes.
    priors
        "equal", "empirical", a probability for each class, or a mapping from labels.
    unbiased
        Correct the threshold for unequal class sizes (equation 3.23, for each block).

    Examples
    --------
    >>> from smalln import classifiers, populations
    >>> model = populations.spherical(delta=4, dim=4)
    >>> X, y = model.sample(12, seed=1)
    >>> fitted = classifiers.BlockDiagonalClassifier(block_size=2).fit(X, y)
    >>> round(model.conditional_error(fitted), 2)
    0.03
    """

    def __init__(
        self,
        block_size: int | Sequence[int] = 2,
        *,
        priors: Priors = "equal",
        unbiased: bool = False,
    ) -> None:
        self.block_size, self.priors, self.unbiased = block_size, priors, unbiased

    def _solve(self, moments: Moments) -> Floats:
        return np.concatenate(
            [
                fisher_weights(moments, slice(a, b), f"The block of features {a} to {b - 1}")
                for a, b in self._blocks(len(moments.difference))
            ]
        )

    def _bias(self, moments: Moments) -> float:
        choice("unbiased", self.unbiased, (True, False))
        blocks = self._blocks(len(moments.difference))
        return self.unbiased * sum(fisher_bias(moments, end - start) for start, end in blocks)

    def _blocks(self, dim: int) -> list[tuple[int, int]]:
        if not np.ndim(self.block_size):
            return list(
                pairwise([*range(0, dim, whole_number("block_size", self.block_size)), dim])
            )
        sizes = [whole_number("Each block_size", size) for size in np.ravel(self.block_size)]
        if sum(sizes) != dim:
            raise ValueError(f"block_size sums to {sum(sizes)}, but X has {dim} features.")
        return list(pairwise(np.cumsum([0, *sizes]).tolist()))


class TreeCovarianceClassifier(PooledRule):
    """Fisher's classifier where each feature depends on one other (Raudys, section 3.5.2).

    The tree of dependence is Chow and Liu's: it has the largest absolute correlations. Features
    that are constant over all rows are ignored.

    Parameters
    ----------
    priors
        "equal", "empirical", a probability for each class, or a mapping from labels.

    Attributes
    ----------
    parents_
        The feature that each one depends on; -1 for the root.

    Examples
    --------
    >>> from smalln import classifiers, populations
    >>> model = populations.spherical(delta=4, dim=4)
    >>> X, y = model.sample(12, seed=1)
    >>> fitted = classifiers.TreeCovarianceClassifier().fit(X, y)
    >>> round(model.conditional_error(fitted), 2)
    0.03
    """

    def __init__(self, *, priors: Priors = "equal") -> None:
        self.priors = priors

    def _solve(self, moments: Moments) -> Floats:
        deviations = _deviations(moments, "The tree-type rule", 4)
        units = (moments.residuals / deviations).T / np.sqrt(moments.degrees)
        self.parents_ = parents = _strongest_tree(units)
        links = np.where(parents < 0, 0, np.einsum("ij,ij->i", units, units[parents]))
        unexplained = 1 - links**2
        if unexplained.min() < SINGULAR**2:
            twin = int(unexplained.argmin())
            raise ValueError(
                f"The tree-type rule is undefined: features {parents[twin]} and {twin} are "
                "perfectly correlated. Drop one, or use RegularisedClassifier ('regularised')."
            )
        difference = moments.difference / deviations
        own = (difference - links * difference[parents]) / unexplained
        return np.asarray(
            (own - np.bincount(parents % len(own), links * own, len(own))) / deviations
        )


def _deviations(moments: Moments, rule: str, least_rows: int) -> Floats:
    """Each feature's pooled deviation; 1 for one that is constant over all rows."""
    remedy = "Use EuclideanClassifier ('euclidean') or RegularisedClassifier ('regularised')."
    if (rows := moments.sizes.sum()) < least_rows:
        raise TooFewRowsError(f"{rule} needs at least {least_rows} rows, got {rows}. {remedy}")
    fixed = moments.variances == 0
    if (decisive := fixed & (moments.difference != 0)).any():
        raise ValueError(
            f"{rule} is undefined: feature {decisive.argmax()} is constant within each class, and "
            f"may be a copy of the label. {remedy}"
        )
    return np.sqrt(np.where(fixed, 1, moments.variances))


def _strongest_tree(units: Floats) -> NDArray[np.intp]:
    """Prim's algorithm on rows of length 1. Correlations are made as needed, and never stored."""
    units, names = np.array(units, order="C"), np.arange(len(units))
    strengths, nearest = np.full(len(units), -1.0), np.full(len(units), -1)
    parents, joined = np.empty(len(units), dtype=np.intp), 0
    for left in range(len(units) - 1, -1, -1):  # the first `left` rows are not yet in the tree
        name, unit = names[joined], units[joined].copy()
        parents[name] = nearest[joined]
        for values in (units, names, strengths, nearest):
            values[joined] = values[left]
        if left:
            links = np.abs(units[:left] @ unit)
            nearest[:left][links > strengths[:left]] = name
            joined = int(np.maximum(strengths[:left], links, out=strengths[:left]).argmax())
    return parents
