"""Simulated errors of the three rules."""

import pandas as pd

from smalln.experiments.grid import grid
from smalln.populations.models import spherical
from smalln.studies.trials import Trials


def errors(
    deltas: list[float], dim: int, sizes: list[int], seed: int, block: int, size: int
) -> pd.DataFrame:
    trials, rules = (
        Trials("learning_curves", seed, block, size),
        ["euclidean", "fisher", "quadratic"],
    )
    for cell in grid(classifier=rules, delta=deltas, dim=dim, n_per_class=sizes):
        times = 1 if cell["classifier"] == "quadratic" else 0.1  # the others are known exactly
        trials.simulate(cell, cell["classifier"], spherical(cell["delta"], dim), times)
    return trials.table()
