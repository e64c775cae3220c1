"""Raudys' Table 3.2 on a real table: does the spherical Gaussian model predict kappa?"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import ndtri

from smalln.arrays import Floats
from smalln.classifiers.base import Rule
from smalln.classifiers.fisher import EuclideanClassifier, PseudoFisherClassifier
from smalln.classifiers.preparation import filled
from smalln.classifiers.training import second_shares, trained
from smalln.resampling.splits import class_ranks
from smalln.searches.features import principal_features
from smalln.simulation.tallies import TALLY, cell_stream, pooled_means, tally
from smalln.streams import stream
from smalln.tables.table import Table
from smalln.theory.exact import exact_error

_SIZES, _FEATURES = (12, 20, 50), (5, 32)  # as in the book
_MOST_ROWS, _FOLDS, _REPEATS = 2000, 10, 5
# Each rule, and the rows a feature below which even the whole table is far from its asymptote.
_RULES = {"euclidean": (EuclideanClassifier(), 0), "pseudo_fisher": (PseudoFisherClassifier(), 4)}
_KEYS = ["classifier", "dim", "rows", "asymptotic_error", "n_per_class"]


def learning_quantities(table: Table, seed: int, replicates: int) -> pd.DataFrame:
    """A group's first row stands for it, since the theory is for independent rows.

    It is also for two classes, so a table of more has no rows here.
    """
    sizes = _SIZES if len(set(table.labels)) == 2 else ()
    firsts = np.sort(np.unique(table.groups, return_index=True)[1])
    X, labels = filled(table.X[firsts], np.ones(len(firsts), dtype=bool)), table.labels[firsts]
    return with_theory(pooled_means(trials(X, labels, seed, 0, replicates, sizes, _FEATURES)))


def trials(
    X: Floats,
    labels: NDArray[np.generic],
    seed: int,
    block: int,
    size: int,
    sizes: tuple[int, ...],
    features: tuple[int, ...],
) -> pd.DataFrame:
    """Tallies of the mean of the two classes' errors, on the rows that training did not use."""
    order = stream(seed, "learning", "rows").permutation(len(X))
    classes = [order[(labels[order] == labels[0]) == same][:_MOST_ROWS] for same in (True, False)]
    X, y = X[np.concatenate(classes)], np.repeat([0, 1], [len(rows) for rows in classes])
    usable = [n for n in sizes if n <= 2 / 3 * min(map(len, classes))]
    choices = {tuple(principal_features(X, count)) for count in features if usable}
    rows = []
    for columns in sorted(choices, key=len):
        chosen = X[:, columns] / (np.abs(X[:, columns]).max(axis=0) + 1e-300)
        chosen = (chosen - chosen.mean(axis=0)) / (chosen.std(axis=0) + 1e-300)
        for name, (rule, least) in _RULES.items():
            if least * len(columns) > len(X):
                continue
            limit = _asymptote(rule, chosen, y, stream(seed, "learning", "folds"))
            for n in usable:
                cell = {"classifier": name, "dim": len(columns), "n_per_class": n}
                rng = cell_stream(seed, "learning", cell, block)
                masks = (class_ranks(y, rng) < n for _ in range(size))
                errors = [_error(rule, chosen, y, train, ~train) for train in masks]
                rows.append(
                    tally(cell | {"rows": len(X), "asymptotic_error": limit}, errors, np.nan)
                )
    return pd.DataFrame(rows, columns=[*_KEYS, *TALLY])


def with_theory(table: pd.DataFrame) -> pd.DataFrame:
    """Adds kappa, measured and for spherical classes with the same asymptotic error.

    It is left empty where that error is one half or more, or rests on fewer than two wrong rows.
    """
    limits = table["asymptotic_error"].astype(float)
    limits = limits.where((limits * table["rows"] >= 2) & (limits < 0.5))
    theory = [
        exact_error(name, -2 * ndtri(limit), dim, n) if limit > 0 else np.nan
        for (name, dim, n), limit in zip(
            table[["classifier", "dim", "n_per_class"]].to_numpy(), limits, strict=True
        )
    ]
    return table.assign(
        kappa=table["simulated"] / limits,
        kappa_std_error=table["simulated_std_error"] / limits,
        kappa_theory=np.array(theory) / limits,
    )


def _error(
    rule: Rule, X: Floats, y: NDArray[np.int64], train: NDArray[np.bool_], test: NDArray[np.bool_]
) -> float:
    try:
        fitted = trained(rule, X[train], y[train], 0)
    except ValueError:  # no feature varies within a class of these rows
        fitted = trained(EuclideanClassifier(), X[train], y[train], 0)
    wrong = np.abs(second_shares(fitted, X[test]) - y[test])
    return float((np.bincount(y[test], wrong) / np.bincount(y[test])).mean())


def _asymptote(rule: Rule, X: Floats, y: NDArray[np.int64], rng: np.random.Generator) -> float:
    """The training error is about as far below it as the cross-validated error is above."""
    count, everything = min(_FOLDS, int(np.bincount(y).min())), np.ones(len(y), dtype=bool)
    splits = [class_ranks(y, rng) % count for _ in range(_REPEATS)]
    held_out = [
        _error(rule, X, y, folds != k, folds == k) for folds in splits for k in range(count)
    ]
    return float(np.mean(held_out) + _error(rule, X, y, everything, everything)) / 2
