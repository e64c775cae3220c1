"""Parzen and nearest-neighbour error curves on a table."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from smalln.arrays import Floats, Integers
from smalln.classifiers.tuned_local import Neighbourhood
from smalln.errors import TableError
from smalln.kernels.distances.errors import knn_errors, parzen_errors
from smalln.kernels.distances.metrics import embed
from smalln.searches.split import error_interval, split
from smalln.tables.table import Table

_SMOOTHING = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000)
_LARGEST_K = 51
_MOST_DISTANCES = 4_000_000  # that are held at once


def error_curves(
    table: Table,
    *,
    seed: int,
    train_rows: int | None = None,
    smoothing: Sequence[float] = _SMOOTHING,
    k: Sequence[int] | None = None,
    metric: str = "normalised",
    threads: int = 1,
) -> pd.DataFrame:
    """Leave-one-out and held-out errors on all the features, for each smoothing value and k."""
    table, train = split(table, train_rows, seed)
    X, y = table.X[train], table.labels[train]
    test: dict[str, Any] = {"X_test": table.X[~train], "y_test": table.labels[~train]}
    ks = range(1, min(_LARGEST_K + 1, len(X)), 2) if k is None else k
    kernels: dict[str, Callable[..., Any]] = {"parzen": parzen_errors, "knn": knn_errors}
    if len(set(y)) > 2:
        kernels = {"parzen": partial(_of_many, _parzen), "knn": partial(_of_many, _neighbours)}
    rows = []
    for rule, values in [("parzen", smoothing), ("knn", ks)]:
        errors, settings = kernels[rule], sorted(values)
        try:
            left_out = errors(X, y, settings, metric=metric, threads=threads)
            held_out = errors(X, y, settings, metric=metric, threads=threads, **test)
        except ValueError as error:
            raise TableError(str(error)) from None
        for setting, inner, outer in zip(settings, left_out, held_out, strict=True):
            rows.append((rule, metric, setting, inner, outer, *error_interval(outer, sum(~train))))
    errors_columns = ["leave_one_out_error", "held_out_error", "held_out_low", "held_out_high"]
    return pd.DataFrame(rows, columns=["rule", "metric", "setting", *errors_columns])


def _of_many(
    evidence: Callable[..., Iterator[Floats]],
    X: Floats,
    y: NDArray[np.str_],
    settings: Sequence[float],
    *,
    metric: str,
    threads: int,
    X_test: Floats | None = None,
    y_test: NDArray[np.str_] | None = None,
) -> Floats:
    """As `parzen_errors` and `knn_errors`, whose kernels take two classes only."""
    classes, codes = np.unique(y, return_inverse=True)
    rows, asked = embed(X, X if X_test is None else X_test, metric)
    near, truth = (
        Neighbourhood(rows, codes),
        np.searchsorted(classes, y if y_test is None else y_test),
    )
    misses = np.zeros(len(settings))
    for part in np.array_split(np.arange(len(asked)), len(asked) * len(X) // _MOST_DISTANCES + 1):
        distances = near.distances(asked[part], part if X_test is None else None)
        for place, each in enumerate(evidence(near, distances, settings, np.bincount(codes))):
            misses[place] += (each.argmax(axis=1) != truth[part]).sum()
    return misses / len(asked)


def _parzen(
    near: Neighbourhood, distances: Floats, smoothing: Sequence[float], sizes: Integers
) -> Iterator[Floats]:
    return (each * sizes for each in near.densities(distances, [s / near.unit for s in smoothing]))


def _neighbours(
    near: Neighbourhood, distances: Floats, ks: Sequence[int], sizes: Integers
) -> Iterator[Floats]:
    if max(ks) >= sizes.sum():
        raise ValueError(f"k = {max(ks)} is more than the {sizes.sum() - 1} rows that can vote.")
    return near.votes(distances, ks)
