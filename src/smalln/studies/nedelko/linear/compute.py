"""Training errors of the best linear rule and of Fisher's, on random labels."""

import numpy as np
import pandas as pd

from smalln.kernels.linear.best import fewest_linear_errors
from smalln.studies.nedelko.linear.fisher import fisher_errors
from smalln.studies.nedelko.samples import Cell, Points, random_labels, shape_name, uniform_points

# The variance of one labeling's error falls as 1/N, so small samples get more labelings.
_ROWS_SEARCHED = 200
_FISHER_FACTOR = 8  # Fisher's rule is cheap, and its error varies more


def points(cells: list[Cell], seed: int, block: int, size: int) -> Points:
    return uniform_points("linear", cells, seed, block, size)


def errors(cells: list[Cell], points: Points, seed: int, block: int, size: int) -> pd.DataFrame:
    """For each set of points and rule: the training error's mean and variance over labelings."""
    rows = []
    for cell in cells:
        searched = -(-_ROWS_SEARCHED // cell["N"])
        labels = random_labels("linear", cell, seed, block, size, _FISHER_FACTOR * searched)
        for X, labelings in zip(points[shape_name(cell)], labels, strict=True):
            distinct, places = np.unique(labelings[:searched], axis=0, return_inverse=True)
            found = {"S": fewest_linear_errors(X, distinct)[places], **fisher_errors(X, labelings)}
            for quantity, counts in found.items():
                rates = counts / len(X)
                rows.append((cell["d"], cell["N"], quantity, len(rates), rates.mean(), rates.var()))
    columns = ["d", "N", "quantity", "labelings", "training_error", "variance"]
    return pd.DataFrame(rows, columns=columns)
