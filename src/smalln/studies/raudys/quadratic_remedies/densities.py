"""Two estimates of a normal density that do not plug in the sample's mean and covariance."""

import numpy as np
from scipy.special import gammaln

from smalln.arrays import Floats


def unbiased_log_density(rows: Floats, new: Floats) -> Floats:
    """Ghurye and Olkin (1969). Its mean over samples is the true density; far away it is zero."""
    (n, dim), (squares, log_size) = rows.shape, _squares(rows, new)
    constant = gammaln((n - 1) / 2) - gammaln((n - dim - 1) / 2) - log_size / 2
    constant += dim / 2 * np.log(n / (n - 1) / np.pi)
    left = 1 - n / (n - 1) * squares
    return np.asarray(
        np.where(left > 0, constant + (n - dim - 3) / 2 * np.log(np.abs(left)), -np.inf)
    )


def predictive_log_density(rows: Floats, new: Floats) -> Floats:
    """Geisser (1964): the density averaged over the posterior from flat priors, a Student's t."""
    (n, dim), (squares, log_size) = rows.shape, _squares(rows, new)
    constant = gammaln(n / 2) - gammaln((n - dim) / 2) - log_size / 2
    constant += dim / 2 * np.log(n / (n + 1) / np.pi)
    return np.asarray(constant - n / 2 * np.log1p(n / (n + 1) * squares))


def _squares(rows: Floats, new: Floats) -> tuple[Floats, float]:
    """Squared distances from the mean in the scatter matrix's metric, and its log determinant."""
    mean = rows.mean(axis=0)
    scatter = (rows - mean).T @ (rows - mean)
    squares = np.vecdot(new - mean, np.linalg.solve(scatter, (new - mean).T).T)
    return squares, float(np.linalg.slogdet(scatter)[1])
