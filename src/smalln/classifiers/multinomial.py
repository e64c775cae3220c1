"""The multinomial rule (Raudys, section 3.8)."""

import numpy as np

from smalln.arrays import Flags, Floats
from smalln.classifiers.base import ScoringRule
from smalln.priors import Priors


class MultinomialClassifier(ScoringRule):
    """Each distinct row is a cell, and goes to the class with the larger prior times frequency.

    The features are codes of categories; bin continuous ones first. A cell that training did not
    meet is a tie, with score 0.

    Parameters
    ----------
    priors
        "equal", "empirical", two probabilities, or a mapping from label to probability.

    Attributes
    ----------
    cells_, frequencies_
        The distinct training rows, and each one's share of each class.

    Examples
    --------
    >>> from smalln import classifiers, populations
    >>> model = populations.unfavourable_cells(0.1, 10)
    >>> X, y = model.sample(50, seed=1)
    >>> fitted = classifiers.MultinomialClassifier().fit(X, y)
    >>> round(model.conditional_error(fitted), 2)
    0.1
    """

    def __init__(self, *, priors: Priors = "equal") -> None:
        self.priors = priors

    def _fit(self, X: Floats, second: Flags) -> None:
        self._priors = self._priors_of(second)
        keys, first, places = np.unique(_keys(X), return_index=True, return_inverse=True)
        counts = np.bincount(2 * places + second, minlength=2 * len(keys)).reshape(-1, 2)
        self.cells_, self.frequencies_ = X[first], counts / counts.sum(axis=0)

    def _scores(self, X: Floats) -> Floats:
        known, asked = _keys(self.cells_), _keys(X)
        places = np.minimum(np.searchsorted(known, asked), len(known) - 1)
        return np.where(known[places] == asked, lead(self.frequencies_ * self._priors)[places], 0)


def lead(weights: Floats) -> Floats:
    """The second column less the first, over their sum; 0 where they are level but for rounding."""
    total = weights.sum(axis=1)
    ahead = (weights[:, 1] - weights[:, 0]) / np.where(total > 0, total, 1)
    return np.where(np.abs(ahead) > 1e-12, ahead, 0)


def _keys(X: Floats) -> Floats:
    """Each row as one sortable value. Adding zero makes -0.0 the same as 0.0."""
    return np.ascontiguousarray(X + 0.0).view(f"V{8 * X.shape[1]}").ravel()
