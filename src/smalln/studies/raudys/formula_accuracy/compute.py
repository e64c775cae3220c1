"""Every experiment over the whole grid."""

import pandas as pd

from smalln.experiments.grid import grid
from smalln.studies.raudys.formula_accuracy.experiments import EXPERIMENTS
from smalln.studies.trials import Trials


def trials(
    deltas: list[float],
    dims: list[int],
    rows_per_feature: list[float],
    seed: int,
    block: int,
    size: int,
) -> pd.DataFrame:
    trials = Trials("accuracy", seed, block, size)
    for cell in grid(
        experiment=list(EXPERIMENTS), delta=deltas, dim=dims, rows_per_feature=rows_per_feature
    ):
        run, rows = (
            EXPERIMENTS[cell["experiment"]],
            max(round(cell["rows_per_feature"] * cell["dim"]), 1),
        )
        cell |= {"n1": rows, "n2": run.ratio * rows}
        model = run.population(cell["delta"], cell["dim"])
        trials.simulate(cell, run.classifier, model, run.times, test_size=500, **run.options)
    return trials.table()
