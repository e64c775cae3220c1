"""The regularised discriminant on the first so many features, for several counts at once."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.linalg.lapack import dposv

from smalln.arrays import Floats, Integers
from smalln.classifiers.fisher import ledoit_wolf_ridge
from smalln.classifiers.moments import NO_VARIANCE, Moments

_LEAST_SHARE = 1e-10  # of shrinkage, so that the matrix can be factorised


def nested_scores(
    train: Floats, y: Integers, tested: Floats, counts: Sequence[int]
) -> Iterator[Floats]:
    """The tested rows' log odds for equal priors, as `Fold.regularised` gives them.

    The rows are z-scores. Past as many features as rows, the products of the rows stand for the
    covariance, and are added up as the `counts` rise.
    """
    moments = Moments(train, y)
    residuals = moments.residuals / np.sqrt(moments.degrees)
    lengths = np.cumsum(residuals**2, axis=1)
    dims = np.cumsum(train.any(axis=0)).clip(1)
    narrow = residuals[:, : len(y)]
    covariance = narrow.T @ narrow
    row_products = np.zeros((len(y), len(y))) if counts[-1] > len(y) else covariance
    added = 0
    for count in counts:
        products = covariance[:count, :count]
        if count > len(y):
            row_products += residuals[:, added:count] @ residuals[:, added:count].T
            products = row_products
            added = count
        dim = int(dims[count - 1])
        unit = max(products.trace() / dim, NO_VARIANCE)
        ridge = ledoit_wolf_ridge(lengths[:, count - 1], np.vdot(products, products) / unit**2, dim)
        share = max(1 - 1 / (1 + ridge), _LEAST_SHARE)
        matrix = (1 - share) * products
        matrix.flat[:: len(matrix) + 1] += share * unit
        means = moments.means[:, :count].T
        if count > len(y):  # by Woodbury's identity
            own = residuals[:, :count]
            weights = means - (1 - share) * own.T @ dposv(matrix, own @ means)[1]
            weights /= share * unit
        else:
            weights = dposv(matrix, means)[1]
        yield tested[:, :count] @ weights - (weights * means).sum(axis=0) / 2
