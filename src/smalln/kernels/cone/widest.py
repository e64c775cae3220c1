"""The hyperplane with the widest margin, as a least-distance problem."""

import numpy as np
from scipy.optimize import linprog, nnls

from smalln.arrays import Floats

_FAR = 100  # the intercept's feature, in radii of the data: it makes the intercept nearly free


class NotSeparableError(ValueError):
    """No hyperplane classifies every training row correctly."""


def widest_hyperplane(X: Floats, signs: Floats) -> tuple[Floats, float]:
    """The shortest weights, and the intercept, with `signs * (X @ weights + intercept) >= 1`."""
    centre = X.mean(axis=0)
    radius = np.linalg.norm(X - centre, axis=1).max() or 1.0
    points, shift = (X - centre) / radius, np.zeros(X.shape[1])
    target = np.append(np.zeros(X.shape[1] + 1), 1)
    # The solver also shortens the intercept. Moving the origin onto the hyperplane undoes that.
    for _ in range(20):
        rows = signs[:, None] * np.column_stack([points - shift, np.full(len(X), _FAR)])
        multipliers = nnls(np.vstack([rows.T, np.ones(len(X))]), target, maxiter=50 * len(X))[0]
        touching = rows[multipliers > 0]
        solution = np.linalg.lstsq(touching, np.ones(len(touching)), rcond=1e-14)[0]
        weights, intercept = solution[:-1], _FAR * solution[-1]
        if (rows @ solution).min() < 1 - 1e-4:
            raise _refusal(X, signs)
        shift -= intercept * weights / (weights @ weights)
        if abs(intercept) < 1e-6:
            break
    return weights / radius, float(-weights @ (shift + centre / radius))


def _refusal(X: Floats, signs: Floats) -> ValueError:
    spread = np.ptp(X, axis=0)
    scaled = (X - X.mean(axis=0)) / np.where(spread > 0, spread, 1)
    rows = signs[:, None] * np.column_stack([scaled, np.ones(len(X))])
    if linprog(np.zeros(rows.shape[1]), -rows, -np.ones(len(X)), bounds=(None, None)).success:
        return ValueError(
            "The margin is too narrow to compute beside the spread of the rows. Standardise the "
            "features, or use MinimumErrorClassifier ('minimum_error'), which is exact."
        )
    return NotSeparableError(
        "No hyperplane separates the two classes of the training rows. Use MinimumErrorClassifier "
        "('minimum_error') or PerceptronClassifier ('perceptron')."
    )
