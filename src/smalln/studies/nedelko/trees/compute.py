"""The labelings that trees realise on uniform points, and their errors on random labels."""

import pandas as pd

from smalln.kernels.trees.best import fewest_tree_errors
from smalln.kernels.trees.count import MOST_ROWS_FOR_ERRORS, count_and_mean_errors, count_trees
from smalln.studies.nedelko.samples import Cell, Points, random_labels, shape_name, uniform_points

_LABELINGS = 4  # drawn for each set of points


def points(cells: list[Cell], seed: int, block: int, size: int) -> Points:
    return uniform_points("trees", cells, seed, block, size)


def searches(cells: list[Cell], points: Points, seed: int, block: int, size: int) -> pd.DataFrame:
    """For each set of points: C, and the training error's mean and variance over labelings.

    The mean is over all 2^N labelings where they can be listed, and else over those drawn.
    """
    rows = []
    for cell in cells:
        dim, n, leaves = cell["d"], cell["N"], cell["L"]
        labels = random_labels("trees", cell, seed, block, size, _LABELINGS)
        whole = None
        for X, labelings in zip(points[shape_name(cell)], labels, strict=True):
            drawn = fewest_tree_errors(X, labelings, leaves)
            if n > MOST_ROWS_FOR_ERRORS:
                whole = count_trees(X, leaves), float(drawn.mean())
            elif whole is None or dim > 1:  # on a line, all sets of points are alike
                whole = count_and_mean_errors(X, leaves)
            count, mean = whole
            rows.append(
                (dim, n, leaves, float(count), mean / n, ((drawn - mean) ** 2).mean() / n**2)
            )
    return pd.DataFrame(rows, columns=["d", "N", "L", "C", "training_error", "variance"])
