"""A table's effective dimensionality: n* of Raudys' equation 3.7."""

import numpy as np

from smalln.arrays import Floats, Integers
from smalln.classifiers.preparation import Standardiser

_LEAST_SHARE = 0.25  # of the mean difference's measured variance; less is mostly noise


def effective_dimension(X: Floats, y: Integers) -> float | None:
    """Of two classes, on the z-scores that the Euclidean classifier gets.

    With m the difference of the means and C the covariance, n* is (m'm)² tr(C²) / (m'Cm)². Each of
    those three is estimated without bias for Gaussian rows (the trace as by Bai and Saranadasa
    1996). None if the rows are too few to tell m from noise.
    """
    Z = Standardiser().fit(X).transform(X)
    means = np.array([Z[y == label].mean(axis=0) for label in (0, 1)])
    residuals = Z - means[y]
    degrees = len(y) - 2
    noise = (1 / np.bincount(y)).sum()
    products = residuals @ residuals.T if len(y) < Z.shape[1] else residuals.T @ residuals
    trace = np.trace(products) / degrees
    squares = (products**2).sum() / degrees**2
    trace_of_square = (squares - trace**2 / degrees) * degrees**2 / ((degrees + 2) * (degrees - 1))
    difference = means[1] - means[0]
    length = difference @ difference - noise * trace
    measured = ((residuals @ difference) ** 2).sum() / degrees
    spread = measured - noise * trace_of_square
    if length <= 0 or spread <= _LEAST_SHARE * measured:
        return None
    return float(max(length**2 * trace_of_square / spread**2, 1))
