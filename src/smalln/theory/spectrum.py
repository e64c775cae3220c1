"""Two Gaussian classes with one covariance matrix, seen along its eigenvectors."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from smalln.arrays import Floats
from smalln.theory import domains


@dataclass(frozen=True, eq=False)
class Spectrum:
    """Along the last axis: eigenvalues, how often each occurs, and the squared mean difference."""

    values: Floats
    counts: Floats
    squares: Floats

    @classmethod
    def of(cls, difference: ArrayLike, covariance: ArrayLike) -> Spectrum:
        vector = domains.finite("difference", difference)
        if vector.ndim != 1 or not vector.any():
            raise ValueError("difference must be a vector, and not all zeros.")
        values, axes = decomposed(covariance, len(vector))
        return cls(values, np.ones(len(values)), (vector if axes is None else vector @ axes) ** 2)

    @classmethod
    def spherical(cls, delta: Floats, dim: Floats) -> Spectrum:
        return cls(np.ones(1), dim[..., None], delta[..., None] ** 2)

    @property
    def mean_variance(self) -> Floats:
        return np.asarray((self.counts * self.values).sum(axis=-1) / self.counts.sum(axis=-1))

    @property
    def delta(self) -> float:
        return float(np.sqrt((self.squares / self.values).sum()))

    @property
    def effective_delta(self) -> float:
        return float(self.squares.sum() / (np.sqrt(self.squares @ self.values) or 1))

    @property
    def effective_dim(self) -> float:
        if not self.squares.any():
            raise ValueError("The effective dimension is undefined when the class means are equal.")
        along = self.squares @ self.values / self.squares.sum()
        return float(self.counts @ (self.values / along) ** 2)


def decomposed(covariance: ArrayLike, dim: int) -> tuple[Floats, Floats | None]:
    """Eigenvalues and eigenvectors of a matrix, a diagonal or a number; None for the plain axes."""
    matrix = domains.finite("covariance", covariance)
    if matrix.shape not in [(), (dim,), (dim, dim)]:
        raise ValueError(
            f"covariance must be a number, {dim} variances or a {dim} by {dim} matrix, "
            f"got shape {matrix.shape}."
        )
    if matrix.ndim == 2 and np.count_nonzero(matrix) == np.count_nonzero(np.diag(matrix)):
        matrix = np.diag(matrix)
    if matrix.ndim < 2:
        return domains.positive("Each variance", matrix) * np.ones(dim), None
    if np.abs(matrix - matrix.T).max() > 1e-10 * np.abs(matrix).max():
        raise ValueError("covariance must be symmetric.")
    values, axes = np.linalg.eigh(matrix)
    if values[0] <= 1e-13 * values[-1]:
        raise ValueError(
            f"covariance must be positive definite, but its eigenvalues run from {values[0]:.3g} "
            f"to {values[-1]:.3g}."
        )
    return values, axes
