"""Seven rules on spherical data, as the features and the rows grow together."""

from math import ceil

import pandas as pd
from sklearn.naive_bayes import GaussianNB

from smalln.populations.models import spherical
from smalln.studies.trials import Trials

_BLOCK = 5


def errors(
    delta: float, dims: list[int], rows_per_feature: float, seed: int, block: int, size: int
) -> pd.DataFrame:
    trials = Trials("common_parameters", seed, block, size)
    for dim in dims:
        full, rest = dim * (dim + 1) // 2, dim % _BLOCK
        blocks = dim // _BLOCK * _BLOCK * (_BLOCK + 1) // 2 + rest * (rest + 1) // 2
        # (name, common parameters, differing ones of a class, replicates as a multiple, options)
        for name, common, differing, times, options in [
            ("euclidean", 0, dim, 50, {}),
            ("diagonal", dim, dim, 50, {}),
            ("tree_covariance", 2 * dim - 1, dim, 1, {}),
            ("block_diagonal", blocks, dim, 1, {"block_size": _BLOCK}),
            ("naive_bayes", 0, 2 * dim, 1, {"test_size": 1000}),
            ("fisher", full, dim, 50, {}),
            ("quadratic", 0, dim + full, 50, {}),
        ]:
            rows = max(ceil(rows_per_feature * dim), 2)
            cell = {"classifier": name, "delta": delta, "dim": dim, "n_per_class": rows}
            cell |= {"common": common, "differing": differing, **options}
            rule = GaussianNB() if name == "naive_bayes" else name
            trials.simulate(cell, rule, spherical(delta, dim), times, **options)
    return trials.table().drop(columns="test_size")
