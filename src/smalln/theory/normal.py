"""Raudys' equation 3.4: the error of a rule whose discriminant is normal in each class."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logit, ndtr

from smalln.arrays import Floats
from smalln.theory import domains


def normal_error(
    signal: Floats,
    shift: Floats | float,
    deviation: Floats,
    prior: Floats | float,
    scale: Floats | float = 1,
) -> float | Floats:
    """The discriminant has mean (±signal - shift) / 2, plus `scale` times the log prior odds.

    `shift` is the bias that unequal class sizes cause. Positive values decide for the first class.
    """
    offset = scale * logit(prior) - shift / 2
    first, second = ((signal / 2 + sign * offset) / deviation for sign in (1, -1))
    return domains.unwrapped(prior * ndtr(-first) + (1 - prior) * ndtr(-second))


def bayes_error(delta: ArrayLike, *, prior: ArrayLike = 0.5) -> float | Floats:
    """The least error on two Gaussian classes with one covariance matrix (Raudys, equation 3.1).

    `delta` is their Mahalanobis distance, and `prior` the probability of the first class.

    Parameters
    ----------
    delta
        The Mahalanobis distance between the class means.
    prior
        The probability of the first class.

    Returns
    -------
    float or array
        The Bayes error.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.bayes_error(2.56), 3)
    0.1
    """
    distance = np.maximum(domains.at_least("delta", delta, 0), 1e-150)
    return normal_error(distance**2, 0, distance, domains.probabilities("prior", prior))


def checked(
    delta: ArrayLike, dim: ArrayLike, n1: ArrayLike, n2: ArrayLike | None, prior: ArrayLike
) -> tuple[Floats, Floats, Floats, Floats, Floats]:
    """The arguments that the formulas for Gaussian classes share."""
    return (
        domains.between("delta", delta, 0, 1e50),
        domains.at_least("dim", dim, 1),
        *domains.class_sizes(n1, n2),
        domains.probabilities("prior", prior),
    )
