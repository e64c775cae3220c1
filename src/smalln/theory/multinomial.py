"""The multinomial rule, which gives each cell its likelier class (Raudys, section 3.8)."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from smalln.arrays import Floats
from smalln.theory import domains

_TIE = 1e-12  # weighted counts this close, relatively, are level


def multinomial_bayes_error(probabilities: ArrayLike, *, prior: ArrayLike = 0.5) -> float | Floats:
    """The least error on discrete data, which is also the asymptotic one (Raudys, equation 3.44).

    `probabilities` has a row for each class and a column for each cell.

    Parameters
    ----------
    probabilities
        The cells' probabilities, with a row for each class.
    prior
        The probability of the first class.

    Returns
    -------
    float
        The Bayes error.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.multinomial_bayes_error([[0.9, 0.1], [0.2, 0.8]]), 3)
    0.15
    """
    first, second = cell_probabilities(probabilities)
    share = domains.probabilities("prior", prior)[..., None]
    return domains.unwrapped(np.minimum(share * first, (1 - share) * second).sum(axis=-1))


def multinomial_error(
    probabilities: ArrayLike, n1: ArrayLike, n2: ArrayLike | None = None, *, prior: ArrayLike = 0.5
) -> float | Floats:
    """The exact expected error of the multinomial classifier (Raudys, equations 3.45 and 3.46).

    `probabilities` has a row for each class and a column for each cell. A level or empty cell costs
    half an error. `n2` is by default `n1`.

    Parameters
    ----------
    probabilities
        The cells' probabilities, with a row for each class.
    n1
        The training rows of the first class.
    n2
        The training rows of the second class; by default `n1`.
    prior
        The probability of the first class.

    Returns
    -------
    float or array
        The expected error.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.multinomial_error([[0.9, 0.1], [0.2, 0.8]], 5), 3)
    0.154
    """
    kinds, counts = np.unique(cell_probabilities(probabilities).T, axis=0, return_counts=True)

    def error(n1: float, n2: float, prior: float) -> float:
        return float(
            counts @ [_cell_error(first, second, n1, n2, prior) for first, second in kinds]
        )

    return _each(error, *_sizes(n1, n2), domains.probabilities("prior", prior))


def multinomial_worst_case(
    bayes_error: ArrayLike, cells: ArrayLike, n1: ArrayLike, n2: ArrayLike | None = None
) -> float | Floats:
    """The exact expected error under Raudys' "very unfavourable" model 3.47 (Table 3.7).

    The priors are equal, all `cells` are equally likely, and half of them favour each class. An odd
    number counts half a cell each way. With `effective_cells` this is the book's third approach.

    Parameters
    ----------
    bayes_error
        The least error that any classifier can have.
    cells
        The number of values that the feature can take.
    n1
        The training rows of the first class.
    n2
        The training rows of the second class; by default `n1`.

    Returns
    -------
    float or array
        The expected error.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.multinomial_worst_case(0.1, 10, 20), 3)
    0.128
    """

    def error(noise: float, cells: float, n1: float, n2: float) -> float:
        rare, common = 2 * noise / cells, 2 * (1 - noise) / cells
        halves = _cell_error(rare, common, n1, n2, 0.5) + _cell_error(common, rare, n1, n2, 0.5)
        return cells / 2 * halves

    noise = domains.between("bayes_error", bayes_error, 0, 0.5)
    cells = domains.counts("cells", domains.at_least("cells", cells, 2))
    return _each(error, noise, cells, *_sizes(n1, n2))


def multinomial_best_case(
    bayes_error: ArrayLike, n1: ArrayLike, n2: ArrayLike | None = None
) -> float | Floats:
    """The exact expected error when two cells hold all the probability (Raudys, section 3.8).

    Parameters
    ----------
    bayes_error
        The least error that any classifier can have.
    n1
        The training rows of the first class.
    n2
        The training rows of the second class; by default `n1`.

    Returns
    -------
    float or array
        The expected error.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.multinomial_best_case(0.1, 3), 3)
    0.107
    """
    return multinomial_worst_case(bayes_error, 2, n1, n2)


def multinomial_prior_averaged(
    cells: ArrayLike, n1: ArrayLike, n2: ArrayLike | None = None, *, concentration: ArrayLike = 1
) -> float | Floats:
    """Raudys' equation 3.46, averaged exactly over problems (section 3.8, the first approach).

    Each class's cell probabilities are Dirichlet with this `concentration`; 1 is the uniform prior,
    whose mean Bayes error is near 1/4. The classes are equally likely.

    Parameters
    ----------
    cells
        The number of values that the feature can take.
    n1
        The training rows of the first class.
    n2
        The training rows of the second class; by default `n1`.
    concentration
        The parameter of the Dirichlet prior.

    Returns
    -------
    float or array
        The expected error.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.multinomial_prior_averaged(10, 20), 3)
    0.31
    """
    from scipy.stats import betabinom  # slow to import

    def error(cells: float, n1: float, n2: float, alpha: float) -> float:
        total = 0.0
        for own, other in [(n1, n2), (n2, n1)]:
            # A test row falls in a cell as one more training row would.
            seen = np.arange(own + 1)
            chances = betabinom.pmf(seen, own, alpha + 1, alpha * (cells - 1))
            rivals = betabinom.pmf(np.arange(other + 1), other, alpha, alpha * (cells - 1))
            at_most = np.append(0, np.cumsum(rivals))
            total += chances @ _outvoted(seen * other / own, lambda k, c=at_most: c[k + 1]) / 2
        return float(total)

    cells = domains.counts("cells", domains.at_least("cells", cells, 2))
    return _each(error, cells, *_sizes(n1, n2), domains.positive("concentration", concentration))


def effective_cells(X: ArrayLike) -> int:
    """The cells that a sample occupies: its distinct rows (Raudys, section 3.8, after Example 12).

    It misses the cells that the sample has not met, so it is too low in small samples.

    Parameters
    ----------
    X
        The sample, with a row for each case.

    Returns
    -------
    int
        The number of distinct rows.

    Examples
    --------
    >>> from smalln import theory
    >>> theory.effective_cells([[0, 1], [0, 1], [1, 1]])
    2
    """
    rows = np.asarray(X)
    if rows.ndim not in (1, 2) or not rows.size:
        raise ValueError(f"X must be a non-empty list or table, got shape {rows.shape}.")
    if (rows != rows).any():
        raise ValueError("X holds missing values; give them a category of their own.")
    return len(set(map(tuple, rows.reshape(len(rows), -1).tolist())))


def cell_probabilities(probabilities: ArrayLike) -> Floats:
    table = domains.between("Each probability", probabilities, 0, 1)
    if table.ndim != 2 or len(table) != 2:
        raise ValueError(f"probabilities must have a row for each of 2 classes, got {table.shape}.")
    if np.abs(table.sum(axis=1) - 1).max() > 1e-6:
        raise ValueError(f"Each class's probabilities must sum to 1, got {table.sum(axis=1)}.")
    return np.asarray(table / table.sum(axis=1, keepdims=True))


def _sizes(n1: ArrayLike, n2: ArrayLike | None) -> list[Floats]:
    sizes = (domains.counts("The size of a class", n) for n in domains.class_sizes(n1, n2))
    return [domains.between("The size of a class", n, 1, 1e9) for n in sizes]


def _each(function: Callable[..., float], *arguments: Floats) -> float | Floats:
    return domains.unwrapped(np.vectorize(function, otypes=[float])(*arguments))


def _cell_error(first: float, second: float, n1: float, n2: float, prior: float) -> float:
    from scipy.stats import binom  # slow to import

    reach = 9 * np.sqrt(n1 * first) + 30
    seen = np.arange(max(int(n1 * first - reach), 0), min(int(n1 * first + reach), n1) + 1)
    level = seen * (prior / n1) / ((1 - prior) / n2)
    lost = binom.pmf(seen, n1, first) @ _outvoted(level, lambda k: binom.cdf(k, n2, second))
    return float(lost * prior * first + (1 - lost) * (1 - prior) * second)


def _outvoted(level: Floats, rivals_at_most: Callable[..., Any]) -> Floats:
    """The chance that the rival count exceeds `level`, and half the chance that it equals it."""
    below = np.maximum(np.ceil(level * (1 - _TIE)) - 1, -1).astype(np.int64)
    upto = np.floor(level * (1 + _TIE)).astype(np.int64)
    return np.asarray(1 - (rivals_at_most(below) + rivals_at_most(upto)) / 2)
