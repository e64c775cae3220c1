"""What more rows gain. The model works on the probit scale, where errors are distances."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr, ndtri

from smalln.arrays import Floats
from smalln.forecast.calibration import Calibration
from smalln.forecast.measurement import Measurement


def probit(losses: ArrayLike, rows: ArrayLike) -> Floats:
    """Half a row is added on each side, so that a loss of 0 stays finite."""
    row_counts = np.asarray(rows)
    return np.asarray(ndtri((np.asarray(losses) * row_counts + 0.5) / (row_counts + 1)))


def from_probit(probits: ArrayLike, rows: ArrayLike) -> Floats:
    losses = (ndtr(probits) * np.add(rows, 1) - 0.5) / np.asarray(rows)
    return np.asarray(np.where(losses > 1e-12, np.minimum(losses, 1), 0))


def possible_gain(found: Measurement, numbers: Calibration, sizes: ArrayLike) -> Floats:
    """That of a classifier with a signal to learn: the more it overfits, the more it will gain."""
    gap = np.clip((found.today - found.training) / (found.today + 1 / found.rows), 0, 1)
    wide = found.dim / (found.dim + found.rows)
    whole_gain = gap * (numbers.gap + numbers.gap_if_wide * wide)
    return np.asarray(whole_gain * (1 - np.sqrt(found.rows / np.asarray(sizes))))


def gain(found: Measurement, numbers: Calibration, sizes: ArrayLike) -> Floats:
    """The fall of the loss's probit, from today to these numbers of rows."""
    distance = np.maximum(probit(found.chance, found.rows) - probit(found.today, found.rows), 0)
    # By Raudys' equation 3.8 a distance from chance grows at most as the root of the size. The one
    # that was measured may be too small by its standard error near chance.
    std_error = np.sqrt(np.pi / 2 / found.units)
    most = (distance + std_error) * (np.sqrt(np.asarray(sizes) / found.rows) - 1)
    return np.asarray(np.minimum(possible_gain(found, numbers, sizes), most))
