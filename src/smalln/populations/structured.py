"""Gaussian classes that are given by their distance and the pattern of their covariance."""

from typing import Any

import numpy as np
from scipy.linalg import helmert, toeplitz

from smalln.arrays import Floats
from smalln.checks import number, whole_number
from smalln.populations.gaussian import Gaussians
from smalln.populations.many_gaussians import ManyGaussians
from smalln.populations.normal import Normal
from smalln.populations.source import Source
from smalln.theory.spectrum import decomposed

_MOST_CORRELATED = 5000


def gaussian(
    delta: float,
    dim: int | None = None,
    *,
    priors: Floats,
    informative: int | None = None,
    ar1: float = 0,
    rho: float = 0,
    block: int | None = None,
    covariance: Any = None,
    variance_ratio: float = 1,
) -> Source:
    """Every two classes are `delta` apart in Mahalanobis distance.

    Only the means of the first `informative` features differ: for two classes, by equal amounts.
    Features i and j are correlated by `ar1` ** |i - j|, or else by `rho`, within each `block`.
    """
    if dim is None and not np.ndim(covariance):
        raise ValueError("`dim`, the number of features, is needed.")
    dim, count = whole_number("dim", len(covariance) if dim is None else dim), len(priors)
    live = dim if informative is None else whole_number("informative", informative)
    if not count - 1 <= live <= dim:
        raise ValueError(
            f"{count} classes differ in {count - 1} to `dim` features, but `informative` is {live} "
            f"and `dim` {dim}."
        )
    matrix = _covariance(dim, ar1, rho, block, covariance)
    shape = Normal(np.zeros(dim), *decomposed(matrix, dim))
    directions = np.zeros((count - 1, dim))
    directions[:, :live] = np.cos(np.outer(range(count - 1), np.arange(live) + 0.5) * np.pi / live)
    white = shape.along_axes(directions) / np.sqrt(shape.values)
    directions = np.linalg.solve(np.linalg.cholesky(white @ white.T), directions)
    means = helmert(count).T @ directions * number("delta", delta) / np.sqrt(2)
    ratio = number("variance_ratio", variance_ratio, strict=True)
    if count == 2:
        second = None if ratio == 1 else np.multiply(matrix, ratio)
        return Gaussians(means[0], means[1], matrix, second, prior=priors[0])
    if ratio != 1:
        raise ValueError("`variance_ratio` is for two classes.")
    return ManyGaussians(means, matrix, priors)


def _covariance(dim: int, ar1: float, rho: float, block: int | None, given: Any) -> Any:
    if sum([bool(ar1), bool(rho), given is not None]) > 1:
        raise ValueError("Give only one of `ar1`, `rho` and `covariance`.")
    if not ar1 and not rho:
        return 1 if given is None else given
    if not -1 < number("The correlation", ar1 or rho, -1) < 1:
        raise ValueError(f"A correlation must lie between -1 and 1, got {ar1 or rho}.")
    if dim > _MOST_CORRELATED:
        raise ValueError(f"`dim` is {dim:,}, but at most {_MOST_CORRELATED:,} can be correlated.")
    lags = np.arange(dim)
    blocks = lags // (dim if block is None else whole_number("block", block))
    within = toeplitz(float(ar1) ** lags if ar1 else np.where(lags, rho, 1))
    return within * (blocks[:, None] == blocks)
