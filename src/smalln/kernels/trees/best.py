"""`best_tree`: the axis-parallel tree with the fewest training errors."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import eq, itemgetter
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from smalln import checks
from smalln.arrays import Flags, Floats, Integers
from smalln.kernels.budget import Budget, Exhausted, within_total
from smalln.kernels.rows import distinct_rows
from smalln.kernels.shortfall import bound_from_parts
from smalln.kernels.trees import shapes
from smalln.kernels.trees._search import TreeSearch
from smalln.kernels.trees.ranks import Ranks, rank_features
from smalln.kernels.trees.shapes import Branch, Tree

_WORK = "The search for the best tree"
_DEFAULT_LEAVES = 4
_MOST_CLASSES = 1000
_MANY_LEAVES = 8  # beyond this, a greedy tree that cannot be beaten saves a hopeless search
_STEPS_TO_SHRINK = 1_000_000  # and a sixteenth of the search's, to look for fewer leaves

_Found = tuple[Tree, int, int]


@dataclass(frozen=True, eq=False)
class TreeRule:
    """A decision tree; ``print(classifier)`` shows its tests.

    Attributes
    ----------
    errors
        The training rows that `predict` gets wrong.
    leaves, depth
        Its size, which may be below the limits.
    proven
        Whether no tree within the limits makes fewer errors. False only if the search was cut
        short.
    lower_bound
        No tree within the limits makes fewer errors than this.
    classes
        The labels, sorted.

    Examples
    --------
    >>> import smalln
    >>> tree = smalln.best_tree([[0], [1], [3]], ["no", "no", "yes"])
    >>> print(tree.describe(["dose"]))
    if dose < 2.0:
        no
    else:
        yes
    """

    errors: int
    leaves: int
    depth: int
    proven: bool
    classes: NDArray[Any]
    _tree: Tree = field(repr=False)
    _features: int = field(repr=False)
    lower_bound: int = field(default=0, repr=False)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Classify rows."""
        rows = checks.feature_matrix(X, columns=self._features)
        return np.asarray(self.classes[shapes.decide(self._tree, rows)])

    def __str__(self) -> str:
        return self.describe([f"x[{feature}]" for feature in range(self._features)])

    def describe(self, feature_names: Sequence[str]) -> str:
        """The tree's tests as text, with these names for the features."""

        def lines(node: Tree, indent: str) -> list[str]:
            if not isinstance(node, Branch):
                return [f"{indent}{self.classes[int(node)]}"]
            return [
                f"{indent}if {feature_names[node.feature]} < {node.threshold!r}:",
                *lines(node.left, indent + "    "),
                f"{indent}else:",
                *lines(node.right, indent + "    "),
            ]

        return "\n".join(lines(self._tree, ""))


def best_tree(
    X: ArrayLike,
    y: ArrayLike,
    leaves: int | None = None,
    *,
    max_depth: int | None = None,
    threads: int = 1,
    max_steps: int | None = None,
    time_limit: float | None = None,
) -> TreeRule:
    """Find an axis-parallel tree with the fewest training errors, exactly.

    Every shape, feature and threshold is considered; tied values are never cut apart.

    Parameters
    ----------
    X
        (rows, features) finite numbers.
    y
        One label for each row, of up to 1,000 classes.
    leaves
        The most leaves that the tree may have; 4 if neither limit is given.
    max_depth
        The most tests on the way to a leaf.
    threads
        The result is the same on any number.
    max_steps
        The budget; by default 1e10 steps, some tens of seconds.
    time_limit
        Seconds after which to return the best tree so far, with ``proven=False``.

    Returns
    -------
    TreeRule
        The tree, with its `errors`, `predict` and `describe`.

    Raises
    ------
    BudgetExceededError
        If the budget runs out and there is no `time_limit`. It holds the `best` tree so far and a
        `lower_bound` on the errors.

    Examples
    --------
    >>> import smalln
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    >>> smalln.best_tree(X, y, leaves=3).errors, smalln.best_tree(X, y, leaves=4).errors
    (1, 0)
    """
    matrix = checks.feature_matrix(X)
    classes, labels = checks.some_classes(checks.label_vector(y, X), _MOST_CLASSES)
    threads, budget = checks.thread_count(threads), Budget(max_steps, time_limit)
    depth = len(matrix) if max_depth is None else checks.whole_number("max_depth", max_depth, 0)
    limit = {"levels": depth}
    if leaves is not None or max_depth is None:
        leaves = _DEFAULT_LEAVES if leaves is None else checks.whole_number("leaves", leaves)
        limit = {"leaves": min(leaves, len(matrix))}

    def attempt(budget: Budget, chosen: Any = slice(None), **smaller: int) -> _Found:
        own = {"leaves": len(matrix), "levels": depth} | size | smaller
        table, y = matrix[chosen][: own["rows"], : own["features"]], labels[chosen][: own["rows"]]
        ranks = rank_features(table)
        return _search(table, y, ranks, own["leaves"], own["levels"], budget, threads)

    size = {"rows": len(matrix), "features": matrix.shape[1], **limit}
    tree, errors, bound = attempt(budget)
    if bound < errors:
        greedy = shapes.greedy_tree(matrix, labels, size.get("leaves", len(matrix)), depth)
        tree, errors = min((tree, errors), _scored(greedy, matrix, labels), key=itemgetter(1))
        bound = max(bound, bound_from_parts(lambda *part: attempt(*part)[2], len(matrix), budget))
    proven = bound == errors
    rule = TreeRule(errors, *shapes.measure(tree), proven, classes, tree, matrix.shape[1], bound)
    if not proven and time_limit is None:
        smaller = budget.sizes_tried(lambda own, **part: eq(*attempt(own, **part)[1:]), size)
        raise budget.refusal(_WORK, size, smaller, rule)
    return rule


