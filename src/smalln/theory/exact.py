"""Exact expected errors of the Euclidean and Fisher rules, as in Raudys' Table 3.1.

On spherical data a linear rule's error depends on the angle between its weights and the true mean
difference. That angle is made of two independent turns: from the true difference to its estimate,
and from the estimate to the weights. Fisher's rule is unchanged by any linear map of the features.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr, softmax, xlogy

from smalln.arrays import Floats
from smalln.theory import domains
from smalln.theory.fisher import need_full_rank
from smalln.theory.quadratic_forms import chance_positive
from smalln.theory.quadrature import Rule, distribution, lengths, log_angle_density
from smalln.theory.spectrum import Spectrum

# For each rule: whether it ignores the covariance, and the check that it has enough rows.
EXACT: dict[str, tuple[bool, Callable[[Floats, Floats], None]]] = {
    "euclidean": (True, lambda dim, rows: None),
    "fisher": (False, need_full_rank),
    "pseudo_fisher": (
        False,
        lambda dim, rows: domains.need_rows(
            rows > 2, "A covariance matrix needs at least 3 rows in all."
        ),
    ),
}
_CERTAIN: Rule = np.ones(1), np.ones(1)


def exact_error(
    classifier: str, delta: ArrayLike, dim: ArrayLike, n1: ArrayLike, n2: ArrayLike | None = None
) -> float | Floats:
    """The expected error by quadrature, to about 1e-8 (Raudys, Table 3.1).

    `classifier` is "euclidean" or "pseudo_fisher", on spherical Gaussian classes, or "fisher", on
    any common covariance. The priors are equal, and `n2` is by default `n1`.

    Parameters
    ----------
    classifier
        "euclidean", "fisher" or "pseudo_fisher".
    delta
        The Mahalanobis distance between the class means.
    dim
        The number of features.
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
    >>> round(theory.exact_error("fisher", 2.56, 50, 50), 3)
    0.215
    """
    if not isinstance(classifier, str) or classifier not in EXACT:
        raise ValueError(
            f"The exact error is known for {', '.join(EXACT)}; got {classifier!r}. "
            "simulate_error measures that of any rule."
        )
    delta, dim = domains.between("delta", delta, 0, 1e6), domains.counts("dim", dim)
    n1, n2 = (domains.counts("The size of a class", n) for n in domains.class_sizes(n1, n2))
    spherical, need_rows = EXACT[classifier]
    need_rows(dim, n1 + n2)
    each = np.vectorize(_error, otypes=[float])
    return domains.unwrapped(each(spherical, delta, dim, n1, n2))


def exact_euclidean_error(spectrum: Spectrum, n1: Floats, n2: Floats) -> float | Floats:
    """For any common covariance: the score is a quadratic form in independent normal numbers."""

    def class_error(own: float, other: float) -> float:
        # In each direction, the score is (row - midpoint) times (own mean - other mean).
        first, second = np.array([[1, -0.5, -0.5], [0, 1, -1]]) / np.sqrt([1, own, other])
        squares, axes = np.linalg.eigh(np.outer(first, second) + np.outer(second, first))
        slopes = np.outer(np.sqrt(spectrum.squares * spectrum.values), (first + second / 2) @ axes)
        squares = np.outer(spectrum.values, squares / 2)
        return chance_positive(-squares.ravel(), -slopes.ravel(), -spectrum.squares.sum() / 2)

    each = np.vectorize(class_error, otypes=[float])
    return domains.unwrapped((each(n1, n2) + each(n2, n1)) / 2)


def _error(euclidean: bool, delta: float, dim: float, n1: float, n2: float) -> float:
    noise = np.sqrt(1 / n1 + 1 / n2)  # of each coordinate of the estimated mean difference
    distance = delta / noise
    if dim == 1:
        angles = np.array([0, np.pi])
        chances = ndtr(distance * np.cos(angles))
    else:
        angles, chances = distribution(lambda a: log_angle_density(a, distance, dim), 0, np.pi)
    # Unequal sizes pull the midpoint along the error of the estimate, so its length matters too.
    pull = (n2 - n1) / (2 * (n1 + n2))
    nodes, log_weights = lengths(angles, distance, dim)
    sizes, given_angle = (nodes * noise, softmax(log_weights, axis=1)) if pull else (0, 1)
    joint = chances[:, None] * given_angle

    turns = _CERTAIN if euclidean or dim == 1 else _turn(dim, n1 + n2 - 2)
    sideways, side_chances = _CERTAIN if turns is _CERTAIN else _coordinate(dim - 1)
    total, spread = 0.0, np.sqrt(1 + 1 / (n1 + n2))
    for turn, chance in zip(*turns, strict=True):
        across = np.sqrt(1 - turn**2) * np.outer(sideways, np.sin(angles))
        cosines = (turn * np.cos(angles) + across)[..., None]
        offsets = pull * (turn * sizes - delta * cosines)
        sides = (1, -1) if pull else (1,)
        errors = sum(ndtr((side * offsets - cosines * delta / 2) / spread) for side in sides)
        total += chance * np.einsum("u,uar,ar->", side_chances, errors, joint) / len(sides)
    return max(float(total), 0)  # condensed weights can be negative


def _turn(dim: float, rank: float) -> Rule:
    """The cosine between the estimated mean difference and Fisher's weights."""
    if rank >= dim:
        return _cosine(rank - dim + 2, dim - 1)
    first, second = _cosine(rank, dim - rank), _cosine(dim - rank + 2, rank - 1)
    return _condensed(np.outer(first[0], second[0]).ravel(), np.outer(first[1], second[1]).ravel())


def _cosine(inside: float, outside: float) -> Rule:
    """The root of Beta(inside / 2, outside / 2)."""
    if outside == 0:
        return _CERTAIN
    angles, chances = distribution(
        lambda a: xlogy(inside - 1, np.cos(a)) + xlogy(outside - 1, np.sin(a)), 0, np.pi / 2
    )
    return np.cos(angles), chances


def _coordinate(dim: float) -> Rule:
    """One coordinate of a uniform unit vector."""
    if dim == 1:
        return np.array([-1.0, 1.0]), np.array([0.5, 0.5])
    angles, chances = distribution(lambda a: xlogy(dim - 2, np.sin(a)), 0, np.pi)
    return np.cos(angles), chances


def _condensed(cosines: Floats, chances: Floats) -> Rule:
    """Fewer nodes, with weights that give the same mean for a polynomial in the angle."""
    basis = np.polynomial.chebyshev
    angles, nodes = np.arccos(cosines), basis.chebpts1(48)
    middle, half = (angles.max() + angles.min()) / 2, np.ptp(angles) / 2
    moments = chances @ basis.chebvander((angles - middle) / half, 47)
    weights = np.linalg.solve(basis.chebvander(nodes, 47).T, moments)
    return np.cos(middle + half * nodes), weights.astype(float)
