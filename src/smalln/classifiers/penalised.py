"""The coefficients of logistic regression with one given penalty, from a nearby start.

The first term is the intercept, which is not penalised.
"""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_softmax

from smalln.arrays import Flags, Floats, Integers
from smalln.classifiers.likelihood import log_likelihood, maximised
from smalln.kernels.logistic._lasso import descend

_STEPS = 30
_SETTLED = 1e-7  # a gain in the penalised log likelihood
_LEAST_CURVATURE = 1e-6


def ridge_terms(design: Floats, y: Integers, penalty: float, start: Floats | None = None) -> Floats:
    """(classes, terms), or with two classes one row, for the second."""
    penalties = np.append(0, np.full(design.shape[1] - 1, penalty))
    if y.max() > 1:
        return _multinomial(design, y, penalties, start)
    first = None if start is None else start[0]
    return maximised(design, y.astype(float), np.ones(len(y)), penalties, first)[0][None]


def _multinomial(design: Floats, y: Integers, penalties: Floats, start: Floats | None) -> Floats:
    """By L-BFGS, since Newton's matrix has a row for each class and term.

    It works along the axes of the curvature of a typical class, where it needs few steps.
    """
    members = np.eye(y.max() + 1)[y]
    shape = (members.shape[1], design.shape[1])
    root = np.linalg.cholesky(design.T @ design / (4 * shape[0]) + np.diag(penalties))
    axes = np.linalg.inv(root)

    def loss(flat: Floats) -> tuple[float, Floats]:
        terms = flat.reshape(shape) @ axes
        logs = log_softmax(design @ terms.T, axis=1)
        slopes = (np.exp(logs) - members).T @ design + penalties * terms
        value = (penalties * terms**2).sum() / 2 - (logs * members).sum()
        return value, (slopes @ axes.T).ravel()

    first = np.zeros(shape) if start is None else start @ root
    options = {"gtol": 1e-5, "ftol": 1e-13, "maxiter": 500}
    found = minimize(loss, first.ravel(), jac=True, method="L-BFGS-B", options=options)
    return np.asarray(found.x.reshape(shape) @ axes)


def lasso_terms(columns: Floats, is_event: Flags, penalty: float, start: Floats) -> Floats:
    """By Newton's steps, each of which is a weighted lasso. `columns` is (terms, rows)."""
    penalties = np.append(0, np.full(len(columns) - 1, penalty))
    events = is_event.astype(float)
    weights = np.ones(len(events))

    def objective(tried: Floats) -> float:
        return log_likelihood(tried @ columns, events, weights) - float(penalties @ np.abs(tried))

    terms = start
    best = objective(terms)
    for _ in range(_STEPS):
        risks = expit(terms @ columns)
        roots = np.sqrt(np.maximum(risks * (1 - risks), _LEAST_CURVATURE))
        moved = terms.copy()
        descend(columns * roots, (events - risks) / roots, penalties, moved, _SETTLED / 100)
        while (gain := objective(moved) - best) < -_SETTLED:
            moved = (moved + terms) / 2
        terms = moved
        best += gain
        if gain < _SETTLED:
            break
    return terms
