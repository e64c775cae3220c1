"""Three rules on r spherical features: alone, and among others that hardly vary."""

from typing import Any

import pandas as pd

from smalln.experiments.grid import grid
from smalln.populations.models import intrinsic
from smalln.studies.trials import Trials

_NOISE = 1e-8
# The other features can separate any rows by a hair. A small margin leaves such sets out, as the
# weights of equation 3.33 all but do.
_OPTIONS: dict[str, dict[str, Any]] = {
    "euclidean": {"times": 20},
    "zero_error": {"margin": 1e-3},
    "parzen": {"smoothing": 0.64, "test_size": 500},
}


def trials(
    delta: float,
    dim: int,
    intrinsic_dims: list[int],
    n_per_class: int,
    seed: int,
    block: int,
    size: int,
) -> pd.DataFrame:
    trials = Trials("intrinsic", seed, block, size)
    for cell in grid(
        classifier=list(_OPTIONS),
        delta=delta,
        n_per_class=n_per_class,
        intrinsic_dim=intrinsic_dims,
        data=["alone", "embedded"],
    ):
        name, rank = cell["classifier"], cell["intrinsic_dim"]
        cell["dim"] = rank if cell["data"] == "alone" else dim
        trials.simulate(
            cell, name, intrinsic(delta, cell["dim"], rank, noise=_NOISE), **_OPTIONS[name]
        )
    return trials.table()
