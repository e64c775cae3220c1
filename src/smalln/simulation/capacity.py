"""Effective capacity: how well a classifier fits labels that mean nothing."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from smalln import checks
from smalln.theory.cells import m_prime_with_bias
from smalln.theory.linear import equivalent_dimension


@dataclass(frozen=True)
class Capacity:
    """What a classifier's training error on fair random labels says of it.

    Attributes
    ----------
    bias, std_error
        One half less the mean training error, and its standard error.
    m_prime
        The rows per bit of capacity at which `worst_case_bias` equals `bias`.
    entropy
        The capacity in bits, n / m_prime.
    equivalent_dim
        The dimension in which affine classifiers have that capacity.
    n, replicates
        The rows in a sample, and the samples drawn.

    Examples
    --------
    >>> import smalln
    >>> from smalln import classifiers
    >>> found = smalln.effective_capacity(classifiers.NearestNeighbourClassifier(), replicates=5)
    >>> found.bias, found.m_prime
    (0.5, 1.0)
    """

    bias: float
    std_error: float
    m_prime: float
    entropy: float
    equivalent_dim: float
    n: int
    replicates: int


def effective_capacity(
    estimator: Any,
    n: int | None = None,
    dim: int | None = None,
    *,
    X: ArrayLike | None = None,
    replicates: int = 1000,
    seed: int | np.random.Generator = 0,
) -> Capacity:
    """Measure a scikit-learn classifier's capacity by Nedel'ko's random-label method.

    With fair random labels every classifier's true error is one half, so the training error shows
    the bias. The capacity is that of an exhaustive search with the same bias.

    Parameters
    ----------
    estimator
        Cloned for each fit. Any `random_state` that it leaves unset is drawn from `seed`.
    n, dim
        Each sample is `n` new points, uniform in the unit cube; by default 50 in 3 dimensions.
    X
        Points to use in every sample instead; only the labels are then drawn.
    replicates
        The number of samples.
    seed
        An integer or a NumPy generator.

    Returns
    -------
    Capacity
        The bias on random labels, and the capacity that it implies.

    Examples
    --------
    >>> import smalln
    >>> from smalln import classifiers
    >>> fisher = classifiers.FisherClassifier()
    >>> round(smalln.effective_capacity(fisher, n=30, dim=2, replicates=200).bias, 2)
    0.11
    """
    from smalln.classifiers.training import is_estimator  # see `training_errors`

    if not is_estimator(estimator):
        raise TypeError(f"estimator must be an object with fit and predict, got {estimator!r}.")
    if X is not None and (n is not None or dim is not None):
        raise ValueError("Give either X, or n and dim: X has a size of its own.")
    points = None if X is None else checks.feature_matrix(X)
    n, dim = (50 if n is None else n, 3 if dim is None else dim) if points is None else points.shape
    n, dim = checks.whole_number("n", n, 2), checks.whole_number("dim", dim)
    rng = np.random.default_rng(seed)
    errors = []
    for _ in range(checks.whole_number("replicates", replicates, 2)):
        sample = rng.random((n, dim)) if points is None else points
        labels = rng.integers(0, 2, n)
        errors.append(training_errors(estimator, sample, labels, int(rng.integers(2**31))))
    return capacity_from(errors, n)


def training_errors(
    estimator: Any, X: NDArray[np.float64], y: NDArray[np.int64], state: int
) -> int:
    """The rows that a fresh clone gets wrong after fitting them."""
    # scikit-learn is slow to import, and exhaustive searches do without it.
    from smalln.classifiers.training import decisions, trained

    if y.min() == y.max():  # most estimators refuse one class; any rule would predict it
        return 0
    return int((decisions(trained(estimator, X, y, state), X) != y).sum())


def random_label_error(
    estimator: Any, X: NDArray[np.float64], labelings: int, rng: np.random.Generator
) -> float:
    """The mean training error on fair random labels that give each class two rows."""
    from smalln.classifiers.training import decisions, trained  # see `training_errors`

    if len(X) < 4:
        raise ValueError("Random labels need four rows.")
    errors: list[float] = []
    while len(errors) < labelings:
        labels = rng.integers(2, size=len(X))
        if 2 <= labels.sum() <= len(X) - 2:
            errors.append((decisions(trained(estimator, X, labels, rng), X) != labels).mean())
    return float(np.mean(errors))


def capacity_from(errors: ArrayLike, n: int) -> Capacity:
    """The capacity that the training errors on independent random labelings of `n` rows imply."""
    rates = np.asarray(errors) / n
    bias, std_error = 0.5 - float(rates.mean()), float(rates.std(ddof=1) / np.sqrt(len(rates)))
    m_prime = m_prime_with_bias(bias)
    dimension = equivalent_dimension(n / m_prime, n)
    return Capacity(bias, std_error, m_prime, n / m_prime, dimension, n, len(rates))


def m_prime_error(capacity: Capacity) -> float:
    """The standard error of `m_prime`: half its range over one standard error of the bias."""
    high, low = (m_prime_with_bias(capacity.bias + s * capacity.std_error) for s in (-1, 1))
    return (high - low) / 2 if high < np.inf else np.inf
