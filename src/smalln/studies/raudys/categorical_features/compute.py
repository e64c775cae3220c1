"""The multinomial rule, trained on model 3.47 with the middle number of cells."""

from statistics import median_high

import pandas as pd

from smalln.experiments.grid import grid
from smalln.populations.models import unfavourable_cells
from smalln.simulation.tallies import pooled
from smalln.studies.trials import Trials


def trials(
    bayes_errors: list[float], cells: list[int], sizes: list[int], seed: int, block: int, size: int
) -> pd.DataFrame:
    trials = Trials("cells", seed, block, size)
    for cell in grid(bayes_error=bayes_errors, cells=median_high(cells), n_per_class=sizes):
        trials.simulate(cell, "multinomial", unfavourable_cells(cell["bayes_error"], cell["cells"]))
    return trials.table()


def check(trials: pd.DataFrame, errors: pd.DataFrame) -> pd.DataFrame:
    keys = ["bayes_error", "cells", "n_per_class"]
    return pooled(trials).merge(errors[[*keys, "expected_error"]], on=keys)
