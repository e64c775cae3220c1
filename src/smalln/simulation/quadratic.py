"""The quadratic rule's expected error, from the exact distribution of its score at a random row.

A replicate draws all that the score depends on, except the row's place along the line through the
means. The score is quadratic in that place, so its chance of being wrong is known. The classes'
covariances are the identity and a multiple of it, which any proportional pair can be mapped to.
"""

import numpy as np
from scipy.special import ndtr

from smalln.arrays import Floats
from smalln.simulation.angles import chi_square
from smalln.simulation.statistics import Setting
from smalln.theory.quadratic import unbiasing_terms


def errors(setting: Setting, count: int, rng: np.random.Generator) -> Floats:
    population, dim = setting.population, setting.population.dim
    centres, variances = (0, population.delta), (1, population._variance_ratio or 1)
    radius = np.sqrt(chi_square(dim - 1, count, rng))  # of the row, from that line, in deviations
    # For a row of each class, twice the score as a z² + b z + c, with z standard normal.
    a, b, c = np.zeros((3, 2, count))
    for sign, rows, centre, variance in zip(
        (1, -1), (setting.n1, setting.n2), centres, variances, strict=True
    ):
        factor, shift = unbiasing_terms(dim, rows) if setting.unbiased else (1, 0)
        pivot = rng.chisquare(rows - dim, count)  # in both the distance and the determinant
        weight = sign * factor * (rows - 1) / pivot / variance
        log_determinant = np.log(pivot) + _log_product(rows - 1, dim - 1, count, rng)
        log_determinant += dim * np.log(variance / (rows - 1))
        along, towards = np.sqrt(variance / rows) * rng.standard_normal((2, count))
        aside = variance / rows * chi_square(dim - 2, count, rng)
        for own in (0, 1):
            deviation, away = np.sqrt(variances[own]), centres[own] - centre - along
            across = (deviation * radius - towards) ** 2 + aside if dim > 1 else 0
            a[own] += weight * deviation**2
            b[own] += weight * 2 * deviation * away
            c[own] += weight * (away**2 + across) + sign * (log_determinant + shift)
    c += 2 * setting.odds
    first, second = _chance_positive(a[0], b[0], c[0]), _chance_positive(-a[1], -b[1], -c[1])
    return population.prior * first + (1 - population.prior) * second


def _log_product(top: int, factors: int, count: int, rng: np.random.Generator) -> Floats:
    """Of chi-squares with top, top - 1, ... degrees. Each pair multiplies to a squared gamma."""
    total = np.log(rng.chisquare(top - factors + 1, count)) if factors % 2 else np.zeros(count)
    for degrees in range(top, top - factors + 1, -2):
        total += 2 * np.log(rng.standard_gamma(degrees - 1, count))
    return total


def _chance_positive(a: Floats, b: Floats, c: Floats) -> Floats:
    discriminant = b**2 - 4 * a * c
    half = -(b + np.copysign(np.sqrt(np.abs(discriminant)), b)) / 2
    low, high = np.sort([half / a, c / half], axis=0)
    outside = np.where(discriminant > 0, ndtr(low) + ndtr(-high), 1)
    return np.asarray(np.where(a > 0, outside, 1 - outside))
