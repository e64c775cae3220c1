"""Three rules that "Fisher's discriminant" might mean, for many labelings of one set of points."""

import numpy as np
from numpy.typing import NDArray


def fisher_errors(
    X: NDArray[np.float64], labelings: NDArray[np.bool_]
) -> dict[str, NDArray[np.int64]]:
    """Each rule's training errors for each labeling. The points are in general position.

    `S_F` is Fisher's direction with the threshold and sign that make the fewest errors;
    `S_midpoint` has the threshold midway between the class means; `S_one_feature` is the best
    threshold on the first feature, whatever the labels.
    """
    # Least squares on the labels has Fisher's direction, and is defined for any number of rows.
    centred = X - X.mean(axis=0)
    basis = np.linalg.svd(centred, full_matrices=False)[0][:, : len(X) - 1]
    scores = labelings @ basis @ basis.T
    means = [
        (scores * c).sum(axis=1) / np.maximum(c.sum(axis=1), 1) for c in (labelings, ~labelings)
    ]
    wrong = (scores > (means[0] + means[1])[:, None] / 2) != labelings
    mixed = labelings.any(axis=1) & ~labelings.all(axis=1)
    return {
        "S_F": _best_cut(np.take_along_axis(labelings, scores.argsort(axis=1), axis=1)),
        "S_midpoint": wrong.sum(axis=1) * mixed,
        "S_one_feature": _best_cut(labelings[:, X[:, 0].argsort()]),
    }


def _best_cut(ordered: NDArray[np.bool_]) -> NDArray[np.int64]:
    running = np.where(ordered, 1, -1).cumsum(axis=1)
    return np.asarray((ordered.shape[1] - np.abs(2 * running - running[:, -1:]).max(axis=1)) // 2)
