"""The quadratic rule (Raudys, sections 3.5.1 and 3.5.3)."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import digamma, logit, ndtr

from smalln.arrays import Floats
from smalln.theory import domains
from smalln.theory.normal import checked


def quadratic_error(
    delta: ArrayLike,
    dim: ArrayLike,
    n1: ArrayLike,
    n2: ArrayLike | None = None,
    *,
    prior: ArrayLike = 0.5,
    unbiased: bool = False,
    variance_ratio: ArrayLike = 1,
) -> float | Floats:
    """The expected error of the quadratic classifier (Raudys, equation 3.19, repaired).

    For Gaussian classes with more rows in each than `dim`. It is too high for distant classes.
    Beyond the book, the same moments cover unequal sizes and priors, the `unbiased` classifier
    3.24, and a second class whose covariance is `variance_ratio` times the first's, by which
    `delta` is then measured. `n2` is by default `n1`.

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
    variance_ratio
        The second class's covariance as a multiple of the first's.

    Returns
    -------
    float or array
        The expected error.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.quadratic_error(2.56, 40, 200), 3)
    0.228
    """
    delta, dim, n1, n2, prior = checked(delta, dim, n1, n2, prior)
    ratio = domains.positive("variance_ratio", variance_ratio)
    need_class_rank(dim, np.minimum(n1, n2), unbiased)
    first = _class_error(delta**2 / ratio, 1 / ratio, dim, n1, n2, logit(prior), unbiased)
    second = _class_error(delta**2, ratio, dim, n2, n1, -logit(prior), unbiased)
    return domains.unwrapped(prior * first + (1 - prior) * second)


def need_class_rank(dim: ArrayLike, rows: ArrayLike, unbiased: bool) -> None:
    least = np.add(dim, 3 if unbiased else 1)
    domains.need_rows(
        np.asarray(rows) >= least,
        ("The unbiased" if unbiased else "The") + " quadratic rule needs at least {least} rows in "
        "each class for {dim} features, got {rows}. "
        "Use RegularisedClassifier ('regularised').",
        least=least,
        dim=dim,
        rows=rows,
    )


def unbiasing_terms(dim: int, rows: int) -> tuple[float, float]:
    """Equation 3.24, repaired: k and b that make k Q + ln|S| + b unbiased for one class.

    Q is the squared distance from the class's sample mean by its sample covariance S.
    """
    log_bias = digamma((rows - np.arange(1, dim + 1)) / 2).sum() - dim * np.log((rows - 1) / 2)
    return (rows - dim - 2) / (rows - 1), float(-log_bias - dim / rows)


def _class_error(
    square: Floats,
    ratio: Floats,
    dim: Floats,
    own: Floats,
    other: Floats,
    odds: Floats,
    unbiased: bool,
) -> Floats:
    """`square` is delta² and `ratio` the own class's variance, both by the other's covariance."""
    mean, variance, weights = 2 * odds - dim * np.log(ratio), np.zeros(()), []
    one = np.ones(())
    for sign, rows, scale, away in [(1, other, ratio, square), (-1, own, one, 0 * one)]:
        distance, weight = scale * dim + away, 1.0 if unbiased else rows / (rows - dim)
        mean = mean + sign * weight * distance
        if not unbiased:  # the biases of the mean's estimate and of the log determinant
            mean = mean + sign * (weight * dim / rows - (rows - dim) * np.log1p(-dim / rows))
        second_moment = distance**2 + 2 * scale * dim * (scale + dim / rows)
        noise = 4 * scale * (away + dim / rows) + 2 * second_moment / (rows - dim)
        variance = variance + weight**2 * noise
        weights.append(weight * scale)
    return np.asarray(ndtr(-mean / np.sqrt(variance + 2 * dim * (weights[0] - weights[1]) ** 2)))
