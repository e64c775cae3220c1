"""A set of points in the coordinates that the linear search works in."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from smalln.arrays import Floats
from smalln.kernels.budget import Budget
from smalln.kernels.linear import exact
from smalln.kernels.linear.exact import Integers

_ROUNDS = 5  # of spreading; more would squeeze the rest together when most points share a plane
_LARGEST_ERROR = 2.0**-40


class Arrangement:
    """Distinct points, lifted to (1, x), cut to independent columns and spread over the sphere.

    A change of coordinates changes no labeling, but boxes close far sooner when the rows point
    evenly in all directions. The change is an exact invertible matrix; only its result is rounded.

    Attributes
    ----------
    Z : the lifted rows, in the independent `columns`.
    directions : the rows in the new coordinates, of 1-norm 1 and within `error` in that norm.
    """

    def __init__(self, points: Floats, budget: Budget) -> None:
        lifted = exact.lift(points)
        self._width = lifted.shape[1]
        self.columns = exact.independent_columns(lifted, budget)
        self.Z = np.ascontiguousarray(lifted[:, self.columns])
        self.rank = len(self.columns)
        with np.errstate(all="ignore"):
            spread = _spread_in_floats(self.Z)
        rows, errors, self._changes = spread or _spread_in_integers(self.Z, budget)
        norms = np.abs(rows).sum(axis=1)
        self.directions: Floats = rows / norms[:, None]
        self.error = float((errors / norms).max()) + 2.0**-52

    @cached_property
    def integer_rows(self) -> Integers:
        return exact.integers(self.Z)

    @cached_property
    def primes(self) -> int:
        return exact.primes_needed(self.Z)

    @cached_property
    def limbs(self) -> NDArray[np.uint64]:
        return exact.limbs(self.Z)

    @cached_property
    def has_ties(self) -> bool:
        """Whether more rows share a value of one feature than it takes to fix a plane."""
        ordered = np.sort(self.Z[:, 1:], axis=0)
        return bool((ordered[self.rank :] == ordered[: len(ordered) - self.rank]).any())

    def exact_rule(self, direction: Floats) -> Integers:
        """The rule on `Z` that is `direction` in the new coordinates."""
        rule = exact.integers(direction)
        for change in reversed(self._changes):
            rule = exact.integers(change) @ rule
        return rule

    def widen(self, rule: Integers) -> Integers:
        """A rule on `Z` as a rule on all the lifted columns."""
        wide = np.zeros(self._width, dtype=object)
        wide[self.columns] = rule
        return wide


def _unit_rows(rows: Floats) -> Floats:
    return np.asarray(rows / np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None])


def _spread_in_floats(Z: Floats) -> tuple[Floats, Floats, list[Floats]] | None:
    """Centre, scale and apply Tyler's iteration; None if doubles are too coarse for that."""
    n, rank = Z.shape
    ordered = np.sort(Z, axis=0)
    centre = ordered[n // 2].copy()
    quartiles = ordered[-1 - n // 4] - ordered[n // 4]
    width = np.where(quartiles > 0, quartiles, ordered[-1] - ordered[0])
    centre[0], width[0] = 0, 0.5
    scale = np.ldexp(1.0, -np.frexp(width)[1])
    sizes = np.abs(Z[Z != 0])
    if sizes.min() < 1e-70 or sizes.max() > 1e70:
        return None
    shift = np.diag(scale)
    shift[0] -= centre * scale
    centred = (Z - centre) * scale

    change, rows = np.eye(rank), centred
    for _ in range(_ROUNDS):
        unit = _unit_rows(rows)
        scatter = unit.T @ unit * (rank / n)
        if np.abs(scatter - np.eye(rank)).max() < 0.05:
            break
        try:
            change = np.triu(change @ np.linalg.inv(np.linalg.cholesky(scatter)).T)
        except np.linalg.LinAlgError:
            return None
        rows = centred @ change
    errors = (rank + 2) * 2.0**-52 * (np.abs(centred) @ np.abs(change).sum(axis=1))
    precise = (errors < _LARGEST_ERROR * rank * np.abs(rows).sum(axis=1)).all()
    return (rows, errors, [shift, change]) if precise and change.diagonal().all() else None


def _spread_in_integers(Z: Floats, budget: Budget) -> tuple[Floats, Floats, list[Floats]]:
    """The same for nearly dependent columns or extreme sizes: each round gains up to 40 bits."""
    changes = [np.diag(np.ldexp(1.0, np.clip(-np.frexp(np.abs(Z).max(axis=0))[1], -1000, 1000)))]
    whole = exact.integers(Z) * exact.integers(changes[0].diagonal())
    for _ in range(100):
        rows = exact.rounded(whole)
        _, sizes, axes = np.linalg.svd(_unit_rows(rows), full_matrices=False)
        if sizes[-1] > sizes[0] / 8:
            break
        budget.spend(200 * Z.size * Z.shape[1])
        changes.append(axes.T / np.maximum(sizes / sizes[0], 2.0**-40))
        whole = whole @ exact.integers(changes[-1])
    rows = exact.rounded(whole)
    return rows, 2.0**-52 * np.abs(rows).sum(axis=1), changes
