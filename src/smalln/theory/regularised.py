"""Fisher's rule with lambda added to the covariance's diagonal (Raudys, section 3.4.9)."""

import numpy as np
from numpy.typing import ArrayLike

from smalln.arrays import Floats
from smalln.theory import domains
from smalln.theory.fisher import need_full_rank
from smalln.theory.normal import normal_error
from smalln.theory.spectrum import Spectrum

_EXTREME = 1e30  # times the mean variance: as good as infinite, and its inverse as good as zero


def regularised_error(
    difference: ArrayLike,
    covariance: ArrayLike,
    regularisation: ArrayLike,
    n1: ArrayLike,
    n2: ArrayLike | None = None,
    *,
    prior: ArrayLike = 0.5,
) -> float | Floats:
    """The expected error of the regularised classifier, in place of Raudys' equation 3.18.

    The book leaves that equation's T to its references. This is the deterministic equivalent of
    random matrix theory, for Gaussian classes with a common `covariance`, a matrix or its diagonal,
    and means `difference` apart. It holds for any lambda, also with more features than rows, and is
    exact as both grow together. At infinite lambda it is equation 3.7. `n2` is by default `n1`.

    Parameters
    ----------
    difference
        The difference between the class means.
    covariance
        The classes' common covariance matrix, or its diagonal.
    regularisation
        The lambda that is added to the diagonal of the sample covariance.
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
    >>> round(theory.regularised_error([2, 1], [1, 0.1], 0.5, 10), 3)
    0.073
    """
    sizes, prior = domains.class_sizes(n1, n2), domains.probabilities("prior", prior)
    return spectrum_error(Spectrum.of(difference, covariance), regularisation, *sizes, prior)


def regularised_asymptotic_error(
    difference: ArrayLike, covariance: ArrayLike, regularisation: ArrayLike
) -> float | Floats:
    """Φ(-delta_lambda / 2) of Raudys' section 3.4.9: the limit of `regularised_error`.

    Parameters
    ----------
    difference
        The difference between the class means.
    covariance
        The classes' common covariance matrix, or its diagonal.
    regularisation
        The lambda that is added to the diagonal of the sample covariance.

    Returns
    -------
    float or array
        The error in the limit of large samples.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.regularised_asymptotic_error([2, 1], [1, 0.1], 0.5), 3)
    0.065
    """
    return regularised_error(difference, covariance, regularisation, 1e100)


def best_regularisation(
    difference: ArrayLike,
    covariance: ArrayLike,
    n1: ArrayLike,
    n2: ArrayLike | None = None,
    *,
    prior: ArrayLike = 0.5,
) -> float | Floats:
    """The lambda at which `regularised_error` is least (Raudys, section 3.4.9).

    It is infinite where the Euclidean classifier is best, as on spherical data.

    Parameters
    ----------
    difference
        The difference between the class means.
    covariance
        The classes' common covariance matrix, or its diagonal.
    n1
        The training rows of the first class.
    n2
        The training rows of the second class; by default `n1`.
    prior
        The probability of the first class.

    Returns
    -------
    float or array
        The best lambda.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.best_regularisation([2, 1], [1, 0.1], 10), 3)
    0.023
    """
    sizes, prior = domains.class_sizes(n1, n2), domains.probabilities("prior", prior)
    return domains.unwrapped(best_on_spectrum(Spectrum.of(difference, covariance), *sizes, prior))


def spectrum_error(
    spectrum: Spectrum,
    regularisation: ArrayLike,
    n1: Floats,
    n2: Floats,
    prior: Floats,
    unbiased: bool = False,
) -> float | Floats:
    given = domains.between("regularisation", regularisation, 0, np.inf)
    need_full_rank(np.where(given == 0, spectrum.counts.sum(axis=-1), 0), n1 + n2)
    domains.need_rows(
        (n1 + n2 > 2) | (given == np.inf), "A covariance matrix needs at least 3 rows in all."
    )
    unit = spectrum.mean_variance
    values, squares = spectrum.values / unit[..., None], spectrum.squares / unit[..., None]
    ridge, degrees = np.clip(given / unit, 1 / _EXTREME, _EXTREME), np.maximum(n1 + n2 - 2, 1)

    # Sampling noise acts as a larger ridge k, where 1 - ridge / k = sum(l / (l + k)) / degrees.
    def total(terms: Floats) -> Floats:
        return np.asarray((spectrum.counts * terms).sum(axis=-1))

    low, high = ridge, ridge + total(values) / degrees
    for _ in range(64):
        k = np.sqrt(low * high)
        above = 1 - ridge / k > total(values / (values + k[..., None])) / degrees
        low, high = np.where(above, low, k), np.where(above, k, high)
    kept = k[..., None] / (values + k[..., None])
    variance = (squares * values * kept**2).sum(axis=-1)
    variance = variance + (1 / n1 + 1 / n2) * total((values * kept) ** 2)
    stability = (ridge + total(values * kept**2) / degrees) / k
    return normal_error(
        (squares * kept).sum(axis=-1),
        0 if unbiased else (1 / n1 - 1 / n2) * total(values * kept),
        np.sqrt(variance / stability),
        prior,
        ridge / (1 + ridge),
    )


def best_on_spectrum(spectrum: Spectrum, n1: Floats, n2: Floats, prior: Floats) -> Floats:
    def errors(regularisation: ArrayLike) -> Floats:
        return np.asarray(spectrum_error(spectrum, regularisation, n1, n2, prior))

    euclidean = errors(np.inf)
    best = np.log(spectrum.mean_variance) + np.zeros(euclidean.shape)
    for reach, count in [(28, 57), (1, 21), (0.1, 21), (0.01, 21), (0.001, 21)]:
        grid = np.add.outer(np.linspace(-reach, reach, count), best)
        best = np.take_along_axis(grid, errors(np.exp(grid)).argmin(axis=0)[None], axis=0)[0]
    return np.where(errors(np.exp(best)) < euclidean * (1 - 1e-12), np.exp(best), np.inf)
