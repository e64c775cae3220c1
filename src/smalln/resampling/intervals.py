"""Intervals for rates, and for other values between 0 and 1."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri

from smalln.arrays import Floats

LEVEL = 0.95  # unless the user gives another


def z_of(level: float) -> float:
    """The standard errors on each side of a normal interval."""
    return float(ndtri((1 + level) / 2))


def wilson(rates: ArrayLike, units: ArrayLike, level: float) -> tuple[Floats, Floats]:
    """For rates that were measured on so many independent rows (Wilson 1927)."""
    rate, spread = np.asarray(rates, dtype=float), z_of(level) ** 2 / np.asarray(units, dtype=float)
    reach = np.sqrt(spread * rate * (1 - rate) + spread**2 / 4)
    low, high = ((rate + spread / 2 + side * reach) / (1 + spread) for side in (-1, 1))
    return np.clip(low, 0, rate), np.clip(high, rate, 1)


def effective_rows(value: float, variance: float, one_unit: float) -> float:
    """As many independent rows as would give a rate of this value this variance.

    One more unit's worth is added to both, so that a variance of 0 does not pass for certainty. For
    a plain count of rows, the result is their number.
    """
    return (value * (1 - value) + one_unit) / (variance + one_unit**2)
