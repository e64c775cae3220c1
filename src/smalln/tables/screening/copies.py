"""Rows that repeat another row more exactly than chance would."""

from hashlib import sha256
from typing import NamedTuple

import numpy as np
import pandas as pd

from smalln.arrays import Flags, Floats, Integers

_BY_LUCK = 0.01  # the chance that any two independent rows of a table are taken for copies
_MOST_COLUMNS = 500  # that the chance is judged by
_MOST_WORK, _LEAST_NEIGHBOURS = 1e9, 100  # cells that are compared; rows to compare each with
_LEAST_PATTERNS = 20  # different rows, of a table that was pasted several times


class Copies(NamedTuple):
    """`spare` rows repeat an earlier one. `conflicting` rows do so in all but their class."""

    spare: Flags
    conflicting: Flags


def find_copies(values: Floats, y: Integers, groups: Integers | None) -> Copies:
    """A copy within one of the `groups` is no leak, and stays."""
    digests = [sha256((row + 0.0).tobytes()).digest() for row in values]  # adding 0 turns -0 to 0
    patterns = pd.factorize(np.array(digests, dtype=object))[0]
    if patterns.max() + 1 == len(y):
        none = np.zeros(len(y), dtype=bool)
        return Copies(none, none)
    rows = pd.DataFrame({"pattern": patterns, "y": y, "group": range(len(y))})
    if groups is not None:
        rows["group"] = groups
    alike = rows.groupby(["pattern", "y"])["group"]
    is_later = (alike.transform("first") != rows["group"]).to_numpy()
    is_sure = _beyond_chance(values, patterns)[patterns]
    spare = is_later & is_sure
    times = np.gcd.reduce(alike.size().to_numpy())
    if times > 1 and alike.ngroups >= _LEAST_PATTERNS:  # the whole table is there so many times
        spare |= is_later & (alike.cumcount() >= alike.transform("size") // times).to_numpy()
    has_two_classes = (rows.groupby("pattern")["y"].transform("nunique") > 1).to_numpy()
    return Copies(spare, has_two_classes & is_sure & ~spare)


def _beyond_chance(values: Floats, patterns: Integers) -> Flags:
    """For each different row, whether it has copies that chance does not explain.

    Where rows meet by chance, others come close too, however the columns depend on each other. So
    a copy is judged only by the cells in which even the closest of the other rows differs.
    """
    _, firsts, counts = np.unique(patterns, return_index=True, return_counts=True)
    is_sure = np.zeros(len(firsts), dtype=bool)
    ranks, surprises = _ranks_and_surprises(values[firsts, :_MOST_COLUMNS])
    least = np.log(len(firsts) ** 2 / 2 / _BY_LUCK)
    suspects = np.flatnonzero((counts > 1) & (surprises.sum(axis=1) > least))
    affordable = max(_MOST_WORK // max(len(suspects) * ranks.shape[1], 1), _LEAST_NEIGHBOURS)
    neighbours = np.arange(0, len(firsts), int(np.ceil(len(firsts) / affordable)))
    neighbours_ranks = ranks[neighbours]
    for row in suspects:
        distances = (neighbours_ranks != ranks[row]) @ surprises[row]
        is_sure[row] = distances[neighbours != row].min() > least
    return is_sure


def _ranks_and_surprises(rows: Floats) -> tuple[Integers, Floats]:
    """A cell's surprise is minus the logarithm of the chance that another row has its value.

    Columns with the same order, such as a weight and its logarithm, count once.
    """
    columns = {}
    for column in rows.T:
        levels, ranks, counts = np.unique(column, return_inverse=True, return_counts=True)
        known = levels[~np.isnan(levels)]
        if len(known) < 2:
            continue
        # A value that no other row has is as rare as the digits allow, with twice the even density.
        rarest = min(2 * np.diff(known).min() / np.ptp(known), 1 / len(rows))
        chances = np.maximum((counts - 1) / len(rows), max(rarest, len(rows) ** -2))
        chances[np.isnan(levels)] = 1
        order = min(ranks.tobytes(), (ranks.max() - ranks).tobytes())
        columns[order] = ranks, -np.log(chances)[ranks]
    if not columns:
        return np.zeros((len(rows), 1), dtype=np.intp), np.zeros((len(rows), 1))
    all_ranks, surprises = zip(*columns.values(), strict=True)
    return np.column_stack(all_ranks), np.column_stack(surprises)
