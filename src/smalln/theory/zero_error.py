"""A random hyperplane that makes no training error (Raudys, sections 3.6.4 to 3.6.6)."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import log_ndtr, ndtr, softmax, xlogy

from smalln.arrays import Floats
from smalln.theory import domains
from smalln.theory.normal import checked
from smalln.theory.quadrature import legendre, log_angle_density, support

WEIGHT_PRIORS = ("random", "euclidean", "euclidean_normal")
_NODES = 96


def zero_error_rule_error(
    delta: ArrayLike,
    dim: ArrayLike,
    n1: ArrayLike,
    n2: ArrayLike | None = None,
    *,
    prior: ArrayLike = 0.5,
    weight_prior: str = "random",
    margin: ArrayLike = 0,
) -> float | Floats:
    """The expected error of the zero empirical error classifier (Raudys, equations 3.29 and 3.33).

    For spherical Gaussian classes of unit variance, in two dimensions or more; with intrinsic
    dimensionality r, pass that as `dim` (equation 3.34). Hyperplanes come from `weight_prior`:
    "random" is standard normal, and "euclidean" the nearest-mean classifier of another training
    set, for equal class sizes. "euclidean_normal" takes that classifier's cosine to the mean
    difference to be normal, which is how Table 3.3 comes out. They must clear every row by
    `margin`. `n2` is by default `n1`.

    The mean is over all accepted pairs of a training set and a hyperplane, so sets that are easy to
    separate weigh more. One hyperplane for each separable set gives a somewhat different mean.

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
    weight_prior
        "random", "euclidean" or "euclidean_normal".
    margin
        The least distance from the hyperplane to a training row.

    Returns
    -------
    float or array
        The expected error.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.zero_error_rule_error(3.76, 50, 30), 3)
    0.17
    """
    delta, dim, n1, n2, prior = checked(delta, domains.at_least("dim", dim, 2), n1, n2, prior)
    if weight_prior not in WEIGHT_PRIORS:
        raise ValueError(f"weight_prior must be one of {WEIGHT_PRIORS}, got {weight_prior!r}.")
    if weight_prior != "random" and (n1 != n2).any():
        raise ValueError("The Euclidean prior of equation 3.33 is for equal class sizes.")

    def error(delta: float, dim: float, n1: float, n2: float, prior: float, margin: float) -> float:
        cosines, offsets, chances = posterior(delta, dim, n1, n2, weight_prior, margin)
        first, second = (ndtr(-cosines * delta / 2 - side * offsets) for side in (1, -1))
        return float((chances * (prior * first + (1 - prior) * second)).sum())

    each = np.vectorize(error, otypes=[float])
    return domains.unwrapped(each(delta, dim, n1, n2, prior, domains.at_least("margin", margin, 0)))


def posterior(
    delta: float, dim: float, n1: float, n2: float, weight_prior: str, margin: float
) -> tuple[Floats, Floats, Floats]:
    """Equation 3.29 on a grid: the cosine to the mean difference, the offset, and their chances."""
    distance = delta * np.sqrt(n1 / 2)  # in standard errors of an estimated mean difference

    def log_density(angles: Floats, offsets: Floats) -> Floats:
        if weight_prior == "random":
            before = xlogy(dim - 2, np.sin(angles)) - (dim + 1) / 2 * np.log1p(offsets**2)
        elif weight_prior == "euclidean":
            before = log_angle_density(angles, distance, dim) - n1 * offsets**2
        else:  # the estimate's length is held at its root mean square
            along = np.cos(angles) * np.sqrt(distance**2 + dim)
            before = np.log(np.sin(angles)) - (along - distance) ** 2 / 2 - n1 * offsets**2
        room = np.cos(angles) * delta / 2 - margin
        return np.asarray(before + n1 * log_ndtr(room + offsets) + n2 * log_ndtr(room - offsets))

    reach = delta / 2 + margin + 12
    box = support(log_density, (0, np.pi), (-reach, reach))
    (angles, first), (offsets, second) = (legendre(low, high, _NODES) for low, high in box)
    logs = log_density(angles[:, None], offsets) + np.log(np.outer(first, second))
    return np.cos(angles)[:, None], offsets, softmax(logs)
