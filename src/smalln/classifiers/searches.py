"""The rules with the fewest training errors, by exact search."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.utils.validation import check_is_fitted

from smalln.arrays import Flags, Floats, Integers
from smalln.classifiers.base import Rule, as_decision
from smalln.classifiers.tree_sizes import DEFAULT_CRITERION, TreeSizes, best_of
from smalln.classifiers.tree_words import in_words
from smalln.kernels.linear.best import best_linear
from smalln.kernels.trees.best import best_tree


class MinimumErrorClassifier(Rule):
    """The linear rule with the fewest training errors (Raudys, section 3.6); see `best_linear`.

    Parameters
    ----------
    threads, max_steps
        Those of `smalln.best_linear`.

    Attributes
    ----------
    rule_
        The result of the search, whose classes are False and True.
    coef_, intercept_
        Its rounded hyperplane. `predict` uses the exact one.

    Examples
    --------
    >>> from smalln import classifiers, populations
    >>> model = populations.spherical(delta=4, dim=4)
    >>> X, y = model.sample(12, seed=1)
    >>> fitted = classifiers.MinimumErrorClassifier().fit(X, y)
    >>> round(model.conditional_error(fitted), 2)
    0.1
    """

    def __init__(self, *, threads: int = 1, max_steps: int | None = None) -> None:
        self.threads, self.max_steps = threads, max_steps

    def _fit(self, X: Floats, second: Flags) -> None:
        self.rule_ = best_linear(X, second, threads=self.threads, max_steps=self.max_steps)
        self.coef_, self.intercept_ = self.rule_.weights[None], np.array([self.rule_.intercept])

    def _scores(self, X: Floats) -> Floats:
        return np.asarray(np.where(self.rule_.predict(X), 1.0, -1.0))


class OptimalTreeClassifier(Rule):
    """The axis-parallel decision tree with the fewest training errors; see `best_tree`.

    Parameters
    ----------
    leaves, max_depth, threads, max_steps
        Those of `smalln.best_tree`. With ``leaves="auto"``, the fit chooses from 1 to 6 leaves, as
        far as a search is expected to take no more than `max_steps`, by default 2e8.
    criterion
        How it chooses: by the least training error plus its bias, which is that of "nedelko", "vc"
        or "improved_vc"; or by 5-fold "cross_validation", as it always does beyond two classes.

    Attributes
    ----------
    rule_
        The result of the search; print it to see its tests. Its classes are False and True, or
        beyond two the places in `classes_`.
    leaves_
        Its number of leaves.
    estimates_
        With ``leaves="auto"``, the criterion's estimate of the true error for 1, 2 and more leaves.

    Examples
    --------
    >>> from smalln import classifiers
    >>> doses, outcomes = [[dose] for dose in range(20)], ["well"] * 12 + ["ill"] * 8
    >>> fitted = classifiers.OptimalTreeClassifier(leaves="auto").fit(doses, outcomes)
    >>> print(fitted.describe(["dose"]))
    If dose is below 11.5, it names 'well'.
    If dose is at least 11.5, it names 'ill'.
    """

    _many_classes = True

    def __init__(
        self,
        leaves: int | str | None = None,
        *,
        criterion: str = DEFAULT_CRITERION,
        max_depth: int | None = None,
        threads: int = 1,
        max_steps: int | None = None,
    ) -> None:
        self.leaves = leaves
        self.criterion = criterion
        self.max_depth = max_depth
        self.threads = threads
        self.max_steps = max_steps

    def describe(self, feature_names: Sequence[str] | None = None) -> str:
        """The fitted tree in words, with a line for each leaf.

        Parameters
        ----------
        feature_names
            By default those of the frame that it was fitted on.

        Returns
        -------
        str
            The sentences.
        """
        check_is_fitted(self)
        numbered = [f"feature {place}" for place in range(self.n_features_in_)]
        names = feature_names or getattr(self, "feature_names_in_", numbered)
        leaves = self.classes_[self.rule_.classes.astype(int)].tolist()
        return "\n".join(in_words(self.rule_._tree, list(names), leaves))

    def _fit(self, X: Floats, y: Integers) -> None:
        labels = y if y.max() > 1 else y == 1
        if not isinstance(self.leaves, str):
            limits: Any = {"max_depth": self.max_depth, "max_steps": self.max_steps}
            self.rule_ = best_tree(X, labels, self.leaves, threads=self.threads, **limits)
        elif self.leaves != "auto" or self.max_depth is not None:
            raise ValueError('leaves must be a whole number, or "auto" without a max_depth.')
        else:
            sizes = TreeSizes(
                X, labels.astype(np.intp), max_steps=self.max_steps, threads=self.threads
            )
            self.estimates_ = sizes.estimates(self.criterion)
            self.rule_ = sizes.trees[best_of(self.estimates_)].rule
        self.leaves_ = self.rule_.leaves

    def _scores(self, X: Floats) -> Floats:
        return as_decision(np.eye(len(self.classes_))[self.rule_.predict(X).astype(int)])
