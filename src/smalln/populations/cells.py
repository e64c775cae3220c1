"""Classes over the values of one discrete feature."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from smalln.arrays import Floats
from smalln.classifiers.base import Rule
from smalln.classifiers.local import NearestNeighbourClassifier
from smalln.classifiers.multinomial import MultinomialClassifier, lead
from smalln.classifiers.training import second_shares, verdicts
from smalln.populations.base import Population
from smalln.priors import class_priors
from smalln.theory.expected import Problem
from smalln.theory.multinomial import cell_probabilities


class Cells(Population):
    """The multinomial model of Raudys' section 3.8. The one feature is the cell's number, from 0.

    Parameters
    ----------
    probabilities
        A row for each class, which sums to 1, and a column for each cell.
    prior
        The probability of the first class.

    Examples
    --------
    >>> from smalln import populations
    >>> round(populations.Cells([[0.9, 0.1], [0.2, 0.8]]).bayes_error(), 3)
    0.15
    """

    dim = 1

    def __init__(self, probabilities: ArrayLike, *, prior: float = 0.5) -> None:
        super().__init__(prior)
        self.probabilities = cell_probabilities(probabilities)
        self._cells = np.arange(self.probabilities.shape[1], dtype=float)[:, None]

    def _problem(self) -> Problem:
        prior = np.array(self.prior)
        return Problem(np.zeros(()), np.ones(()), prior, probabilities=self.probabilities)

    def _draw(self, label: int, size: int, rng: np.random.Generator) -> Floats:
        return rng.choice(self._cells, size, p=self.probabilities[label])

    def _exact_error(self, rule: Any, rng: np.random.Generator) -> float:
        return float(self._mixed(*(self.probabilities @ second_shares(rule, self._cells))))

    def _exact_auc(self, rule: Any, rng: np.random.Generator) -> float | None:
        if (ranking := verdicts(rule, self._cells, np.arange(2)).ranking) is None:
            return None
        ranks = np.unique(ranking[:, 1], return_inverse=True)[1]
        first, second = (np.bincount(ranks, own) for own in self.probabilities)
        return float(second @ (np.cumsum(first) - first / 2))

    def _means(self) -> Floats:
        return np.asarray(self.probabilities @ self._cells)

    def _covariances(self) -> Floats:
        squares = (self._cells.T - self._means()) ** 2
        return np.asarray((self.probabilities * squares).sum(axis=1)[:, None, None])

    def _posteriors(self) -> tuple[Floats, Floats]:
        first, second = self.probabilities * [[self.prior], [1 - self.prior]]
        return second / np.maximum(first + second, 1e-300), first + second

    def _known_limit(self, rule: Rule) -> float | None:
        if isinstance(rule, NearestNeighbourClassifier):  # all the rows of a cell share the votes
            return self.bayes_error()
        if not isinstance(rule, MultinomialClassifier):
            return None
        priors = class_priors(rule.priors)
        shares = (np.sign(lead(self.probabilities.T * priors)) + 1) / 2
        return float(self._mixed(*(self.probabilities @ shares)))
