"""Vapnik-Chervonenkis bounds on the true error (Raudys, sections 3.6.2 and 3.6.6)."""

import numpy as np
from numpy.typing import ArrayLike

from smalln.arrays import Floats
from smalln.theory import domains


def vc_bound(
    n: ArrayLike,
    dim: ArrayLike,
    empirical_error: ArrayLike = 0,
    *,
    eta: ArrayLike = 0.05,
    a1: ArrayLike = 1,
    a2: ArrayLike = 1,
) -> float | Floats:
    """The book's bound on a linear classifier's true error (Raudys, equations 3.25a and 3.25b).

    For `n` rows in all, at least `dim` / `a2` of them, and failure probability `eta`. The defaults
    of `a1` and `a2` give 3.25a, whose constants are too small for the theorem: for a guarantee use
    `rigorous_vc_bound`. The training error that 3.25b omits is added. A result may exceed 1.

    Parameters
    ----------
    n
        The training rows of both classes together.
    dim
        The number of features.
    empirical_error
        The training error.
    eta
        The probability with which the bound may fail.
    a1
        The first constant of equation 3.25b, up to 4.
    a2
        The second constant of equation 3.25b, up to 2.

    Returns
    -------
    float or array
        The bound on the true error.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.vc_bound(200, 100, eta=0.5), 2)
    0.85
    """
    n, dim = domains.at_least("n", n, 1), domains.at_least("dim", dim, 1)
    a1 = domains.between("a1", domains.positive("a1", a1), 0, 4)
    a2 = domains.between("a2", domains.positive("a2", a2), 0, 2)
    message = "The bound needs at least dim / a2 = {least} rows, got {n}."
    domains.need_rows(a2 * n >= dim, message, least=dim / a2, n=n)
    penalty = a1 * dim * (np.log(a2 * n / dim) + 1) - np.log(domains.probabilities("eta", eta))
    return _bound(penalty / n, empirical_error)


def rigorous_vc_bound(
    n: ArrayLike, dim: ArrayLike, empirical_error: ArrayLike = 0, *, eta: ArrayLike = 0.05
) -> float | Floats:
    """Raudys' equation 3.25b with proven constants: it fails with probability at most `eta`.

    It holds for all affine classifiers at once, on `n` independent rows from any distribution. It
    solves Vapnik and Chervonenkis' relative deviation inequality: (true - training error)² / true
    error is at most 4 ln(4 C / eta) / n, where Sauer's lemma bounds C, the labelings of 2n rows. A
    result may exceed 1.

    Parameters
    ----------
    n
        The training rows of both classes together.
    dim
        The number of features.
    empirical_error
        The training error.
    eta
        The probability with which the bound may fail.

    Returns
    -------
    float or array
        The bound on the true error.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.rigorous_vc_bound(20_000, 100), 3)
    0.142
    """
    n = domains.at_least("n", n, 1)
    shattered = np.minimum(domains.at_least("dim", dim, 1) + 1, 2 * n)
    labelings = shattered * (np.log(2 * n / shattered) + 1)
    penalty = 4 * (labelings - np.log(domains.probabilities("eta", eta) / 4))
    return _bound(penalty / n, empirical_error)


def margin_bound(
    n: ArrayLike, dim: ArrayLike, diameter: ArrayLike, gap: ArrayLike, *, eta: ArrayLike = 0.05
) -> float | Floats:
    """The book's bound for the maximal-margin rule with no training error (Raudys, section 3.6.6).

    `diameter` is that of the `n` training rows and as many rows to be classified, and `gap` the
    least distance between their classes. It needs both samples to be separable, and has the small
    constants of equation 3.25a.

    Parameters
    ----------
    n
        The training rows of both classes together.
    dim
        The number of features.
    diameter
        The diameter of the training rows and the rows to be classified.
    gap
        The least distance between the two classes.
    eta
        The probability with which the bound may fail.

    Returns
    -------
    float or array
        The bound on the true error.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.margin_bound(200, 100, diameter=2, gap=1), 3)
    0.15
    """
    n, dim = domains.at_least("n", n, 1), domains.at_least("dim", dim, 1)
    ratio = domains.positive("diameter", diameter) / domains.positive("gap", gap)
    if (ratio < 1).any():
        raise ValueError("gap cannot exceed diameter, the largest distance between two rows.")
    capacity = np.minimum(dim, ratio**2 + 1)
    message = "The margin bound needs at least {least} rows here, got {n}."
    domains.need_rows(2 * n >= capacity, message, least=capacity / 2, n=n)
    penalty = capacity * (np.log(2 * n / capacity) + 1) - np.log(domains.probabilities("eta", eta))
    return domains.unwrapped(penalty / n)


def structural_risk_choice(
    n: int, dims: ArrayLike, empirical_errors: ArrayLike, *, eta: float = 0.05
) -> int:
    """The place of the family of classifiers with the least `vc_bound` (Raudys, section 3.6.2).

    `dims` are the families' dimensions, and `empirical_errors` their least errors on the `n` rows.

    Parameters
    ----------
    n
        The training rows of both classes together.
    dims
        The number of features of each family of linear classifiers.
    empirical_errors
        Each family's least training error.
    eta
        The probability with which the bound may fail.

    Returns
    -------
    int
        The place in `dims`, from 0.

    Examples
    --------
    >>> from smalln import theory
    >>> theory.structural_risk_choice(1000, [1, 2, 10], [0.3, 0.1, 0.09])
    1
    """
    if np.ndim(dims) != 1 or np.shape(dims) != np.shape(empirical_errors) or not np.size(dims):
        raise ValueError("dims and empirical_errors must be lists of one length, and not empty.")
    return int(np.argmin(vc_bound(n, dims, empirical_errors, eta=eta)))


def _bound(penalty: Floats, empirical_error: ArrayLike) -> float | Floats:
    error = domains.between("empirical_error", empirical_error, 0, 1)
    return domains.unwrapped(error + penalty / 2 * (1 + np.sqrt(1 + 4 * error / penalty)))
