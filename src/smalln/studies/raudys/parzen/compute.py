"""Errors on fresh test rows, for every lambda and reading from one pass over the distances."""

import numpy as np
import pandas as pd

from smalln.experiments.grid import grid
from smalln.populations.models import spherical
from smalln.studies.raudys.votes import vote_errors
from smalln.studies.trials import Trials

_TEST_ROWS = 250
_VARIANCES = [1, 0.5, 0.25]  # of the kernel, as multiples of lambda; equation 3.35 has 1


def errors(
    deltas: list[float],
    dims: list[int],
    rows_per_feature: list[float],
    lambdas: list[float],
    seed: int,
    block: int,
    size: int,
) -> pd.DataFrame:
    trials = Trials("parzen", seed, block, size)
    kernels = grid(**{"lambda": lambdas}, variance_factor=_VARIANCES)
    smoothing = [kernel["lambda"] * kernel["variance_factor"] for kernel in kernels]
    for cell in grid(delta=deltas, dim=dims, rows_per_feature=rows_per_feature):
        cell["n_per_class"] = max(round(cell["rows_per_feature"] * cell["dim"]), 1)
        model, rng = spherical(cell["delta"], cell["dim"]), trials.rng(cell)
        rates = [
            vote_errors(model, cell["n_per_class"], _TEST_ROWS, rng, smoothing=smoothing)
            for _ in range(size)
        ]
        for kernel, values in zip(kernels, np.transpose(rates), strict=True):
            trials.add(cell | kernel, values, np.nan)
    return trials.table()
