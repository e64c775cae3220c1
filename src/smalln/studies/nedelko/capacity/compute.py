"""Training errors of several classifiers on the same randomly labelled samples."""

import pandas as pd
from sklearn import config_context
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from smalln.classifiers.logistic import RidgeLogistic
from smalln.kernels.linear.best import fewest_linear_errors
from smalln.kernels.trees.best import fewest_tree_errors
from smalln.simulation.capacity import training_errors
from smalln.studies.nedelko.samples import Cell, random_labels, shape_name, uniform_points


def errors(cells: list[Cell], leaves: int, seed: int, block: int, size: int) -> pd.DataFrame:
    """One row for each sample and classifier."""
    # Penalties are weak: at scikit-learn's defaults, they would swamp features in the unit cube.
    linear = {
        "Fisher": LinearDiscriminantAnalysis(),
        "logistic regression": RidgeLogistic(penalty=1e-4),
        "linear SVM": SVC(kernel="linear", C=100),
    }
    greedy = DecisionTreeClassifier(max_leaf_nodes=leaves)
    points, rows = uniform_points("capacity", cells, seed, block, size), []
    with config_context(assume_finite=True, skip_parameter_validation=True):
        for cell in cells:
            labels = random_labels("capacity", cell, seed, block, size, 1)
            for X, labeling in zip(points[shape_name(cell)], labels, strict=True):
                y = labeling[0].astype(int)
                found = {
                    "best linear rule": fewest_linear_errors(X, labeling)[0],
                    **{name: training_errors(model, X, y, 0) for name, model in linear.items()},
                    f"best tree, {leaves} leaves": fewest_tree_errors(X, labeling, leaves)[0],
                    f"greedy tree, {leaves} leaves": training_errors(greedy, X, y, 0),
                }
                rows += [(cell["d"], cell["N"], *pair) for pair in found.items()]
    return pd.DataFrame(rows, columns=["d", "N", "classifier", "errors"])
