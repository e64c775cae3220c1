"""Optimal trees and a random forest, with probabilities that follow the priors."""

from collections.abc import Sequence

import numpy as np
from sklearn import config_context
from sklearn.tree import DecisionTreeRegressor

from smalln.arrays import Floats, Integers
from smalln.classifiers.base import PosteriorRule, as_decision
from smalln.classifiers.preparation import strongest
from smalln.classifiers.tree_sizes import DEFAULT_CRITERION, Grown, TreeSizes, best_of
from smalln.kernels.trees import shapes
from smalln.kernels.trees.best import best_tree

_FEATURES, _LEAVES = 5, 3
SIZED_FEATURES = 10
_TREES = 100
_LEAST = 1e-30  # stands for a share of 0, so that its logarithm is finite


class _LeafCounts(PosteriorRule):
    """A leaf's probabilities are its counts of the classes, times their `weights`."""

    _zero_below = _LEAST**0.5

    def __init__(self, weights: Sequence[float] | None = None) -> None:
        self.weights = weights

    def _grown(self, X: Floats, y: Integers) -> Grown:
        raise NotImplementedError

    def _fit(self, X: Floats, y: Integers) -> None:
        self.rule_, self.features_ = self._grown(X, y)
        self._counts = np.zeros((self.rule_.leaves, y.max() + 1))
        np.add.at(self._counts, (self._leaves(X), y), 1)

    def _leaves(self, X: Floats) -> Integers:
        places = np.empty(len(X), dtype=np.intp)
        for place, (_, rows) in enumerate(
            shapes.sorted_into(self.rule_._tree, X[:, self.features_])
        ):
            places[rows] = place
        return places

    def _scores(self, X: Floats) -> Floats:
        return _weighted(self._counts, self.weights)[self._leaves(X)]


class SmallTree(_LeafCounts):
    """The tree of 3 leaves with the fewest errors, on the 5 features with the largest F statistics.

    With more than three classes it has two full levels, and so up to 4 leaves.
    """

    def _grown(self, X: Floats, y: Integers) -> Grown:
        features = strongest(X, y, _FEATURES)
        limit = {"leaves": _LEAVES} if y.max() < 3 else {"max_depth": 2}
        return Grown(best_tree(X[:, features], y, **limit), features)


class SizedTree(_LeafCounts):
    """The tree with the fewest errors, of a size that it chooses, on the 10 strongest features."""

    def __init__(
        self, weights: Sequence[float] | None = None, criterion: str = DEFAULT_CRITERION
    ) -> None:
        self.weights = weights
        self.criterion = criterion

    def _grown(self, X: Floats, y: Integers) -> Grown:
        sizes = TreeSizes(X, y, most_features=SIZED_FEATURES)
        return sizes.trees[best_of(sizes.estimates(self.criterion))]


class Forest(PosteriorRule):
    """A random forest of 100 trees. A class's votes are times its `weights`.

    The trees are scikit-learn's, fitted to the classes' indicators, whose squared error is Gini's
    impurity. They are the very trees of `RandomForestRegressor(max_features="sqrt")`, which on a
    small table takes six times as long, nearly all of it on copying and checking settings.
    """

    _zero_below = _LEAST**0.5

    def __init__(
        self, weights: Sequence[float] | None = None, random_state: int | None = None
    ) -> None:
        self.weights, self.random_state = weights, random_state

    def _fit(self, X: Floats, y: Integers) -> None:
        rows, rng = X.astype(np.float32), np.random.RandomState(self.random_state)
        self.trees_, members = [], np.eye(y.max() + 1)[y]
        with config_context(assume_finite=True, skip_parameter_validation=True):
            for seed in rng.randint(2**31 - 1, size=_TREES):
                rng.seed(seed)
                drawn = rng.randint(len(y), size=len(y))
                rng.seed(seed)
                tree = DecisionTreeRegressor(max_features="sqrt", random_state=rng)
                self.trees_.append(tree.fit(rows[drawn], members[drawn], check_input=False))

    def _scores(self, X: Floats) -> Floats:
        rows = X.astype(np.float32, order="C")
        votes = np.sum([tree.tree_.predict(rows) for tree in self.trees_], axis=0)
        return _weighted(votes[:, :, 0], self.weights)


def _weighted(votes: Floats, weights: Sequence[float] | None) -> Floats:
    return as_decision(np.log(np.maximum(votes * (1 if weights is None else weights), _LEAST)))
