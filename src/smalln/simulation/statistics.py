"""Linear rules on Gaussian classes with one covariance, from their sufficient statistics alone.

All is in the covariance's eigenbasis, with the origin midway between the true means.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from smalln.arrays import Floats
from smalln.kernels.ridges._solve import fill_solutions
from smalln.populations.gaussian import Gaussians


@dataclass(frozen=True)
class Setting:
    """`odds` is the logarithm of the prior odds for class 1 that the rule assumes."""

    population: Gaussians
    n1: int
    n2: int
    odds: float = 0
    unbiased: bool = False

    @property
    def degrees(self) -> int:
        return self.n1 + self.n2 - 2

    def threshold(self, inflation: float = 1) -> float:
        """What the rule adds to its score: the odds, and any correction for unequal sizes."""
        bias = inflation * self.population.dim * (1 / self.n1 - 1 / self.n2) / 2
        return self.odds - self.unbiased * bias

    def error(self, separation: Floats, offset: Floats) -> Floats:
        """For a score of unit variance, with class means `offset` -+ `separation` / 2."""
        prior = self.population.prior
        first, second = ndtr(offset - separation / 2), ndtr(-offset - separation / 2)
        return np.asarray(prior * first + (1 - prior) * second)


def euclidean_errors(setting: Setting, count: int, rng: np.random.Generator) -> Floats:
    difference, middle = _means(setting, count, rng)
    unit = _variances(setting, count, rng).mean(axis=1, keepdims=True)
    return _errors(setting, difference / unit, middle)


def diagonal_errors(setting: Setting, count: int, rng: np.random.Generator) -> Floats:
    difference, middle = _means(setting, count, rng)
    return _errors(setting, difference / _variances(setting, count, rng), middle)


def pseudo_fisher_errors(setting: Setting, count: int, rng: np.random.Generator) -> Floats:
    difference, middle = _means(setting, count, rng)
    values, axes = _covariances(setting, _roots(setting, count, rng))
    within = difference[:, None] @ axes.mT
    return _errors(setting, (within / values[:, None] @ axes)[:, 0], middle)


def regularised_errors(
    setting: Setting, ridges: Floats, count: int, rng: np.random.Generator
) -> Floats:
    """(replicates, ridges)."""
    difference, middle = _means(setting, count, rng)
    roots, values = _roots(setting, count, rng), setting.population._spectrum.values
    dim, degrees = len(values), setting.degrees
    # The reduction squares the condition number, and makes no use of a low rank.
    least = values.min() * (1 - np.sqrt(dim / degrees)) ** 2 * (degrees >= dim + 10)
    quick = (ridges + least > 1e-7 * values.sum()) & (dim <= min(4 * degrees, 150))
    errors = np.empty((count, len(ridges)))
    for chosen, solve in [(quick, _by_reduction), (~quick, _by_eigenvectors)]:
        if chosen.any():
            weights = solve(setting, roots, difference, ridges[chosen])
            errors[:, chosen] = _errors(setting, weights, middle[:, None])
    return errors


def _by_reduction(setting: Setting, roots: Floats, difference: Floats, ridges: Floats) -> Floats:
    """The regularised weights, (replicates, ridges, features)."""
    values = setting.population._spectrum.values
    scales = np.sqrt(values / values.mean() / setting.degrees)
    ridges = np.minimum(ridges, 1e30 * values.mean()) / values.mean()
    weights, traces = np.empty((len(roots), len(ridges), len(values))), np.empty(len(roots))
    fill_solutions(roots, scales, difference / values.mean(), ridges, weights, traces)
    weights *= (1 + np.outer(len(values) / traces, ridges))[..., None]
    return weights


def _by_eigenvectors(setting: Setting, roots: Floats, difference: Floats, ridges: Floats) -> Floats:
    values, axes = _covariances(setting, roots)
    unit = values.sum(axis=1)[:, None, None] / setting.population.dim
    ridge, within = np.minimum(ridges[:, None], 1e30 * unit), difference[:, None] @ axes.mT
    weights = within / (values[:, None] + ridge) @ axes
    if setting.degrees < setting.population.dim:
        weights += (difference[:, None] - within @ axes) / ridge
    return np.asarray(weights * (1 + ridge / unit))


def _means(setting: Setting, count: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """The difference of the sample means, and their midpoint."""
    spectrum = setting.population._spectrum
    first, second = (
        side * np.sqrt(spectrum.squares) / 2
        + np.sqrt(spectrum.values / rows) * rng.standard_normal((count, len(spectrum.values)))
        for side, rows in [(-1, setting.n1), (1, setting.n2)]
    )
    return second - first, (first + second) / 2


def _variances(setting: Setting, count: int, rng: np.random.Generator) -> Floats:
    values = setting.population._spectrum.values
    return values * rng.chisquare(setting.degrees, (count, len(values))) / setting.degrees


def _roots(setting: Setting, count: int, rng: np.random.Generator) -> Floats:
    """Their upper triangles are Bartlett's factors of the standardised scatter matrix."""
    dim, degrees = setting.population.dim, setting.degrees
    places = np.arange(min(degrees, dim))
    roots = rng.standard_normal((count, len(places), dim))
    roots[:, places, places] = np.sqrt(rng.chisquare(degrees - places, (count, len(places))))
    return roots


def _covariances(setting: Setting, roots: Floats) -> tuple[Floats, Floats]:
    """The pooled covariance's non-zero eigenvalues, and its eigenvectors as rows."""
    scales = np.sqrt(setting.population._spectrum.values / setting.degrees)
    _, sizes, axes = np.linalg.svd(np.triu(roots) * scales, full_matrices=False)
    return sizes**2, axes


def _errors(setting: Setting, weights: Floats, middle: Floats) -> Floats:
    spectrum = setting.population._spectrum
    deviation = np.sqrt(weights**2 @ spectrum.values)
    offset = setting.threshold() - np.vecdot(weights, middle)
    return setting.error(weights @ np.sqrt(spectrum.squares) / deviation, offset / deviation)
