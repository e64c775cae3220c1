"""The Euclidean distance rule and the diagonal rule (Raudys, sections 3.2, 3.3 and 3.4.7)."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logit, ndtr

from smalln.arrays import Floats
from smalln.theory import domains
from smalln.theory.normal import checked, normal_error
from smalln.theory.spectrum import Spectrum


def euclidean_error(
    delta: ArrayLike,
    dim: ArrayLike,
    n1: ArrayLike,
    n2: ArrayLike | None = None,
    *,
    prior: ArrayLike = 0.5,
    unbiased: bool = False,
    higher_order: bool = False,
) -> float | Floats:
    """The expected error of the nearest-mean classifier (Raudys, equations 3.6 to 3.9, and 3.16).

    For spherical Gaussian classes. With equal sizes and priors it holds for any common covariance,
    given `effective_distance` and `effective_dimension`. It is exact as `dim` and the sizes grow
    together, and optimistic below about 20 rows a class. `n2` is by default `n1`.

    `unbiased` subtracts the correction 3.9 from the discriminant function. `higher_order` keeps the
    terms of equation 3.6 that 3.7 drops.

    Parameters
    ----------
    delta
        The Mahalanobis distance between the class means.
    dim
        The number of features.
    n1
        The training rows of the first class.
    n2
        The training rows of the second class; by default `n1`.
    prior
        The probability of the first class.
    unbiased
        Whether the classifier is corrected for unequal class sizes.
    higher_order
        Whether to keep the terms of equation 3.6 that 3.7 drops.

    Returns
    -------
    float or array
        The expected error.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.euclidean_error(2.56, 50, 30), 3)
    0.149
    """
    delta, dim, n1, n2, prior = checked(delta, dim, n1, n2, prior)
    shift = 0 if unbiased else dim * (1 / n1 - 1 / n2)
    if not higher_order:
        return normal_error(delta**2, shift, np.sqrt(delta**2 + dim / n1 + dim / n2), prior)
    variances = [_variance(delta, dim, *sizes) for sizes in [(n1, n2), (n2, n1)]]
    return _two_sided(delta**2, shift, variances, prior, 1)


def diagonal_error(
    delta: ArrayLike,
    dim: ArrayLike,
    n1: ArrayLike,
    n2: ArrayLike | None = None,
    *,
    prior: ArrayLike = 0.5,
    delta4: ArrayLike | None = None,
) -> float | Floats:
    """The expected error of the diagonal classifier (Raudys, equations 3.14 and 3.15).

    For Gaussian classes with independent features, and more than 6 rows in all. `delta4` is the sum
    of the fourth powers of the standardised mean differences, over delta². It runs from delta² /
    dim, the default, where all features contribute alike, to delta², where one does all. Unequal
    sizes and priors extend the book's moments.

    Parameters
    ----------
    delta
        The Mahalanobis distance between the class means.
    dim
        The number of features.
    n1
        The training rows of the first class.
    n2
        The training rows of the second class; by default `n1`.
    prior
        The probability of the first class.
    delta4
        The sum of the fourth powers of the standardised mean differences, over delta².

    Returns
    -------
    float or array
        The expected error.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.diagonal_error(2.56, 50, 30), 3)
    0.156
    """
    delta, dim, n1, n2, prior = checked(delta, dim, n1, n2, prior)
    rows = n1 + n2
    domains.need_rows(rows > 6, "Equation 3.15 needs over 6 rows in all, got {rows}.", rows=rows)
    fourth = delta**2 / dim if delta4 is None else domains.at_least("delta4", delta4, 0)
    shift = dim * (1 / n1 - 1 / n2)
    variances = []
    for sign, sizes in [(1, (n1, n2)), (-1, (n2, n1))]:
        squared_means = (fourth * delta**2 - 2 * sign * delta**2 * shift / dim + shift**2 / dim) / 4
        known_variances = _variance(delta, dim, *sizes)
        variances.append(known_variances + 2 * (known_variances + squared_means) / (rows - 6))
    return _two_sided(delta**2, shift, variances, prior, (rows - 4) / (rows - 2))


def effective_distance(difference: ArrayLike, covariance: ArrayLike) -> float:
    """delta* of Raudys' equation 3.7: the nearest-mean rule's asymptotic error is Φ(-delta* / 2).

    `difference` is that of the class means; `covariance` is their common matrix, or its diagonal.

    Parameters
    ----------
    difference
        The difference between the class means.
    covariance
        The classes' common covariance matrix, or its diagonal.

    Returns
    -------
    float or array
        The effective distance delta*.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.effective_distance([2, 1], [1, 0.1]), 3)
    2.469
    """
    return Spectrum.of(difference, covariance).effective_delta


def effective_dimension(difference: ArrayLike, covariance: ArrayLike) -> float:
    """n* of Raudys' equation 3.7: the dimension that the nearest-mean rule pays for, from 1 up.

    The arguments are those of `effective_distance`.

    Parameters
    ----------
    difference
        The difference between the class means.
    covariance
        The classes' common covariance matrix, or its diagonal.

    Returns
    -------
    float or array
        The effective dimensionality n*.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.effective_dimension([2, 1], [1, 0.1]), 3)
    1.502
    """
    return Spectrum.of(difference, covariance).effective_dim


def _variance(delta: Floats, dim: Floats, own: Floats, other: Floats) -> Floats:
    """Equation 3.5b, for a row of the class with `own` training rows."""
    return delta**2 * (1 + 1 / other) + dim * (1 / own + 1 / other + (own**-2 + other**-2) / 2)


def _two_sided(
    signal: Floats,
    shift: Floats | float,
    variances: list[Floats],
    prior: Floats,
    scale: Floats | float,
) -> float | Floats:
    offset = scale * logit(prior) - shift / 2
    first = ndtr(-(signal / 2 + offset) / np.sqrt(variances[0]))
    second = ndtr(-(signal / 2 - offset) / np.sqrt(variances[1]))
    return domains.unwrapped(prior * first + (1 - prior) * second)
