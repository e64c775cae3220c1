"""Gauss-Legendre rules, placed where a density has its mass."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logsumexp, softmax, xlogy

from smalln.arrays import Floats

Rule = tuple[Floats, Floats]  # nodes and weights

NEGLIGIBLE = 36  # a log density this far below its peak is lost in rounding
_NODES = 40
_unit_rule = cache(np.polynomial.legendre.leggauss)


def legendre(low: ArrayLike, high: ArrayLike, count: int = _NODES) -> Rule:
    """A rule on each interval, along a new last axis."""
    nodes, weights = _unit_rule(count)
    start = np.asarray(low, dtype=float)[..., None]
    half = (np.asarray(high, dtype=float)[..., None] - start) / 2
    return start + half * (nodes + 1), half * weights


def support(log_density: Callable[..., Floats], *ranges: tuple[float, float]) -> list[Floats]:
    """The ends of the box, within `ranges`, outside which a one-peaked density is negligible."""
    box = [np.array(ends, dtype=float) for ends in ranges]
    for _ in range(60):
        edges = [np.linspace(low, high, 65) for low, high in box]
        values = log_density(*np.ix_(*[(e[1:] + e[:-1]) / 2 for e in edges]))
        kept = np.nonzero(values >= values.max() - NEGLIGIBLE)
        ends = [(max(int(k.min()) - 1, 0), min(int(k.max()) + 2, 64)) for k in kept]
        box = [e[list(pair)] for e, pair in zip(edges, ends, strict=True)]
        if all(high - low > 40 for low, high in ends):
            break
    return box


def distribution(
    log_density: Callable[[Floats], Floats], low: float, high: float, count: int = _NODES
) -> Rule:
    """Nodes and probabilities for a density that need not be normalised."""
    [(low, high)] = support(log_density, (low, high))
    nodes, weights = legendre(low, high, count)
    return nodes, softmax(log_density(nodes) + np.log(weights))


def lengths(angles: Floats, distance: float, dim: float) -> tuple[Floats, Floats]:
    """For a standard normal vector centred `distance` along an axis, and each angle to that axis:
    nodes for its length, and the logarithm of its density times their weights.
    """
    along = distance * np.cos(angles)
    mode = (along + np.sqrt(along**2 + 4 * (dim - 1))) / 2
    reach = np.minimum(8.5, 6 * mode + 45 / np.maximum(-along, 1e-9))
    nodes, weights = legendre(np.maximum(mode - reach, 0), mode + reach)
    across = (distance * np.sin(angles)) ** 2
    exponent = (nodes - along[..., None]) ** 2 + across[..., None]
    return nodes, xlogy(dim - 1, nodes) - exponent / 2 + np.log(weights)


def log_angle_density(angles: Floats, distance: float, dim: float) -> Floats:
    """Of that vector's angle to the axis, up to a constant; for two dimensions or more."""
    radial = logsumexp(lengths(angles, distance, dim)[1], axis=-1)
    return np.asarray(xlogy(dim - 2, np.sin(angles)) + radial)
