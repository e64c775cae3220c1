"""Three experiments: model C, spherical data around the peak, and ever weaker features."""

from typing import Any

import pandas as pd

from smalln.experiments.grid import grid
from smalln.populations.gaussian import Gaussians
from smalln.populations.models import model_c, spherical
from smalln.studies.trials import Trials

DELTA, DIM = 3.76, 20


def population(cell: dict[Any, Any]) -> Gaussians:
    """In "weakening", feature j moves the means apart by 2 / j deviations."""
    if cell["model"] == "weakening":
        dim = cell["dim"]
        return Gaussians([0] * dim, [2 / j for j in range(1, dim + 1)])
    return model_c() if cell["model"] == "C" else spherical(DELTA, DIM)


def trials(
    sizes: list[int], peaking_sizes: list[int], features: int, seed: int, block: int, size: int
) -> pd.DataFrame:
    trials, rules = Trials("scissors", seed, block, size), ["euclidean", "pseudo_fisher"]
    dims = range(1, features + 1)
    for cell in [
        *grid(model="C", classifier=rules, dim=DIM, n_per_class=sizes),
        *grid(
            model="spherical", classifier="pseudo_fisher", dim=DIM, n_per_class=range(2, DIM + 1)
        ),
        *grid(model="weakening", classifier="fisher", dim=dims, n_per_class=peaking_sizes),
    ]:
        factorised = cell["classifier"] == "pseudo_fisher" and cell["n_per_class"] <= DIM / 2
        trials.simulate(cell, cell["classifier"], population(cell), 0.2 if factorised else 1)
    return trials.table()
