"""Choosing the number of leaves of the tree with the fewest training errors."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from smalln.arrays import Floats, Integers
from smalln.classifiers.preparation import strongest
from smalln.kernels.budget import BudgetExceededError
from smalln.kernels.trees.best import TreeRule, best_tree, usual_steps
from smalln.theory.curve_table import tabulated_bias
from smalln.theory.tree_counts import tree_counts
from smalln.theory.vc import vc_bias

CROSS_VALIDATION = "cross_validation"
DEFAULT_CRITERION = "nedelko"
MOST_LEAVES = 6
_BIASES = {
    "nedelko": tabulated_bias,
    "vc": lambda m_prime, risk: vc_bias(m_prime),
    "improved_vc": vc_bias,
}
CRITERIA = (*_BIASES, CROSS_VALIDATION)

_STEPS = 200_000_000  # for each search; a few tenths of a second at most
_FOLDS = 5


class Grown(NamedTuple):
    """A tree on the columns `features`."""

    rule: TreeRule
    features: Integers

    def predict(self, X: Floats) -> Integers:
        return self.rule.predict(X[:, self.features])


@dataclass(frozen=True, eq=False)
class TreeSizes:
    """The best trees of 1 leaf, 2 leaves and so on, for the classes `y` of one training set.

    Attributes
    ----------
    max_steps : The budget of each search. A size that would need more is not tried.
    most_features : A search gets so many, with the largest F statistics. The capacity is still
        that of all the features, and each fold of the cross-validation ranks them again.
    """

    X: Floats
    y: Integers
    most_leaves: int = MOST_LEAVES
    max_steps: int | None = None
    threads: int = 1
    most_features: int | None = None

    @cached_property
    def trees(self) -> list[Grown]:
        """They end with the first that makes no error. One cut is always tried."""
        rows, dim = self.X.shape
        trees = []
        for leaves in range(1, self.most_leaves + 1):
            steps = usual_steps(rows, min(dim, self.most_features or dim), leaves)
            if leaves > 2 and steps > (self.max_steps or _STEPS):
                break
            trees.append(self._grown(self.X, self.y, leaves))
            if not trees[-1].rule.errors:
                break
        return trees

    def estimates(self, criterion: str) -> Floats:
        """Of each tree's true error. The formulas are for two classes; more are cross-validated."""
        if criterion not in CRITERIA:
            raise ValueError(f"criterion must be one of {', '.join(CRITERIA)}; got {criterion!r}.")
        if criterion == CROSS_VALIDATION or self.y.max() > 1:
            return self._cross_validated()
        risks = [tree.rule.errors / len(self.y) for tree in self.trees]
        biases = map(_BIASES[criterion], self._m_primes, risks, strict=True)
        return np.array([risk + bias for risk, bias in zip(risks, biases, strict=True)])

    @cached_property
    def _m_primes(self) -> list[float]:
        counts = tree_counts(self.X, len(self.trees))
        return [max(len(self.y) / np.log2(count), 1) for count in counts]

    def _cross_validated(self) -> Floats:
        """The folds are stratified, and are the same in every call."""
        order = np.random.default_rng(0).permutation(len(self.y))
        order = order[np.argsort(self.y[order], kind="stable")]
        missed = np.zeros(len(self.trees))
        for fold in range(min(_FOLDS, len(order))):
            test = order[fold::_FOLDS]
            X = np.delete(self.X, test, axis=0)
            y = np.delete(self.y, test)
            for place in range(len(self.trees)):
                tree = self._grown(X, y, place + 1)
                missed[place] += (tree.predict(self.X[test]) != self.y[test]).sum()
        return missed / len(self.y)

    def _grown(self, X: Floats, y: Integers, leaves: int) -> Grown:
        features = np.arange(X.shape[1])
        if self.most_features is not None:
            features = np.sort(
                strongest(X, np.unique(y, return_inverse=True)[1], self.most_features)
            )
        steps = None if leaves <= 2 else self.max_steps or _STEPS
        try:
            rule = best_tree(X[:, features], y, leaves, threads=self.threads, max_steps=steps)
        except BudgetExceededError as error:  # unusually hard rows get the best tree so far
            rule = error.best
        return Grown(rule, features)


def best_of(estimates: Floats) -> int:
    """The place of the least. A tie goes to the smaller tree."""
    return int(estimates.round(12).argmin())
