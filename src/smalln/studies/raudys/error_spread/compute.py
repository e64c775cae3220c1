"""The true error of Fisher's rule, for each training set."""

import pandas as pd

from smalln.experiments.grid import grid
from smalln.simulation.errors import simulate_error
from smalln.simulation.tallies import cell_stream


def errors(
    delta: float, dim: int, sizes: list[int], seed: int, block: int, size: int
) -> pd.DataFrame:
    parts = []
    for cell in grid(delta=delta, dim=dim, n_per_class=sizes):
        rng = cell_stream(seed, "spread", cell, block)
        found = simulate_error("fisher", **cell, replicates=max(size, 2), seed=rng)
        parts.append(pd.DataFrame({**cell, "error": found.errors}))
    return pd.concat(parts)
