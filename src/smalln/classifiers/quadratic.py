"""The quadratic discriminant (Raudys, sections 3.5.1 and 3.5.3)."""

import numpy as np

from smalln.arrays import Floats, Integers
from smalln.checks import choice
from smalln.classifiers.base import as_decision
from smalln.classifiers.fisher import shrunken
from smalln.classifiers.moments import Moments, NormalRule, principal_axes, whitening
from smalln.priors import Priors
from smalln.theory.quadratic import need_class_rank, unbiasing_terms


class QuadraticClassifier(NormalRule):
    """A normal density for each class, with its own covariance. Each needs more rows than features.

    Parameters
    ----------
    priors
        "equal", "empirical", a probability for each class, or a mapping from labels.
    unbiased
        Make the log densities unbiased (Raudys, equation 3.24, repaired). Without this, more rows
        in one class alone can raise the error. It needs features + 3 rows in each class.

    Attributes
    ----------
    means_, whitenings_, intercept_
        With Q = |(x - mean) @ whitening|² for each class, the score is `intercept_` + (Q of the
        first - Q of the second) / 2. Beyond two classes, each has such a score and intercept
        against the first.

    Examples
    --------
    >>> from smalln import classifiers, populations
    >>> model = populations.spherical(delta=4, dim=4)
    >>> X, y = model.sample(12, seed=1)
    >>> fitted = classifiers.QuadraticClassifier().fit(X, y)
    >>> round(model.conditional_error(fitted), 2)
    0.04
    """

    def __init__(self, *, priors: Priors = "equal", unbiased: bool = False) -> None:
        self.priors, self.unbiased = priors, unbiased

    def _fit(self, X: Floats, y: Integers) -> None:
        choice("unbiased", self.unbiased, (True, False))
        moments, dim = Moments(X, y), X.shape[1]
        need_class_rank(dim, moments.sizes.min(), self.unbiased)
        roots, penalties = [], []
        for place, (label, rows) in enumerate(
            zip(self.classes_, moments.sizes.tolist(), strict=True)
        ):
            root = whitening(moments.residuals[y == place], rows - 1)
            if root.shape[1] < dim:
                raise ValueError(
                    f"The quadratic rule is undefined: the covariance matrix of class {label} is "
                    f"singular, of rank {root.shape[1]} for {dim} features. "
                    "Use RegularisedClassifier ('regularised')."
                )
            factor, shift = unbiasing_terms(dim, rows) if self.unbiased else (1, 0)
            roots.append(root * np.sqrt(factor))
            penalties.append(shift - 2 * np.linalg.slogdet(root)[1])
        self.means_, self.whitenings_ = moments.means, np.array(roots)
        intercepts = self._log_odds(y) + (penalties[0] - np.array(penalties)) / 2
        self.intercept_ = intercepts[1] if len(intercepts) == 2 else intercepts

    def _scores(self, X: Floats) -> Floats:
        squares = (((X - self.means_[:, None]) @ self.whitenings_) ** 2).sum(axis=2)
        leads = squares[0] - squares[1] if len(squares) == 2 else (squares[0] - squares).T
        return np.asarray(self.intercept_ + leads / 2)


class ShrunkenQuadratic(NormalRule):
    """The quadratic rule with Ledoit and Wolf's shrinkage of each class's covariance.

    `dim` is the number of features, if the rows are given in fewer coordinates than that.
    """

    def __init__(self, *, priors: Priors = "equal", dim: int | None = None) -> None:
        self.priors, self.dim = priors, dim

    def _fit(self, X: Floats, y: Integers) -> None:
        moments, dim = Moments(X, y), self.dim or X.shape[1]
        self._densities = []
        for place, odds in enumerate(self._log_odds(y)):
            residuals = moments.residuals[y == place]
            values, axes = principal_axes(residuals, max(len(residuals) - 1, 1))
            values, rest = shrunken(residuals, values, dim)
            size = np.log(values).sum() + (dim - len(values)) * np.log(rest)
            self._densities.append((moments.means[place], axes, values, rest, odds - size / 2))

    def _scores(self, X: Floats) -> Floats:
        scores = []
        for mean, axes, values, rest, constant in self._densities:
            shifted = X - mean
            along = (shifted @ axes) ** 2
            outside = np.maximum(np.vecdot(shifted, shifted) - along.sum(axis=1), 0)
            scores.append(constant - (along @ (1 / values) + outside / rest) / 2)
        return as_decision(np.array(scores).T)
