"""The least size at which a simulated criterion is met, with its Monte Carlo error."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import ceil

import numpy as np

from smalln.arrays import Floats
from smalln.planning.answer import Size
from smalln.streams import stream

Outcomes = dict[str, Floats]  # of each replicate
Surplus = Callable[[Outcomes], tuple[float, float]]  # over the aim, and its standard error

GRID = [step * 10**power for power in range(7) for step in (10, 15, 20, 30, 50, 70)]
_PILOT = 25  # a size of the grid gets this many times fewer replicates
_FARTHEST = np.log(1.5)  # that one correction moves the size


@dataclass(frozen=True, eq=False)
class Simulation:
    """`run` simulates so many samples of a size, and `afforded` says how many a criterion gets.

    Sizes run from `least` to `most`. The streams are named by `seed` and `name`.
    """

    run: Callable[[int, int, np.random.Generator], Outcomes]
    afforded: Callable[[int], int]
    least: int
    most: int
    seed: int
    name: str
    fewest: int = 20
    _done: dict[tuple[int, int], Outcomes] = field(default_factory=dict)

    def outcomes(self, rows: int, share: float = 1 / _PILOT) -> Outcomes:
        key = (rows, max(round(share * self.afforded(rows)), self.fewest))
        if key not in self._done:
            self._done[key] = self.run(*key, stream(self.seed, "plan", self.name, *key))
        return self._done[key]

    @property
    def grid(self) -> list[int]:
        return [
            self.least,
            *(size for size in GRID if 1.2 * self.least < size < self.most),
            self.most,
        ]

    def around(self, *sizes: int) -> list[int]:
        """Those of the grid that show the curve about these."""
        return [size for size in self.grid if min(sizes) / 4 <= size <= 2 * max(sizes)]

    def least_size(self, aim: str, surplus: Surplus, start: int) -> Size:
        """The grid brackets it, and two larger runs each correct it along the curve's slope."""
        grid = self.grid
        place = min(int(np.searchsorted(grid, start)), len(grid) - 1)

        def value(place: int) -> float:
            return surplus(self.outcomes(grid[place]))[0]

        while place and value(place - 1) >= 0 <= value(place):
            place -= 1
        while value(place) < 0:
            place = place + 1
            if place == len(grid):
                return Size(aim, None, 0, True, f"the limit of {self.most:,} rows is not enough")
        if not place:
            return Size(aim, grid[0], 0, True, "the smallest size that is simulated")
        ends = [max(place - 2, 0), min(place + 1, len(grid) - 1)]
        near = float(
            np.diff([value(place - 1), value(place)])[0] / np.log(grid[place] / grid[place - 1])
        )
        wide = (value(ends[1]) - value(ends[0])) / np.log(grid[ends[1]] / grid[ends[0]])
        rate = max(wide, near / 2)
        guess = np.log(grid[place]) - value(place) / near
        for share in (0.25, 0.75):
            rows = int(np.clip(round(np.exp(guess)), self.least, self.most))
            found, std_error = surplus(self.outcomes(rows, share))
            own = np.log(rows) - np.clip(found / rate, -_FARTHEST, _FARTHEST)
            guess = own if share < 0.5 else share * own + (1 - share) * guess
        size = float(np.clip(np.exp(guess), self.least, self.most))
        return Size(aim, ceil(size), float(size * std_error * np.sqrt(0.75) / rate), True)


def mean_below(name: str, limit: float, sign: int = 1) -> Surplus:
    """With a `sign` of -1, the mean must be above the limit."""

    def surplus(outcomes: Outcomes) -> tuple[float, float]:
        values = outcomes[name]
        return sign * float(limit - values.mean()), float(values.std(ddof=1) / len(values) ** 0.5)

    return surplus


def spread(name: str, values: Floats, middle: float) -> dict[str, float]:
    """With the range that holds the middle 80% of the samples."""
    low, high = np.quantile(values, [0.1, 0.9]).tolist()
    return {name: float(middle), f"{name}_low": low, f"{name}_high": high}
