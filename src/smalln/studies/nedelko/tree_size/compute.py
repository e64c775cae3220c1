"""The tree that each way of choosing picks on samples of real tables, and its held-out error."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.tree import DecisionTreeClassifier

from smalln.arrays import Floats, Integers
from smalln.classifiers.tree_sizes import CRITERIA, TreeSizes, best_of
from smalln.resampling.sample import numbered
from smalln.resampling.splits import stratified_order
from smalln.searches.features import principal_features
from smalln.simulation.tallies import cell_stream
from smalln.studies.bundled import problems

_LEAST_HELD_OUT = 40
_FOLDS = 5


def trees(
    sizes: list[int], features: int, leaves: int, seed: int, block: int, size: int
) -> pd.DataFrame:
    rows = []
    for (name, table, labels), n in product(problems(), sizes):
        if len(table) < n + _LEAST_HELD_OUT:
            continue
        X = table[:, principal_features(table, features)]
        y = numbered(labels)
        cell = {"data": name, "N": n}
        rng = cell_stream(seed, "structural", cell, block)
        for sample in range(size):
            order = np.argsort(stratified_order(y, np.arange(len(y)), rng))
            train, rest = np.split(order, [n])
            candidates = TreeSizes(X[train], y[train], leaves)
            for method, count, model in choices(candidates):
                error = (model.predict(X[rest]) != y[rest]).mean()
                choice = {"method": method, "leaves": count, "held_out_error": error}
                rows.append({**cell, "sample": f"{block}:{sample}", **choice})
    return pd.DataFrame(rows)


def choices(candidates: TreeSizes) -> Iterator[tuple[str, int, Any]]:
    """Each method, with the leaves of its tree, and that tree."""
    trees = candidates.trees
    estimates = {name: candidates.estimates(name) for name in CRITERIA}
    estimates["curve"] = estimates.pop("nedelko")
    estimates["training_error"] = np.array([tree.rule.errors for tree in trees], dtype=float)
    for method, own in estimates.items():
        tree = trees[best_of(own)]
        yield method, tree.rule.leaves, tree
    cart = _pruned_cart(candidates.X, candidates.y)
    yield "cart", cart.get_n_leaves(), cart


def _pruned_cart(X: Floats, y: Integers) -> Any:
    """By cost and complexity. As for Breiman and others (1984), the penalties that are tried are
    the geometric means of those at which the tree changes. A tie goes to the smaller tree."""
    cart = DecisionTreeClassifier(random_state=0)
    path = cart.cost_complexity_pruning_path(X, y).ccp_alphas.clip(0)
    penalties = [1, *np.sqrt(path[:-1] * path[1:])[::-1]]
    folds = StratifiedKFold(min(_FOLDS, max(np.bincount(y).min(), 2)), shuffle=True, random_state=0)
    return GridSearchCV(cart, {"ccp_alpha": penalties}, cv=folds).fit(X, y).best_estimator_
