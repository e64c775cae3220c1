"""What can still be said when a search for the best rule has run out of steps or time."""

from collections.abc import Callable

import numpy as np

from smalln.arrays import Integers
from smalln.kernels.budget import Budget

_SHARE = 8  # the bound takes about this part of the search's steps or seconds again
_MOST_PARTS, _LEAST_ROWS = 32, 8


def bound_from_parts(at_least: Callable[[Budget, Integers], int], rows: int, spent: Budget) -> int:
    """A lower bound on the errors: no rule does better on a part of the rows than that part's best.

    `at_least(budget, rows)` bounds the errors on some rows. The parts shrink until one is solved.
    """
    mixed, size = np.random.default_rng(0).permutation(rows), rows // 2
    while size >= _LEAST_ROWS:
        count = min(rows // size, _MOST_PARTS)
        first, *others = np.split(mixed[: count * size], count)
        trial = spent.fraction(_SHARE * count)
        bound = at_least(trial, first)
        if trial.steps_left > 0 and trial.seconds_left > 0:
            return bound + sum(at_least(spent.fraction(_SHARE * count // 2), p) for p in others)
        size //= 2
    return 0
