"""The Parzen window rule with a Gaussian kernel (Raudys, sections 3.7.2 and 3.7.3)."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logit, ndtr, xlogy

from smalln.arrays import Floats
from smalln.theory import domains
from smalln.theory.normal import checked
from smalln.theory.quadrature import distribution, legendre
from smalln.theory.spectrum import decomposed


def parzen_density_moments(
    x: ArrayLike, covariance: ArrayLike, smoothing: ArrayLike, n: ArrayLike
) -> tuple[float | Floats, float | Floats]:
    """The mean and variance of the density estimate at `x` (Raudys, equations 3.38 to 3.40).

    They are exact for `n` rows of a Gaussian class with mean zero. The last axis of `x` holds the
    features; `smoothing` is the kernel's variance.

    Parameters
    ----------
    x
        The points at which the density is estimated.
    covariance
        The class's covariance matrix, or its diagonal.
    smoothing
        The variance of the Gaussian kernel.
    n
        The training rows of the class.

    Returns
    -------
    tuple
        The mean and the variance of the estimate.

    Examples
    --------
    >>> import numpy as np
    >>> from smalln import theory
    >>> print(np.round(theory.parzen_density_moments([0, 0], [1, 1], 0.5, 10), 4))
    [0.1061 0.0009]
    """
    points = np.atleast_1d(domains.finite("x", x))
    values, axes = decomposed(covariance, points.shape[-1])
    squares = (points if axes is None else points @ axes) ** 2
    first, second = _log_moments(
        squares, values, 1, domains.positive("smoothing", smoothing)[..., None]
    )
    mean, square = np.exp(first.sum(axis=-1)), np.exp(second.sum(axis=-1))
    variance = (square - mean**2) / domains.at_least("n", n, 1)
    return domains.unwrapped(mean + 0 * variance), domains.unwrapped(variance)


def parzen_error(
    delta: ArrayLike,
    dim: ArrayLike,
    n1: ArrayLike,
    n2: ArrayLike | None = None,
    *,
    smoothing: ArrayLike = 1,
    prior: ArrayLike = 0.5,
) -> float | Floats:
    """The expected error of the Parzen classifier: Raudys' equation 3.37, averaged over the point.

    For spherical Gaussian classes of unit variance. It takes the density estimates to be normal,
    and so is far too high unless the sizes are well above `parzen_sample_growth`. `n2` is by
    default `n1`.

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
    smoothing
        The variance of the Gaussian kernel.
    prior
        The probability of the first class.

    Returns
    -------
    float or array
        The expected error.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.parzen_error(2.56, 3, 50, smoothing=2), 3)
    0.104
    """
    arguments = checked(domains.positive("delta", delta), domains.counts("dim", dim), n1, n2, prior)
    each = np.vectorize(_error, otypes=[float])
    return domains.unwrapped(each(*arguments, domains.between("smoothing", smoothing, 1e-12, 1e6)))


def parzen_sample_growth(
    smoothing: ArrayLike, intrinsic_dim: ArrayLike, variance: ArrayLike = 1
) -> float | Floats:
    """(1 + 2 variance / smoothing)^(intrinsic_dim / 2) (Raudys, equations 3.41 to 3.43).

    The rows needed to keep a narrow kernel's variance term constant grow in proportion to this. It
    is a rate, not a sample size. For unequal variances, multiply its values in one dimension.

    Parameters
    ----------
    smoothing
        The variance of the Gaussian kernel.
    intrinsic_dim
        The number of directions in which the rows vary.
    variance
        The variance in each of those directions.

    Returns
    -------
    float or array
        The factor by which the needed sample size grows.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.parzen_sample_growth(1, 4), 3)
    9.0
    """
    ratio = domains.at_least("variance", variance, 0) / domains.positive("smoothing", smoothing)
    with np.errstate(over="ignore"):
        growth = (1 + 2 * ratio) ** (domains.at_least("intrinsic_dim", intrinsic_dim, 1) / 2)
    return domains.unwrapped(growth)


def _log_moments(
    squares: Floats, variance: Floats | float, count: float, smoothing: Floats | float
) -> tuple[Floats, Floats]:
    """Of one kernel and of its square, over `count` features of one variance."""

    def log_normal(spread: Floats | float) -> Floats:
        return np.asarray(-(count * np.log(2 * np.pi * spread) + squares / spread) / 2)

    narrowness = count * np.log1p(2 * variance / smoothing) / 2
    return log_normal(variance + smoothing), narrowness + 2 * log_normal(2 * variance + smoothing)


def _error(delta: float, dim: float, n1: float, n2: float, prior: float, smoothing: float) -> float:
    radii, chances = np.zeros(1), np.ones(1)  # the distance from the line through the means
    if dim > 1:
        radii, chances = distribution(lambda r: xlogy(dim - 2, r) - r**2 / 2, 0, dim**0.5 + 12)
    # Large samples make the error a step at the asymptotic boundary, so the panels shrink there.
    reach = delta / 2 + 9
    boundary = -logit(prior) * (1 + smoothing) / delta
    near = boundary + np.outer([-1, 0, 1], 4.0 ** -np.arange(12)).ravel()
    edges = np.unique(np.clip([*np.linspace(-reach, reach, 25), *near], -reach, reach))
    along, weights = (values.ravel() for values in legendre(edges[:-1], edges[1:], 10))

    means, variances = [], []
    for centre, share, rows in [(delta / 2, prior, n1), (-delta / 2, 1 - prior, n2)]:
        squares = np.add.outer((along - centre) ** 2, radii**2)
        first, second = _log_moments(squares, 1, dim, smoothing)
        excess = np.maximum(-np.expm1(2 * first - second), 1e-300)
        means.append(first + np.log(share))
        variances.append(second + np.log(excess * share**2 / rows))
    deviation = np.logaddexp(*variances) / 2
    lead = np.exp(means[0] - deviation) - np.exp(means[1] - deviation)
    first = prior * np.exp(-((along - delta / 2) ** 2) / 2) * (ndtr(-lead) @ chances)
    second = (1 - prior) * np.exp(-((along + delta / 2) ** 2) / 2) * (ndtr(lead) @ chances)
    return float((first + second) @ weights / np.sqrt(2 * np.pi))
