"""`parzen_errors` and `knn_errors`: error rates for many settings at the cost of one."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from smalln import checks
from smalln.arrays import Floats
from smalln.kernels.distances.votes import votes
from smalln.priors import Priors, class_priors


def parzen_errors(
    X: ArrayLike,
    y: ArrayLike,
    smoothing: ArrayLike = (0.1, 1, 10),
    *,
    X_test: ArrayLike | None = None,
    y_test: ArrayLike | None = None,
    metric: str = "euclidean",
    priors: Priors | None = None,
    threads: int = 1,
) -> Floats:
    """Return the Parzen window classifier's error rate for each smoothing value.

    A row goes to the class with the larger prior times mean of exp(-distance^2 / (2 smoothing))
    over the class's rows. Scores equal to 13 digits are a tie, which costs half an error.

    Parameters
    ----------
    X, y
        Training rows, (rows, features), and their labels, of at most two values.
    smoothing
        Positive variances of the Gaussian kernel.
    X_test, y_test
        Rows to measure the error on. Without them it is leave-one-out.
    metric
        "euclidean", "normalised" (by each feature's variance) or "mahalanobis" (by the covariance
        matrix). Both are those of all the training rows, whatever their class.
    priors
        A mapping from label to prior, or two priors in the labels' sorted order. By default the
        training rows' proportions, which do not change when a row is left out.
    threads
        The result is the same on any number.

    Returns
    -------
    array
        The error rate for each smoothing value.

    Examples
    --------
    >>> import numpy as np
    >>> import smalln
    >>> X, y = [[0], [1], [2], [10], [11], [4]], [0, 0, 0, 1, 1, 1]
    >>> print(np.round(smalln.parzen_errors(X, y, smoothing=[0.1, 10]), 2))
    [0.17 0.17]
    """
    problem = _check(X, y, X_test, y_test)
    values = _settings("smoothing", smoothing)
    if not all(_is_number(value) and 0 < value < np.inf for value in values):
        raise ValueError(f"smoothing must hold positive, finite numbers, got {values}.")
    shares = None if priors is None else problem.priors(priors)
    return problem.rates(smoothing=values, priors=shares, metric=metric, threads=threads)


def knn_errors(
    X: ArrayLike,
    y: ArrayLike,
    k: ArrayLike = (1, 3, 5),
    *,
    X_test: ArrayLike | None = None,
    y_test: ArrayLike | None = None,
    metric: str = "euclidean",
    threads: int = 1,
) -> Floats:
    """Return the k-nearest-neighbour classifier's error rate for each k.

    Rows as far as the k-th neighbour (to 12 digits of the squared distance) share equally the votes
    that the nearer rows leave. A level vote costs half an error. Neither the order of the rows nor
    the classes' names can change the result.

    Parameters
    ----------
    X, y
        Training rows, (rows, features), and their labels, of at most two values.
    k
        Numbers of neighbours.
    X_test, y_test
        Rows to measure the error on. Without them it is leave-one-out.
    metric
        As in `parzen_errors`.
    threads
        The result is the same on any number.

    Returns
    -------
    array
        The error rate for each k.

    Examples
    --------
    >>> import numpy as np
    >>> import smalln
    >>> X, y = [[0], [1], [2], [10], [11], [4]], [0, 0, 0, 1, 1, 1]
    >>> print(np.round(smalln.knn_errors(X, y, k=[1, 3]), 2))
    [0.17 0.17]
    """
    problem = _check(X, y, X_test, y_test)
    counts = [checks.whole_number("k", value) for value in _settings("k", k)]
    available = len(problem.X) - (problem.queries is None)
    if max(counts) > available:
        raise ValueError(f"k = {max(counts)} is more than the {available} rows that can vote.")
    return problem.rates(k=counts, metric=metric, threads=threads)


class _Problem(NamedTuple):
    X: Floats
    second: NDArray[np.bool_]
    queries: Floats | None
    truth: NDArray[np.bool_]
    classes: NDArray[Any]

    def priors(self, given: Priors) -> list[float]:
        shares = np.bincount(self.second, minlength=2) / len(self.second)
        classes: Any = self.classes if len(self.classes) == 2 else [*self.classes, None]
        return [*class_priors(given, classes, shares)]

    def rates(self, threads: int, **settings: Any) -> Floats:
        threads = checks.thread_count(threads)
        shares = votes(self.X, self.second, self.queries, threads=threads, **settings)
        return np.asarray(np.abs(shares - self.truth[:, None]).mean(axis=0))


def _check(
    X: ArrayLike, y: ArrayLike, X_test: ArrayLike | None, y_test: ArrayLike | None
) -> _Problem:
    matrix = checks.feature_matrix(X)
    labels = checks.label_vector(y, X)
    classes, second = checks.two_classes(labels)
    if X_test is None and y_test is None:
        if len(matrix) < 2:
            raise ValueError("Leave-one-out needs at least 2 rows, got 1.")
        return _Problem(matrix, second, None, second, classes)
    if X_test is None or y_test is None:
        raise ValueError("X_test and y_test must be given together.")
    queries = checks.feature_matrix(X_test, "X_test", matrix.shape[1])
    truth = checks.label_vector(y_test, X_test, "y_test", "X_test")
    together = np.concatenate([labels.astype(object), truth.astype(object)])
    classes, second = checks.two_classes(together, "y and y_test together")
    return _Problem(matrix, second[: len(matrix)], queries, second[len(matrix) :], classes)


def _settings(name: str, values: ArrayLike) -> list[Any]:
    array = np.atleast_1d(np.asarray(values, dtype=object))
    if array.ndim != 1 or array.size == 0:
        raise ValueError(f"{name} must be a number or a non-empty list of them, got {values!r}.")
    return list(array)


def _is_number(value: object) -> bool:
    return isinstance(value, int | float | np.integer | np.floating) and not isinstance(value, bool)
