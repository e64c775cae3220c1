"""Trees as nested values, and ways to grow one."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from smalln.arrays import Floats, Integers
from smalln.kernels.trees.ranks import Ranks


@dataclass(frozen=True)
class Branch:
    """Rows with ``X[:, feature] < threshold`` go left."""

    feature: int
    threshold: float
    left: Tree
    right: Tree


type Tree = Branch | int  # a leaf is the number of its class


def sorted_into(tree: Tree, X: Floats) -> Iterator[tuple[int, Integers]]:
    """Each leaf, always in the same order, and the rows that reach it."""
    pending = [(tree, np.arange(len(X)))]
    while pending:
        node, rows = pending.pop()
        if isinstance(node, Branch):
            left = X[rows, node.feature] < node.threshold
            pending += [(node.left, rows[left]), (node.right, rows[~left])]
        else:
            yield node, rows


def decide(tree: Tree, X: Floats) -> Integers:
    decisions = np.empty(len(X), dtype=np.intp)
    for label, rows in sorted_into(tree, X):
        decisions[rows] = label
    return decisions


def measure(tree: Tree) -> tuple[int, int]:
    """The number of leaves, and the depth."""
    leaves, depth, level = 0, -1, [tree]
    while level:
        branches = [node for node in level if isinstance(node, Branch)]
        leaves, depth = leaves + len(level) - len(branches), depth + 1
        level = [child for node in branches for child in (node.left, node.right)]
    return leaves, depth


def leaf(y: Integers) -> int:
    """The largest class; of level ones, that which comes first in `y`, whatever it is called."""
    return int(y[np.bincount(y)[y].argmax()])


def between(low: float, high: float) -> float:
    """A threshold that sends `low` left and `high` right: the midpoint, to 15 digits if they do."""
    middle = low / 2 + high / 2
    return float(next(t for t in (float(f"{middle:.15g}"), middle, high) if low < t <= high))


def from_splits(
    splits: Iterator[tuple[int, int]], X: Floats, y: Integers, ranks: Ranks, rows: Integers
) -> Tree:
    """The tree on `rows` whose nodes, in preorder, cut at these (place of a feature, rank)."""
    place, largest_rank = next(splits)
    if place < 0:
        return leaf(y[rows])
    feature, is_left = ranks.features[place], ranks.ranks[place, rows] <= largest_rank
    left, right = rows[is_left], rows[~is_left]
    threshold = between(X[left, feature].max(), X[right, feature].min())
    return Branch(
        feature, threshold, *(from_splits(splits, X, y, ranks, side) for side in (left, right))
    )


def best_intervals(X: Floats, y: Integers, feature: int, leaves: int) -> Tree:
    """The best tree on one feature, balanced: dynamic programming over the number of intervals."""
    values, places = np.unique(X[:, feature], return_inverse=True)
    counts = np.zeros((y.max() + 1, len(values) + 1), dtype=np.int32)
    np.add.at(counts, (y, places + 1), 1)
    sums = counts.cumsum(axis=1, dtype=np.int32)
    # scores[k][i]: the most right rows, for the first i values in at most k + 1 intervals
    scores, perfect = [sums.max(axis=0)], counts.max(axis=0).sum()
    while len(scores) < leaves and scores[-1][-1] < perfect:
        scores.append((np.maximum.accumulate(scores[-1] - sums, axis=1) + sums).max(axis=0))
    ends = [len(values)]
    for earlier in scores[-2::-1]:
        last = (sums[:, ends[-1], None] - sums[:, : ends[-1] + 1]).max(axis=0)
        ends.append(int(np.argmax(earlier[: ends[-1] + 1] + last)))
    edges = sorted({0, *ends})

    def grow(low: int, high: int) -> Tree:
        if high - low == 1:
            return leaf(y[(places >= edges[low]) & (places < edges[high])])
        middle = (low + high) // 2
        threshold = between(values[edges[middle] - 1], values[edges[middle]])
        return Branch(feature, threshold, grow(low, middle), grow(middle, high))

    return grow(0, len(edges) - 1)


def greedy_tree(X: Floats, y: Integers, leaves: int, depth: int) -> Tree:
    """scikit-learn's best-first tree, grown on ranks since it works in single precision."""
    from sklearn.tree import DecisionTreeClassifier  # slow to import, and seldom needed

    ranks = np.column_stack([np.unique(column, return_inverse=True)[1] for column in X.T])
    model = DecisionTreeClassifier(max_leaf_nodes=leaves, max_depth=depth, random_state=0)
    first_rows = np.full(y.max() + 1, len(y))
    np.minimum.at(first_rows, y, np.arange(len(y)))
    with warnings.catch_warnings(action="ignore"):  # it doubts many classes of few rows
        nodes = model.fit(ranks, first_rows[y]).tree_  # so that no class's name decides a tie
    rows = {0: np.arange(len(X))}
    inner = np.flatnonzero(nodes.children_left >= 0).tolist()  # parents come first
    for node in inner:
        left = ranks[rows[node], nodes.feature[node]] <= nodes.threshold[node]
        rows[nodes.children_left[node]] = rows[node][left]
        rows[nodes.children_right[node]] = rows[node][~left]
    trees: dict[int, Tree] = {node: leaf(y[held]) for node, held in rows.items()}
    for node in inner[::-1]:
        feature = int(nodes.feature[node])
        low, high = nodes.children_left[node], nodes.children_right[node]
        threshold = between(X[rows[low], feature].max(), X[rows[high], feature].min())
        trees[node] = Branch(feature, threshold, trees[low], trees[high])
    return trees[0]
