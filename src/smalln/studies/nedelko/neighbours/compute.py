"""The training error of k nearest neighbours on random labels."""

import numpy as np
import pandas as pd

from smalln.kernels.distances.errors import knn_errors
from smalln.studies.nedelko.samples import (
    mean_with_errors,
    random_labels,
    shape_name,
    uniform_points,
)
from smalln.theory.neighbours import knn_bias
from smalln.theory.worst_case import worst_case_bias


def errors(d: int, N: int, k: list[int], seed: int, block: int, size: int) -> pd.DataFrame:
    """One row for each sample and k."""
    cell, ks = {"d": d, "N": N}, sorted(k)
    points = uniform_points("neighbours", [cell], seed, block, size)[shape_name(cell)]
    labels = random_labels("neighbours", cell, seed, block, size, 1)[:, 0]
    rates = [knn_errors(X, y, ks, X_test=X, y_test=y) for X, y in zip(points, labels, strict=True)]
    return pd.DataFrame({**cell, "k": np.tile(ks, size), "training_error": np.ravel(rates)})


def bias(errors: pd.DataFrame) -> pd.DataFrame:
    table = pd.DataFrame(
        {
            "d": d,
            "N": n,
            "k": k,
            "samples": len(rows),
            **mean_with_errors("S", 0.5 - rows["training_error"]),
        }
        for (d, n, k), rows in errors.groupby(["d", "N", "k"])
    )
    return table.assign(S_formula=knn_bias(table["k"]), S_curve=worst_case_bias(table["k"]))
