"""Whether the rows that share a value have more in common than chance would give them."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from smalln.arrays import Floats, Integers
from smalln.streams import stream

_BY_LUCK = 1e-3  # for any of a table's columns
_PERMUTATIONS = 100
_DEVIATIONS = 5
_MOST_ROWS = 2000
_MOST_COLUMNS = 200


def have_one_class(values: NDArray[Any], y: Integers, columns: int, agreement: float = 0) -> bool:
    """Whether each value has a single class, and too many repeat for luck among `columns`.

    Two rows agree by chance as often as the largest class's share, or as `agreement` if more.
    """
    groups = pd.factorize(values)[0]
    n_groups = groups.max() + 1
    if len(np.unique(groups * (y.max() + 1) + y)) > n_groups:
        return False
    chance = max(np.bincount(y).max() / len(y), agreement)
    return bool(columns * chance ** (len(y) - n_groups) < _BY_LUCK)


def are_alike(
    X: Floats,
    y: Integers,
    groups: Integers,
    beyond_trend: bool = False,
    deviations: float = _DEVIATIONS,
) -> bool:
    """Whether a group's rows resemble each other more than other rows of their classes do.

    It is a permutation test, within the classes, of the ranks' sum of squares between the groups.
    `beyond_trend` first takes out what rises or falls with the groups' numbers.
    """
    if X.shape[1] == 0:
        return False
    rows = np.argsort(groups, kind="stable")[:_MOST_ROWS]
    y = y[rows]
    groups = groups[rows]
    columns = slice(None, None, -(-X.shape[1] // _MOST_COLUMNS))
    ranks = pd.DataFrame(X[:, columns][rows]).rank().fillna((len(rows) + 1) / 2).to_numpy()
    design = np.eye(y.max() + 1)[y]
    if beyond_trend:
        design = np.hstack([design, design * groups[:, None]])
    residuals = ranks - design @ np.linalg.lstsq(design, ranks)[0]
    members = csr_array((np.bincount(groups)[groups] ** -0.5, (groups, np.arange(len(rows)))))

    def between(order: Integers) -> float:
        return float(((members @ residuals[order]) ** 2).sum())

    rng = stream(0, "subjects")
    by_class = np.argsort(y, kind="stable")
    by_chance = []
    for _ in range(_PERMUTATIONS):
        order = np.empty(len(rows), dtype=np.intp)
        order[by_class] = np.lexsort([rng.random(len(rows)), y])
        by_chance.append(between(order))
    excess = between(np.arange(len(rows))) - np.mean(by_chance)
    return bool(excess > deviations * np.std(by_chance) + 1e-6)
