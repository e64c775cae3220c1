"""Fisher's rule, and its pseudo-inverse and block-diagonal forms (Raudys, sections 3.4 and 3.5)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import chdtr, ndtr

from smalln.arrays import Floats
from smalln.theory import domains
from smalln.theory.normal import checked, normal_error
from smalln.theory.quadrature import legendre


def fisher_error(
    delta: ArrayLike,
    dim: ArrayLike,
    n1: ArrayLike,
    n2: ArrayLike | None = None,
    *,
    prior: ArrayLike = 0.5,
    unbiased: bool = False,
) -> float | Floats:
    """The expected error of Fisher's classifier (Raudys, equation 3.10; 3.20 for unequal sizes).

    For Gaussian classes with any common covariance, and at least `dim` + 2 rows in all. It is exact
    as `dim` and the sizes grow together. `unbiased` subtracts the correction 3.23 from the
    discriminant function. `n2` is by default `n1`.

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

    Returns
    -------
    float or array
        The expected error.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.fisher_error(2.56, 50, 50), 3)
    0.214
    """
    delta, dim, n1, n2, prior = checked(delta, dim, n1, n2, prior)
    need_full_rank(dim, n1 + n2)
    return _blocks_error([(delta**2, dim, np.ones(()))], n1, n2, prior, unbiased)


def need_full_rank(dim: ArrayLike, rows: Floats) -> None:
    domains.need_rows(
        rows - 2 >= np.asarray(dim),
        "Fisher's rule is undefined with {rows} rows in all and {dim} features: its covariance "
        "matrix is singular below features + 2 rows. Use 'regularised' or 'pseudo_fisher'.",
        rows=rows,
        dim=dim,
    )


def block_diagonal_error(
    delta: ArrayLike,
    dim: ArrayLike,
    n1: ArrayLike,
    n2: ArrayLike | None = None,
    *,
    block_size: int | Sequence[int] = 2,
    shares: Sequence[float] | None = None,
    prior: ArrayLike = 0.5,
    unbiased: bool = False,
) -> float | Floats:
    """The expected error of Fisher's rule with a block-diagonal covariance (Raudys, 3.20 to 3.22).

    For Gaussian classes whose blocks of features are independent, with at least two more rows than
    the largest block has features. `block_size` is that of every block but a shorter last one, or a
    list of all. `shares` are the listed blocks' parts of delta², by default in proportion to their
    sizes. Equation 3.20 is repaired; see docs/errata.md.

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
    block_size
        The size of every block but a shorter last one, or a list of all the sizes.
    shares
        Each listed block's part of delta².
    prior
        The probability of the first class.
    unbiased
        Whether the classifier is corrected for unequal class sizes.

    Returns
    -------
    float or array
        The expected error.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.block_diagonal_error(2.56, 50, 30, block_size=5), 3)
    0.159
    """
    delta, dim, n1, n2, prior = checked(delta, dim, n1, n2, prior)
    sizes, one = domains.counts("block_size", block_size), np.ones(())
    if sizes.ndim == 0 and shares is None:
        size = np.minimum(sizes, dim)
        kinds = [(size, dim // size), (dim % size, one)]
        blocks = [(delta**2 * size / dim, size, count) for size, count in kinds]
    elif sizes.ndim != 1 or (sizes.sum() != dim).any():
        raise ValueError(f"block_size must list sizes that sum to dim, got {block_size}.")
    else:
        parts = sizes / sizes.sum() if shares is None else domains.between("shares", shares, 0, 1)
        if parts.shape != sizes.shape or abs(parts.sum() - 1) > 1e-6:
            raise ValueError(f"shares must be one for each block, and sum to 1, got {shares}.")
        blocks = [(delta**2 * part, size, one) for part, size in zip(parts, sizes, strict=True)]
    need_full_rank(np.minimum(sizes.max(), dim), n1 + n2)
    return _blocks_error(blocks, n1, n2, prior, unbiased)


def _blocks_error(
    blocks: list[tuple[Floats, Floats, Floats]],
    n1: Floats,
    n2: Floats,
    prior: Floats,
    unbiased: bool,
) -> float | Floats:
    """Each kind of block is (squared distance, features, how many there are)."""
    signal = shift = variance = np.zeros(())
    for square, size, count in blocks:
        inflation = (n1 + n2) / (n1 + n2 - size)
        signal = signal + count * inflation * square
        shift = shift + count * inflation * size * (1 / n1 - 1 / n2)
        variance = variance + count * inflation**3 * (square + size / n1 + size / n2)
    return normal_error(signal, 0 if unbiased else shift, np.sqrt(variance), prior)


def pseudo_fisher_error(
    delta: ArrayLike,
    dim: ArrayLike,
    n1: ArrayLike,
    n2: ArrayLike | None = None,
    *,
    prior: ArrayLike = 0.5,
) -> float | Floats:
    """The expected error of Fisher's classifier with a pseudo-inverse (Raudys, equation 3.17).

    For spherical Gaussian classes, and 3 to `dim` - 2 rows in all; it is too high near the upper
    end. From `dim` + 2 rows the classifier is Fisher's, and this is `fisher_error`. Between them
    there is only `exact_error`. Unequal sizes and priors extend the book's moments.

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

    Returns
    -------
    float or array
        The expected error.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.pseudo_fisher_error(3.76, 20, 5), 3)
    0.263
    """
    delta, dim, n1, n2, prior = np.broadcast_arrays(*checked(delta, dim, n1, n2, prior))
    result, full = np.empty(delta.shape), n1 + n2 - 2 >= dim
    result[full] = fisher_error(delta[full], dim[full], n1[full], n2[full], prior=prior[full])
    delta, dim, n1, n2, prior = (values[~full] for values in (delta, dim, n1, n2, prior))
    rank, gamma2 = n1 + n2 - 2, np.square(eigenvalue_variation(dim, n1 + n2))
    variance = (1 + gamma2) * (delta**2 + dim / n1 + dim / n2) + 0.75 * gamma2 * delta**4 / dim
    result[~full] = normal_error(
        delta**2 * rank / dim,
        rank * (1 / n1 - 1 / n2),
        np.sqrt(variance * rank / dim),
        prior,
        (dim - rank - 1) / rank,  # over the mean inverse eigenvalue
    )
    return domains.unwrapped(result)


def eigenvalue_variation(dim: ArrayLike, n: ArrayLike) -> float | Floats:
    """gamma of Raudys' equation 3.17, from the moments of the inverse Wishart distribution.

    It is the coefficient of variation of the inverse of a non-zero eigenvalue of the pooled
    covariance of `n` spherical rows in all. It is finite for 3 to `dim` - 2 rows.

    Parameters
    ----------
    dim
        The number of features.
    n
        The training rows of both classes together.

    Returns
    -------
    float or array
        The coefficient of variation gamma.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.eigenvalue_variation(20, 11), 3)
    1.077
    """
    dim, n = domains.at_least("dim", dim, 1), domains.at_least("n", n, 1)
    domains.need_rows(
        (n >= 3) & (n < dim - 1),
        "gamma of equation 3.17 is finite for 3 to dim - 2 rows in all, got {n} with dim {dim}. "
        "The exact error, with exact=True, also covers the sizes near dim.",
        n=n,
        dim=dim,
    )
    spare = dim - (n - 2)
    return domains.unwrapped(np.sqrt((dim - 1) * (spare - 1) / (spare * (spare - 3)) - 1))


def fisher_large_sample_error(delta: ArrayLike, dim: ArrayLike, n: ArrayLike) -> float | Floats:
    """The expected error of Fisher's classifier to first order in 1 / n (Raudys, equation 3.11).

    `n` rows in all, in equal classes. It holds only for `n` far above `dim`.

    Parameters
    ----------
    delta
        The Mahalanobis distance between the class means.
    dim
        The number of features.
    n
        The training rows of both classes together.

    Returns
    -------
    float or array
        The expected error.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.fisher_large_sample_error(2.56, 10, 200), 3)
    0.109
    """
    asymptote, along, across, others = _expansion(delta, dim, n)
    return domains.unwrapped(asymptote + along + across * others)


def fisher_error_deviation(delta: ArrayLike, dim: ArrayLike, n: ArrayLike) -> float | Floats:
    """The standard deviation of Fisher's conditional error (Raudys, equation 3.12).

    `n` rows in all, in equal classes. It holds only for `n` far above `dim`.

    Parameters
    ----------
    delta
        The Mahalanobis distance between the class means.
    dim
        The number of features.
    n
        The training rows of both classes together.

    Returns
    -------
    float or array
        The standard deviation over training sets.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.fisher_error_deviation(2.56, 10, 200), 4)
    0.0039
    """
    _, along, across, others = _expansion(delta, dim, n)
    return domains.unwrapped(np.sqrt(2 * (along**2 + across**2 * others)))


def fisher_error_cdf(
    error: ArrayLike, delta: ArrayLike, dim: ArrayLike, n: ArrayLike
) -> float | Floats:
    """The chance that Fisher's conditional error is at most `error` (Raudys, section 3.4.3).

    This is the sum of two chi-squares behind equations 3.11 and 3.12, and holds where they do.

    Parameters
    ----------
    error
        The true error at which to evaluate the distribution function.
    delta
        The Mahalanobis distance between the class means.
    dim
        The number of features.
    n
        The training rows of both classes together.

    Returns
    -------
    float or array
        The probability over training sets.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.fisher_error_cdf(0.11, 2.56, 10, 200), 3)
    0.655
    """
    asymptote, along, across, others = (v[..., None] for v in _expansion(delta, dim, n))
    excess = np.maximum(domains.between("error", error, 0, 1)[..., None] - asymptote, 0)
    # The first chi-square is z². An angle makes the integrand smooth where z² uses up the excess.
    angles, weights = legendre(0, np.pi / 2, 64)
    reach = np.minimum(np.sqrt(excess / np.maximum(along, 1e-300)), 9)
    z = reach * np.sin(angles)
    rest = np.maximum(excess - along * z**2, 0) / np.maximum(across, 1e-300)
    below = np.where(others > 0, chdtr(np.maximum(others, 1e-9), rest), 1)
    density = np.sqrt(2 / np.pi) * np.exp(-(z**2) / 2) * reach * np.cos(angles)
    return domains.unwrapped(np.minimum((below * density) @ weights, 1))


def _expansion(
    delta: ArrayLike, dim: ArrayLike, n: ArrayLike
) -> tuple[Floats, Floats, Floats, Floats]:
    """The Bayes error, the factors of the two chi-squares, and the second one's degrees."""
    delta, dim = domains.positive("delta", delta), domains.at_least("dim", dim, 1)
    n = domains.at_least("n", n, 1)
    need_full_rank(dim, n)
    unit = np.exp(-(delta**2) / 8) / np.sqrt(2 * np.pi) / (delta * n)
    parts = ndtr(-delta / 2), unit * delta**2 / 4, unit * (1 + delta**2 / 4), dim - 1
    asymptote, along, across, others = np.broadcast_arrays(*parts)
    return asymptote, along, across, others
