"""Columns whose missing cells give the label away."""

import numpy as np
from scipy.special import chdtrc

from smalln.arrays import Integers
from smalln.tables.screening.draft import Draft
from smalln.tables.table import listed

_TELLING = 0.2  # the least difference between two classes' shares of missing cells
_BY_LUCK = 0.005  # for any of a table's columns


def telling_gaps(draft: Draft) -> Integers:
    """Places among the `sources`, the most telling first. It is Pearson's test."""
    y = draft.y[draft.independent]
    is_missing = np.isnan(draft.values)[draft.independent]
    gappy = np.flatnonzero(is_missing.any(axis=0) & ~is_missing.all(axis=0))
    sizes = np.bincount(y)
    shares = np.eye(len(sizes))[y].T @ is_missing[:, gappy] / sizes[:, None]
    usual = sizes @ shares / len(y)
    squares = sizes @ (shares - usual) ** 2 / (usual * (1 - usual))
    p_values = chdtrc(len(sizes) - 1, squares)
    is_telling = (p_values * len(gappy) < _BY_LUCK) & (np.ptp(shares, axis=0) >= _TELLING)
    return np.asarray(gappy[is_telling][np.argsort(p_values[is_telling], kind="stable")])


def described(draft: Draft, column: int) -> str:
    is_missing = np.isnan(draft.values[:, column])
    shares = {str(name): is_missing[draft.classes == name].mean() for name in set(draft.classes)}
    least, *_, most = sorted(sorted(shares), key=shares.__getitem__)
    return f"{shares[most]:.0%} of {listed([most])} and in {shares[least]:.0%} of {listed([least])}"