def _scored(tree: Tree, X: Floats, y: Integers) -> tuple[Tree, int]:
    return tree, int((shapes.decide(tree, X) != y).sum())


def _search(
    X: Floats, y: Integers, ranks: Ranks, leaves: int, depth: int, budget: Budget, threads: int
) -> _Found:
    """The best tree that the budget allows, its errors, and a lower bound on those of any tree."""
    leaves = min(leaves, len(X), 2 ** min(depth, 40))
    depth = min(depth, leaves - 1)
    tree, errors = _scored(shapes.leaf(y), X, y)
    if leaves == 1 or not ranks.features:
        return tree, errors, errors
    if len(ranks.features) == 1:
        tree, errors = _scored(shapes.best_intervals(X, y, ranks.features[0], leaves), X, y)
        return tree, errors, errors
    floor = _forced_errors(X, y) if depth > 3 else 0
    if leaves > _MANY_LEAVES and depth > 4:
        greedy = _scored(shapes.greedy_tree(X, y, leaves, depth), X, y)
        tree, errors = min((tree, errors), greedy, key=itemgetter(1))

    # Under a time limit, smaller trees come first, so that there is something to return.
    steps = range(2, leaves) if leaves < 2**depth else (2**level for level in range(1, depth))
    search = TreeSearch(*ranks[:2], y.astype(np.int32), int(y.max()) + 1, errors, threads)
    try:
        for limit in [*steps, leaves] if budget.timed else [leaves]:
            if search.errors > floor:
                search.run(limit, _levels(limit, leaves, depth), floor, budget)
        bound, spare = search.errors, budget.spent // 16 + _STEPS_TO_SHRINK
    except Exhausted:
        bound, spare = _forced_errors(X, y), 1
    if search.errors < errors:
        splits = iter(search.splits(depth, Budget(spare)))
        tree, errors = _scored(shapes.from_splits(splits, X, y, ranks, np.arange(len(X))), X, y)
    return tree, errors, bound


def _levels(limit: int, leaves: int, depth: int) -> int:
    """The depth for `limit` leaves, on the way to the limits `leaves` and `depth`."""
    return limit.bit_length() - 1 if leaves == 2**depth else depth


def _forced_errors(X: Floats, y: Integers) -> int:
    """The errors that every tree makes, because copies of a row are in several classes."""
    places = distinct_rows(X)[1]
    kinds, counts = np.unique(places * _MOST_CLASSES + y, return_counts=True)
    most = np.zeros(len(X), dtype=np.intp)
    np.maximum.at(most, kinds // _MOST_CLASSES, counts)
    return len(X) - int(most.sum())


def fewest_tree_errors(
    X: Floats, labelings: Flags, leaves: int, threads: int = 1, total_steps: float = np.inf
) -> NDArray[np.int64]:
    """`best_tree(X, y, leaves).errors` for each row y of `labelings`, ranking the points once.

    The later labelings are left out once `total_steps` are spent.
    """
    ranks, leaves = rank_features(X), min(leaves, len(X))

    def fewest(second: Flags, budget: Budget) -> int:
        if len(ranks.features) > 1 and leaves <= _MANY_LEAVES:  # no need for the tree itself
            search = TreeSearch(*ranks[:2], second.astype(np.int32), 2, len(X), threads)
            search.run(leaves, leaves - 1, 0, budget)
            return search.errors
        _, errors, bound = _search(X, second.astype(int), ranks, leaves, leaves, budget, threads)
        if bound < errors:
            raise Exhausted
        return errors

    try:
        return np.array(within_total(fewest, labelings, total_steps), dtype=np.int64)
    except Exhausted:
        size = {"rows": len(X), "features": X.shape[1], "leaves": leaves}
        raise Budget().refusal(_WORK, size, Budget().sizes_expected(usual_steps, size)) from None


def usual_steps(rows: int, features: int, leaves: int) -> float:
    """A generous estimate of the steps for random labels, the hardest ordinary case."""
    return float(6 * rows * features**2 * (0.8 * features * rows**0.5) ** (min(leaves, 30) - 3))
