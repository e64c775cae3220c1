"""The data models of Raudys' chapter 3."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.fft import dct
from scipy.optimize import fsolve

from smalln.arrays import Floats
from smalln.checks import number, whole_number
from smalln.populations.base import Population
from smalln.populations.cells import Cells
from smalln.populations.gaussian import Gaussians
from smalln.populations.mixtures import Mixtures
from smalln.populations.segments import Segments
from smalln.theory import domains
from smalln.theory.spectrum import Spectrum


def spherical(
    delta: float, dim: int, *, variance_ratio: float = 1, prior: float = 0.5
) -> Gaussians:
    """Unit variances, and means `delta` apart along the diagonal, so all features matter alike.

    The second class's variances are `variance_ratio`, as in Example 5.

    Parameters
    ----------
    delta
        The distance between the class means.
    dim
        The number of features.
    variance_ratio
        The second class's covariance as a multiple of the first's.
    prior
        The probability of the first class.

    Returns
    -------
    Gaussians
        Two Gaussian classes.

    Examples
    --------
    >>> from smalln import populations
    >>> round(populations.spherical(2.56, 10).bayes_error(), 3)
    0.1
    """
    dim, ratio = whole_number("dim", dim), number("variance_ratio", variance_ratio, strict=True)
    mean = np.full(dim, number("delta", delta) / 2 / np.sqrt(dim))
    return Gaussians(mean, -mean, 1, ratio, prior=prior)


def equicorrelated(mean: float, rho: float, dim: int) -> Gaussians:
    """Unit variances, all correlations `rho`, and means of `mean` and `-mean` in every feature.

    Parameters
    ----------
    mean
        The size of each feature's mean.
    rho
        The correlation between any two features.
    dim
        The number of features.

    Returns
    -------
    Gaussians
        Two Gaussian classes.

    Examples
    --------
    >>> from smalln import populations
    >>> round(populations.equicorrelated(0.3, 0.2, 20).delta, 3)
    1.225
    """
    dim = whole_number("dim", dim, 2)
    return _opposed(np.full(dim, mean), np.where(np.eye(dim), 1, rho))


def model_c() -> Gaussians:
    """A stand-in for model C: 20 correlated features, delta 4.65, delta* 3.76 and n* 20.

    The eigenvalues fall geometrically, along the cosine transform's axes, and the mean difference
    is a power of them. The rate and the power are solved for those three properties.

    Returns
    -------
    Gaussians
        Two Gaussian classes.

    Examples
    --------
    >>> from smalln import populations
    >>> round(populations.model_c().effective_delta, 2)
    3.76
    """
    dim, delta, effective_delta = 20, 4.65, 3.76

    def shape(unknown: Floats) -> tuple[Floats, Floats]:
        values = np.exp(-unknown[0] * np.linspace(0, 1, dim))
        values /= values.mean()
        direction = values ** unknown[1]
        return direction * delta / np.sqrt(direction**2 @ (1 / values)), values

    def miss(unknown: Floats) -> list[float]:
        spectrum = Spectrum.of(*shape(unknown))
        return [spectrum.effective_delta - effective_delta, spectrum.effective_dim - dim]

    difference, values = shape(fsolve(miss, [2, 0.2], xtol=1e-12))
    axes = dct(np.eye(dim), norm="ortho")
    return _standing_in(_opposed(axes @ difference / 2, axes * values @ axes.T), "model C")


def model_d() -> Gaussians:
    """Model D, the Euclidean classifier's best case: 100 features, delta 3.76 and n* 1.05.

    Returns
    -------
    Gaussians
        Two Gaussian classes.

    Examples
    --------
    >>> from smalln import populations
    >>> round(populations.model_d().effective_dim, 2)
    1.05
    """
    return equicorrelated(1.042, 0.3, 100)


def model_e(*, as_printed: bool = True) -> Gaussians:
    """Model E, the Euclidean classifier's worst case: 100 features and delta 3.76.

    Its printed parameters give n* = 1e10. Otherwise this is a stand-in with the stated n* of 1e8.

    Parameters
    ----------
    as_printed
        Whether to use the printed parameters, and not the stand-in.

    Returns
    -------
    Gaussians
        Two Gaussian classes.

    Examples
    --------
    >>> from smalln import populations
    >>> print(f"{populations.model_e().effective_dim:.0e}")
    1e+10
    """
    if as_printed:
        return equicorrelated(0.0018805, -0.0101, 100)
    dim, delta, effective_dim = 100, 3.76, 1e8
    # n* - 1 is 99 times the squared ratio of the two eigenvalues, 1 - rho and 1 + 99 rho.
    ratio = np.sqrt((effective_dim - 1) / (dim - 1))
    rho = (1 - ratio) / (1 + (dim - 1) * ratio)
    mean = delta / 2 * np.sqrt((1 + (dim - 1) * rho) / dim)
    return _standing_in(equicorrelated(mean, rho, dim), "model E")


def example_10() -> Gaussians:
    """Two features with correlation -0.99, where n* is 39,602.

    Returns
    -------
    Gaussians
        Two Gaussian classes.

    Examples
    --------
    >>> from smalln import populations
    >>> round(populations.example_10().effective_dim)
    39602
    """
    return equicorrelated(0.1, -0.99, 2)


def figure_1_2() -> Gaussians:
    """A stand-in for the two features of Example 4: correlation 0.8, delta 3.5 and delta* 8/3.

    Returns
    -------
    Gaussians
        Two Gaussian classes.

    Examples
    --------
    >>> from smalln import populations
    >>> round(populations.figure_1_2().asymptotic_error("euclidean"), 4)
    0.0912
    """
    covariance = np.array([[1, 0.8], [0.8, 1]])

    def miss(difference: Floats) -> list[float]:
        spectrum = Spectrum.of(difference, covariance)
        return [spectrum.delta - 3.5, spectrum.effective_delta - 8 / 3]

    difference = fsolve(miss, [3, 1.5], xtol=1e-12)
    return _standing_in(_opposed(difference / 2, covariance), "Figure 1.2")


def intrinsic(delta: float, dim: int, intrinsic_dim: int, *, noise: float = 1e-6) -> Gaussians:
    """Section 3.3.4: spherical in the first `intrinsic_dim` features; the rest vary by `noise`.

    Parameters
    ----------
    delta
        The Mahalanobis distance between the class means.
    dim
        The number of features.
    intrinsic_dim
        The number of directions in which the rows vary.
    noise
        The variance of the other features.

    Returns
    -------
    Gaussians
        Two Gaussian classes.

    Examples
    --------
    >>> from smalln import populations
    >>> round(populations.intrinsic(3.76, 50, 5).effective_dim, 1)
    5.0
    """
    dim, rank = whole_number("dim", dim), whole_number("intrinsic_dim", intrinsic_dim)
    if rank > dim:
        raise ValueError(f"intrinsic_dim must be at most dim, got {rank} and {dim}.")
    live = np.arange(dim) < rank
    variances = np.where(live, 1, number("noise", noise, strict=True))
    return _opposed(live * number("delta", delta) / 2 / np.sqrt(rank), variances)


def bimodal() -> Mixtures:
    """A stand-in for Example 3: one feature, whose class means are only 0.02 apart.

    The first class is 0.9 N(1, 0.01) + 0.1 N(-8.9, 0.01), and the second its mirror image.

    Returns
    -------
    Population
        Two classes, labelled 0 and 1.

    Examples
    --------
    >>> from smalln import populations
    >>> round(populations.bimodal().asymptotic_error("fisher"), 3)
    0.1
    """
    centres = np.array([[1, -8.9], [-1, 8.9]])[..., None]
    return Mixtures(centres, np.array([0.9, 0.1]), np.full(2, 0.01), "Example 3")


def collinear(dim: int = 2, *, gap: float = 2) -> Population:
    """A stand-in for Example 6: uniform on two segments of length 1, `gap` apart on one line.

    Parameters
    ----------
    dim
        The number of features.
    gap
        The distance between the segments.

    Returns
    -------
    Population
        Two classes, labelled 0 and 1.

    Examples
    --------
    >>> from smalln import populations
    >>> X, y = populations.collinear().sample(3)
    >>> X.shape
    (6, 2)
    """
    return Segments(whole_number("dim", dim), number("gap", gap))


def curved() -> Population:
    """A stand-in for Example 11: two interlocking crescents, at two scales of length.

    A tenth of the rows are in a copy that is 100 times smaller, and the large pair overlaps more.
    The book's error has two minima against the smoothing; the two scales give that property.

    Returns
    -------
    Population
        Two classes, labelled 0 and 1.

    Examples
    --------
    >>> from smalln import populations
    >>> round(populations.curved().bayes_error(), 2)
    0.16
    """
    angles = np.linspace(0, np.pi, 16)
    arc = np.column_stack([np.cos(angles) - 0.5, np.sin(angles) - 0.25])
    crescents = np.array([arc, -arc])
    centres = np.concatenate([crescents, crescents / 100 + 1.5], axis=1)
    deviations = np.repeat([0.45, 0.2 / 100], len(arc))
    return Mixtures(centres, np.repeat([0.9, 0.1], len(arc)), deviations**2, "Example 11")


def favourable_cells(bayes_error: float) -> Cells:
    """Section 3.8's most favourable model: two cells hold all the probability.

    Parameters
    ----------
    bayes_error
        The least error that any classifier can have.

    Returns
    -------
    Cells
        Two classes on two cells.

    Examples
    --------
    >>> from smalln import populations
    >>> round(populations.favourable_cells(0.1).bayes_error(), 3)
    0.1
    """
    return unfavourable_cells(bayes_error, 2)


def unfavourable_cells(bayes_error: float, cells: int) -> Cells:
    """Equation 3.47: equally likely cells, of which half favour each class.

    Parameters
    ----------
    bayes_error
        The least error that any classifier can have.
    cells
        The number of values that the feature can take.

    Returns
    -------
    Cells
        Two classes on equally likely cells.

    Examples
    --------
    >>> from smalln import populations
    >>> X, y = populations.unfavourable_cells(0.1, 10).sample(50)
    >>> X.shape
    (100, 1)
    """
    noise = domains.single("bayes_error", domains.between("bayes_error", bayes_error, 0, 0.5))
    if whole_number("cells", cells, 2) % 2:
        raise ValueError(f"cells must be even, so that half can favour each class, got {cells}.")
    first = np.repeat([noise, 1 - noise], cells // 2) * 2 / cells
    return Cells(np.array([first, first[::-1]]))


def _opposed(mean: Floats, covariance: ArrayLike) -> Gaussians:
    return Gaussians(mean, -mean, covariance)


def _standing_in[P: Population](population: P, original: str) -> P:
    population.stand_in = original
    return population
