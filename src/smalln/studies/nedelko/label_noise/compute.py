"""Training and true errors of the best rules, on a boundary whose labels are flipped at random."""

from itertools import product

import numpy as np
import pandas as pd

from smalln.arrays import Flags, Floats
from smalln.kernels.linear.best import best_linear
from smalln.kernels.trees.best import best_tree
from smalln.kernels.trees.estimate import estimated_count
from smalln.simulation.tallies import cell_stream
from smalln.studies.nedelko.families import Cell, both

_TEST_POINTS, _DRAWS = 2000, 300


def _side(boundary: str, X: Floats) -> Flags:
    """Both halve the cube. A linear rule can draw the plane, and a tree of 3 leaves the corner."""
    if boundary == "plane":
        return np.asarray(X.mean(axis=1) > 0.5)
    return np.asarray(X[:, :2].max(axis=1) < 0.5**0.5)


def searches(
    linear: list[Cell], trees: list[Cell], noises: list[float], seed: int, block: int, size: int
) -> pd.DataFrame:
    """A row for each sample. A cell's boundaries and noises share their points."""
    rows = []
    for cell in both(linear, trees):
        n, dim, leaves = cell["N"], cell["d"], cell["L"]
        rng = cell_stream(seed, "signal", cell, block)
        for _ in range(size):
            X, test, luck = rng.random((n, dim)), rng.random((_TEST_POINTS, dim)), rng.random(n)
            count = estimated_count(X, leaves, _DRAWS, rng)[0] if leaves else np.nan
            for boundary, noise in product(("plane", "corner"), noises):
                y = _side(boundary, X) ^ (luck < noise)
                rule = best_tree(X, y, leaves) if leaves else best_linear(X, y)
                astray = (rule.predict(test) != _side(boundary, test)).mean()
                errors = {"F": rule.errors / n, "true_error": noise + (1 - 2 * noise) * astray}
                rows.append({**cell, "boundary": boundary, "noise": noise, **errors, "C": count})
    return pd.DataFrame(rows)
