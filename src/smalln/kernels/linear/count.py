"""`count_linear`: how many labelings of a set of points affine rules realise."""

from itertools import count
from math import comb

from numpy.typing import ArrayLike

from smalln import checks
from smalln.kernels.budget import Budget, Exhausted
from smalln.kernels.linear import _modular, exact
from smalln.kernels.rows import distinct_rows


def count_linear(X: ArrayLike, *, threads: int = 1, max_steps: int | None = None) -> int:
    """Count the labelings of the rows that affine rules realise, the two constant ones included.

    This is Cover's count for points in general position, and less when some are repeated, collinear
    or coplanar. It is exact for the doubles given. The work grows as rows^features.

    Parameters
    ----------
    X
        (rows, features) finite numbers.
    threads
        The result is the same on any number.
    max_steps
        The budget; by default 1e10 steps, some tens of seconds.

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
    >>> smalln.count_linear([[0, 0], [0, 1], [1, 0], [1, 1]])
    14
    """
    matrix = checks.feature_matrix(X)
    threads, budget = checks.thread_count(threads), Budget(max_steps)
    try:
        Z = exact.lift(distinct_rows(matrix)[0])
        Z = Z[:, exact.independent_columns(Z, budget)].copy()
        rows, rank = len(Z), len(Z.T)
        if rank == rows:
            return 1 << rows
        if rank == 2:
            return 2 * rows
        if _cost(rows, rank - 1) > 1000 * budget.max_steps:
            raise Exhausted  # hopeless, however degenerate the points
        primes = exact.primes_needed(Z)
        tries = (_modular.count_regions(Z, first, primes, budget, threads) for first in count())
        return next(filter(None, tries))
    except Exhausted:
        size = {"rows": matrix.shape[0], "features": matrix.shape[1]}
        smaller = budget.sizes_expected(_cost, size)
        raise budget.refusal("Counting linear labelings", size, smaller) from None


def _cost(rows: int, features: int) -> float:
    """Steps for points in general position."""
    if features >= rows - 1:
        return rows**3
    return 12 * comb(rows, features) + 400 * comb(rows, features - 1)
