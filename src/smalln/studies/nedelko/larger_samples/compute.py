"""The fewest errors on random labels, and the trees' counts of labelings."""

import numpy as np
import pandas as pd

from smalln.kernels.linear import best as lines
from smalln.kernels.linear import search
from smalln.kernels.trees import best, count
from smalln.kernels.trees.estimate import estimated_count
from smalln.simulation.tallies import cell_stream
from smalln.studies.nedelko.families import Cell, both

_STEPS, _MOST_LABELINGS = 1e7, 16  # a cheap cell gets several labelings of each set of points
_DRAWS = 300
_COUNTING_STEPS = 2e8


def searches(
    linear: list[Cell], trees: list[Cell], seed: int, block: int, size: int
) -> pd.DataFrame:
    """A row for each set of points. `C` is the exact count, where that is cheap."""
    rows = []
    for cell in both(linear, trees):
        n, dim, leaves = cell["N"], cell["d"], cell["L"]
        rng = cell_stream(seed, "large", cell, block)
        steps = best.usual_steps(n, dim, leaves) if leaves else search.usual_steps(n, dim)
        each = int(np.clip(_STEPS / steps, 1, _MOST_LABELINGS))
        for _ in range(size):
            X, labels = rng.random((n, dim)), rng.random((each, n)) < 0.5
            sampled = exact = np.nan
            if leaves:
                errors = best.fewest_tree_errors(X, labels, leaves)
                sampled = estimated_count(X, leaves, _DRAWS, rng)[0]
                if count.usual_steps(n, dim, leaves) <= _COUNTING_STEPS:
                    exact = float(count.count_trees(X, leaves))
            else:
                errors = lines.fewest_linear_errors(X, labels)
            rows.append(
                {**cell, "training_error": errors.mean() / n, "C_sampled": sampled, "C": exact}
            )
    return pd.DataFrame(rows)
