"""The Euclidean and Fisher rules from a few random numbers each, whatever the dimension.

The weights are the estimated mean difference, turned in a random direction by an angle whose
distribution is known; see `smalln.theory.exact`. The classes have unit variances.
"""

import numpy as np

from smalln.arrays import Floats
from smalln.simulation.statistics import Setting


def euclidean_errors(setting: Setting, count: int, rng: np.random.Generator) -> Floats:
    degrees = setting.degrees * setting.population.dim
    threshold = setting.threshold()
    scaled = threshold * rng.chisquare(degrees, count) / degrees if threshold else 0
    return _errors(setting, np.ones(count), scaled, rng)


def fisher_errors(setting: Setting, count: int, rng: np.random.Generator) -> Floats:
    dim, degrees = setting.population.dim, setting.degrees
    turn = _cosine(degrees - dim + 2, dim - 1, count, rng)
    threshold = setting.threshold((degrees + 2) / (degrees + 2 - dim))
    scaled = (
        threshold * turn * rng.chisquare(degrees - dim + 1, count) / degrees if threshold else 0
    )
    return _errors(setting, turn, scaled, rng)


def pseudo_fisher_errors(setting: Setting, count: int, rng: np.random.Generator) -> Floats:
    dim, rank = setting.population.dim, setting.degrees
    turn = _cosine(rank, dim - rank, count, rng) * _cosine(dim - rank + 2, rank - 1, count, rng)
    return _errors(setting, turn, 0, rng)


def chi_square(degrees: float, count: int, rng: np.random.Generator) -> Floats:
    return rng.chisquare(degrees, count) if degrees > 0 else np.zeros(count)


def _cosine(inside: int, outside: int, count: int, rng: np.random.Generator) -> Floats:
    return np.sqrt(rng.beta(inside / 2, outside / 2, count)) if outside else np.ones(count)


def _errors(
    setting: Setting, turn: Floats, threshold: Floats | float, rng: np.random.Generator
) -> Floats:
    """`threshold` is for weights as long as the estimated mean difference."""
    delta, dim, count = setting.population.delta, setting.population.dim, len(turn)
    n1, n2 = setting.n1, setting.n2
    noise = np.sqrt(1 / n1 + 1 / n2)
    along = delta + noise * rng.standard_normal(count)
    across = noise * np.sqrt(chi_square(dim - 1, count, rng))
    length, side = np.hypot(along, across), rng.standard_normal(count)
    side /= np.sqrt(side**2 + chi_square(dim - 2, count, rng))
    cosine = (turn * along + np.sqrt(1 - turn**2) * side * across) / length
    # The midpoint's error is independent noise, plus a part of the difference's if sizes differ.
    offset = (n2 - n1) / (2 * (n1 + n2)) * (turn * length - delta * cosine)
    offset += rng.standard_normal(count) / np.sqrt(n1 + n2) + threshold / length
    return setting.error(delta * cosine, offset)
