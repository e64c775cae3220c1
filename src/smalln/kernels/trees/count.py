"""`count_trees`: how many labelings of a set of points trees realise."""

from math import comb, factorial

import numpy as np
from numpy.typing import ArrayLike, NDArray

from smalln import checks
from smalln.kernels.budget import Budget, Exhausted
from smalln.kernels.rows import distinct_rows
from smalln.kernels.trees import _labelings
from smalln.kernels.trees.ranks import rank_features

MOST_ROWS_FOR_ERRORS = _labelings.MOST_ROWS_FOR_ERRORS


def count_trees(
    X: ArrayLike, leaves: int = 4, *, threads: int = 1, max_steps: int | None = None
) -> int:
    """Count the labelings of the rows that axis-parallel trees realise, constants included.

    Trees may have any shape and may test a feature more than once. Every labeling is built, so the
    work grows as (rows * features)^(leaves - 1).

    Parameters
    ----------
    X
        (rows, features) finite numbers; ties and repeated rows are handled exactly.
    leaves
        The most leaves that a tree may have.
    threads
        The result is the same on any number.
    max_steps
        The budget; by default 1e10 steps, some seconds and under a gigabyte.

    Returns
    -------
    int
        The number of labelings.

    Raises
    ------
    BudgetExceededError
        If the count needs more steps than the budget.

    Examples
    --------
    >>> import smalln
    >>> smalln.count_trees([[0], [1], [2], [3]], leaves=2)
    8
    """
    matrix = checks.feature_matrix(X)
    leaves, threads = checks.whole_number("leaves", leaves), checks.thread_count(threads)
    budget = Budget(max_steps)
    points = distinct_rows(matrix)[0]
    if leaves >= len(points):
        return 1 << len(points)
    ranks, order, features = rank_features(points)
    if leaves == 1 or len(features) == 1:
        return 2 * sum(comb(len(points) - 1, cuts) for cuts in range(leaves))
    try:
        return _labelings.count_labelings(ranks, order, leaves, False, budget, threads)[0]
    except Exhausted:
        size = {"rows": matrix.shape[0], "features": matrix.shape[1], "leaves": leaves}
        smaller = budget.sizes_expected(usual_steps, size)
        raise budget.refusal("Counting tree labelings", size, smaller) from None


def count_and_mean_errors(X: NDArray[np.float64], leaves: int) -> tuple[int, float]:
    """`count_trees`, and the best tree's errors averaged over all 2^rows labelings, exactly.

    For distinct rows, at most `MOST_ROWS_FOR_ERRORS` of them.
    """
    rows = len(X)
    if rows > MOST_ROWS_FOR_ERRORS or len(distinct_rows(X)[0]) < rows:
        raise ValueError(f"Needs at most {MOST_ROWS_FOR_ERRORS} rows, all distinct; got {rows}.")
    if leaves == 1:
        return 2, sum(comb(rows, ones) * min(ones, rows - ones) for ones in range(rows)) / 2**rows
    if leaves >= rows:
        return 1 << rows, 0.0
    ranks, order, features = rank_features(X)
    budget = Budget()
    try:
        count, errors = _labelings.count_labelings(ranks, order, leaves, True, budget, 1)
    except Exhausted:
        size = {"rows": rows, "features": len(features), "leaves": leaves}
        smaller = budget.sizes_expected(usual_steps, size)
        raise budget.refusal("Counting tree labelings", size, smaller) from None
    return count, errors / 2**rows


def usual_steps(rows: int, features: int, leaves: int) -> float:
    """Steps for untied features: the trees, at what it costs to store a labeling."""
    leaves = min(leaves, 30)
    trees = (2.0 * rows * features) ** (leaves - 1) / factorial(leaves - 1)
    return trees * (8 if rows <= MOST_ROWS_FOR_ERRORS else 400 * -(-rows // 64))
