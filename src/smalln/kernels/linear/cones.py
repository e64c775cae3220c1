"""The search over cones, for tables in which many rows share a plane: its input and its answer."""

from operator import mul

import numpy as np
from numpy.typing import NDArray

from smalln.kernels.budget import Budget
from smalln.kernels.linear import exact
from smalln.kernels.linear._cones import ConeSearch
from smalln.kernels.linear.arrangement import Arrangement
from smalln.kernels.linear.exact import Integers

Outline = list[list[tuple[int, int]]]  # for each corner of a cone, the (row, side) of its facets


class Cones:
    """`search` is the kernel for these `weights`, and `rule_inside` reads what it finds."""

    def __init__(self, points: Arrangement, weights: NDArray[np.int32], budget: Budget) -> None:
        # Cuts by rows in random order give even cones, whatever the table was sorted by.
        mixed = np.random.default_rng(0).permutation(len(weights))
        first = exact.independent_columns(points.Z[mixed].T, budget, points.primes)
        order = np.concatenate([mixed[first], np.delete(mixed, first)])
        turns = np.where(weights[order] < 0, -1, 1)[:, None]
        self._points, self._order, self._turns = points, order, turns
        limbs = points.limbs[order]
        budget.spend(200_000 + 50 * limbs.size)
        self.search = ConeSearch(
            points.directions[order] * turns,
            limbs,
            (np.sign(points.Z[order]) * turns).astype(np.int8),
            np.abs(weights[order]),
            points.error,
        )

    def rule_inside(self, outline: Outline) -> Integers:
        """The sum of a cone's corners, as a rule on the arrangement's `Z`."""
        inward = {
            (row, side): (
                self._points.integer_rows[self._order[row]] * int(self._turns[row, 0] * side)
            ).tolist()
            for row, side in set().union(*outline)
        }
        rays = []
        for corner in outline:
            [ray] = exact.null_space([inward[facet] for facet in corner], self._points.rank - 1)
            other = next(row for facet, row in inward.items() if facet not in corner)
            rays.append(
                np.array(ray, dtype=object)
                * (1 if sum(map(mul, other, ray, strict=True)) > 0 else -1)
            )
        # Rays of like length keep the sum away from the facets.
        bits = [max(map(abs, ray)).bit_length() for ray in rays]
        scaled = [ray << max(bits) - own for ray, own in zip(rays, bits, strict=True)]
        return np.asarray(np.sum(scaled, axis=0))
