"""Checks on arguments. The compiled kernels trust what has passed them."""

from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from smalln.alignment import align_rows


def whole_number(name: str, value: object, least: int = 1) -> int:
    if isinstance(value, bool) or not isinstance(value, Real) or value % 1 != 0 or value < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, got {value!r}.")
    return int(value)  # type: ignore[call-overload, no-any-return]


def number(name: str, value: Any, least: float = 0, *, strict: bool = False) -> float:
    real = isinstance(value, Real) and not isinstance(value, bool)
    if not (real and least <= value < np.inf) or (strict and value == least):
        bound = f"above {least:g}" if strict else f"of at least {least:g}"
        raise ValueError(f"{name} must be a finite number {bound}, got {value!r}.")
    return float(value)


def choice(name: str, value: object, allowed: tuple[object, ...]) -> None:
    if np.ndim(value) or value not in allowed:  # type: ignore[arg-type]
        raise ValueError(f"{name} must be {' or '.join(map(repr, allowed))}, got {value!r}.")


def thread_count(threads: object) -> int:
    return min(whole_number("threads", threads), 1024)


def feature_matrix(
    X: ArrayLike, name: str = "X", columns: int | None = None
) -> NDArray[np.float64]:
    """Return `X` as a finite, non-empty, contiguous (rows, features) array of doubles."""
    if hasattr(X, "toarray"):
        raise ValueError(f"{name} is sparse; pass {name}.toarray().")
    if np.ma.is_masked(X):
        raise ValueError(f"{name} has masked values; drop or fill them first.")
    try:
        given = np.asarray(X)
        if given.dtype.kind in "cmM":
            raise TypeError(f"its type is {given.dtype}")
        matrix = np.asarray(given, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"{name} must be a rectangular table of real numbers: {error}.") from None
    if matrix.size == 0:
        raise ValueError(f"{name} is empty: its shape is {matrix.shape}.")
    if matrix.ndim != 2:
        hint = f" For one feature, pass {name}.reshape(-1, 1)." if matrix.ndim == 1 else ""
        raise ValueError(f"{name} must be 2-D (rows, features), got shape {matrix.shape}.{hint}")
    if columns is not None and matrix.shape[1] != columns:
        raise ValueError(f"{name} has {matrix.shape[1]} features; the training rows had {columns}.")
    if not np.isfinite(matrix).all():
        row, column = np.argwhere(~np.isfinite(matrix))[0]
        kind = "NaN" if np.isnan(matrix[row, column]) else "infinity"
        raise ValueError(f"{name} holds {kind} at row {row}, column {column}; it must be finite.")
    if given.dtype.kind in "iuO" and np.abs(matrix).max() >= 2**53:
        changed = given.astype(object) != matrix.astype(object)
        if changed.any():
            row, column = np.argwhere(changed)[0]
            raise ValueError(
                f"{name} holds {given[row, column]} at row {row}, column {column}, which a double "
                "cannot hold exactly. Subtract an offset, or convert to float to accept rounding."
            )
    return matrix


def label_vector(y: ArrayLike, X: Any, name: str = "y", matrix: str = "X") -> NDArray[Any]:
    """Return `y` as a vector with a label for each row of `X`, aligned by any pandas indexes."""
    rows = np.shape(X)[0]
    y = align_rows({matrix: X, name: y})[name]
    labels = np.asarray(y)
    if labels.dtype.kind in "US" and not isinstance(y, np.ndarray):
        kept = np.asarray(y, dtype=object)  # NumPy would turn a NaN or a 1 among text into text
        labels = labels if all(isinstance(v, str | bytes) for v in kept.flat) else kept
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.ndim != 1:
        raise ValueError(f"{name} must hold one label for each row, got shape {labels.shape}.")
    if len(labels) != rows:
        raise ValueError(f"{matrix} has {rows} rows but {name} has {len(labels)} labels.")
    missing = np.ma.getmaskarray(y).ravel() if np.ma.isMaskedArray(y) else np.zeros(rows, bool)
    if labels.dtype.kind == "f":
        missing = missing | ~np.isfinite(labels)
    elif labels.dtype.kind == "O":
        missing = missing | np.array([_is_missing(label) for label in labels])
    if missing.any():
        row = int(np.argmax(missing))
        raise ValueError(f"{name} has no label at row {row}: it holds {labels[row]}.")
    return labels


def _is_missing(label: Any) -> bool:
    try:
        return label is None or bool(label != label)
    except TypeError:  # pandas.NA has no truth value
        return True


def some_classes(
    labels: NDArray[Any], most: int, name: str = "y"
) -> tuple[NDArray[Any], NDArray[np.intp]]:
    """Return the classes, sorted where they can be, and each row's place among them."""
    try:
        classes, places = np.unique(labels, return_inverse=True)
    except TypeError:
        numbers = {label: place for place, label in enumerate(dict.fromkeys(labels))}
        classes, places = np.array(list(numbers), object), np.array([numbers[y] for y in labels])
    if len(classes) > most:
        shown = ", ".join(map(repr, classes[:5].tolist())) + (", ..." if len(classes) > 5 else "")
        limit = "two" if most == 2 else most
        raise ValueError(f"{name} must hold at most {limit} classes, got {len(classes)}: {shown}.")
    return classes, places


def two_classes(labels: NDArray[Any], name: str = "y") -> tuple[NDArray[Any], NDArray[np.bool_]]:
    """Return the one or two classes, and which rows are of the second."""
    classes, places = some_classes(labels, 2, name)
    return classes, places == 1
