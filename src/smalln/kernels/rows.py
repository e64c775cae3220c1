"""Repeated rows."""

import numpy as np
from numpy.typing import NDArray


def row_keys(X: NDArray[np.float64]) -> NDArray[np.void]:
    """Each row as one value that can be sorted and compared."""
    rows = np.ascontiguousarray(X + 0.0)  # adding zero turns -0.0 into 0.0
    return rows.view(np.dtype((np.void, rows.itemsize * rows.shape[1]))).ravel()


def distinct_rows(X: NDArray[np.float64]) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
    """The distinct rows, in an order that depends on their values alone, and each row's place."""
    _, first, places = np.unique(row_keys(X), return_index=True, return_inverse=True)
    return np.ascontiguousarray(X[first] + 0.0), places


def net_weights(places: NDArray[np.intp], second: NDArray[np.bool_]) -> NDArray[np.int32]:
    """For each distinct row, its copies of the second class less its copies of the first."""
    return np.bincount(places, weights=np.where(second, 1, -1)).astype(np.int32)


def forced_errors(weights: NDArray[np.int32], rows: int) -> int:
    """The errors that every rule makes, because copies of a row are in both classes."""
    return (rows - int(np.abs(weights).sum())) // 2
