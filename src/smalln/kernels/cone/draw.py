"""A draw from a normal prior, given that the hyperplane clears every row by a margin.

Raudys' random search draws from the prior until one fits, which can take 2^N tries. This walks
within the hyperplanes that fit instead, and has the same distribution in the limit.
"""

from dataclasses import dataclass

import numpy as np

from smalln.arrays import Floats
from smalln.kernels.cone import _walk

_WORK = 20_000_000  # between checks for Ctrl-C


@dataclass(frozen=True, eq=False)
class Cone:
    """Points (intercept, weights) with `rows @ point > margin * |weights|`, and their density.

    The density is normal, times the last coordinate to `power`. That coordinate can so stand for
    the length of `power` + 1 further weights on which no row depends.
    """

    rows: Floats
    margin: float
    mean: Floats
    precision: Floats
    power: float

    def draw(self, start: Floats, sweeps: int, rng: np.random.Generator) -> Floats:
        """`start` lies strictly inside."""
        point, shape = self._centre(start)
        # The walk follows the cone's own shape, however thin it is, and the ray through its centre.
        # Of the Hessian's roots, the symmetric one does not depend on how rounding turns the axes.
        _, sizes, axes = np.linalg.svd(shape, full_matrices=False)
        directions = np.vstack([axes.T / sizes @ axes, point])
        slopes = np.ascontiguousarray(directions @ self.rows.T)
        slack, batch = self.rows @ point, max(_WORK // slopes.size, 1)
        for done in range(0, sweeps, batch):
            _walk.sweep(
                point,
                slack,
                directions,
                slopes,
                self.mean,
                self.precision,
                self.power,
                self.margin,
                min(batch, sweeps - done),
                int(rng.integers(2**63)),
            )
        return point

    def _room(self, point: Floats) -> Floats:
        return np.asarray(self.rows @ point - self.margin * np.linalg.norm(point[1:]))

    def _cost(self, point: Floats) -> float:
        room, last = self._room(point), point[-1] if self.power else 1.0
        if room.min() <= 0 or last <= 0:
            return np.inf
        prior = self.precision @ (point - self.mean) ** 2 / 2 - self.power * np.log(last)
        return float(prior - np.log(room).sum())

    def _centre(self, point: Floats) -> tuple[Floats, Floats]:
        """The analytic centre by Newton's method, and a square root of the Hessian there."""
        point = point * np.sqrt(len(self.rows) / (self.precision @ point**2))
        for _ in range(100):
            room, length = self._room(point), np.linalg.norm(point[1:])
            unit = np.append(0, point[1:] / length)
            walls = (self.rows - self.margin * unit) / room[:, None]
            gradient = self.precision * (point - self.mean) - walls.sum(axis=0)
            diagonal = self.precision.copy()
            if self.power:
                gradient[-1] -= self.power / point[-1]
                diagonal[-1] += self.power / point[-1] ** 2
            parts = [walls, np.diag(np.sqrt(diagonal))]
            if self.margin:
                sideways = np.diag(np.arange(len(point)) > 0) - np.outer(unit, unit)
                parts.append(sideways * np.sqrt(self.margin * (1 / room).sum() / length))
            shape = np.asarray(np.linalg.qr(np.vstack(parts), mode="r"))
            scaled = np.linalg.solve(shape.T, gradient)
            if scaled @ scaled < 0.1:
                break
            step, cost = np.linalg.solve(shape, scaled), self._cost(point)
            while self._cost(point - step) > cost:
                step /= 2
            point = point - step
        return point, shape
