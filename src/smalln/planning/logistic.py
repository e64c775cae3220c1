"""Logistic regression on many samples at once, by Newton's method."""

import numpy as np
from numpy.typing import ArrayLike

from smalln.arrays import Flags, Floats
from smalln.kernels.logistic._newton import fill_fits


def fitted(
    X: ArrayLike, y: Floats, start: Floats, weights: Floats | float = 1, ridge: bool = False
) -> tuple[Floats, Flags]:
    """Each sample's coefficients, and whether they kept growing, as in separated classes.

    `X` is (samples, coefficients, rows), and its first column holds ones. With `ridge`, the others
    get the penalty that Schall's (1991) iteration finds, which is an empirical Bayes estimate.
    """
    samples = np.ascontiguousarray(X, dtype=np.float32)
    count, width, rows = samples.shape
    terms = np.empty((count, width))
    is_moving = np.empty(count, dtype=bool)
    outcomes = np.ascontiguousarray(y, dtype=float)
    row_weights = np.full(rows, weights, dtype=float)
    fill_fits(samples, outcomes, row_weights, start, ridge, terms, is_moving.view(np.uint8))
    return terms, is_moving & (not ridge)
