"""The null model's samples: points uniform in the unit cube, and fair random labels."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from smalln.streams import stream

Cell = Mapping[str, int]
Points = Mapping[str, NDArray[np.float64]]


def shape_name(cell: Cell) -> str:
    return f"d={cell['d']};N={cell['N']}"


def uniform_points(study: str, cells: Sequence[Cell], seed: int, block: int, size: int) -> Points:
    """`size` sets of points for each d and N among the cells."""
    shapes = {shape_name(cell): (size, cell["N"], cell["d"]) for cell in cells}
    return {
        name: stream(seed, study, name, "points", block).random(shapes[name])
        for name in sorted(shapes)
    }


def random_labels(
    study: str, cell: Cell, seed: int, block: int, size: int, each: int
) -> NDArray[np.bool_]:
    """`each` labelings for each of `size` sets of points."""
    rng = stream(seed, study, shape_name(cell), "labels", block)
    return rng.random((size, each, cell["N"])) < 0.5


def mean_with_errors(
    name: str, values: pd.Series[float], within: float = 0, step: float = 0
) -> dict[str, float]:
    """The mean over sets of points, its standard error, and the deviation of a single sample.

    Where each value is itself a mean over labelings, `within` is the variance about it. Values that
    can vary but all came out equal get the error that one value `step` away would give them.
    """
    level = values.min() == values.max()
    deviation = step / len(values) ** 0.5 if level else float(values.std())
    return {
        name: float(values.iloc[0] if level else values.mean()),
        f"{name}_std_error": deviation / len(values) ** 0.5,
        f"{name}_sd": (deviation**2 + within) ** 0.5,
    }
