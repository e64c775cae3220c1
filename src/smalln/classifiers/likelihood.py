"""Logistic regression of two classes by Newton's method: plain, ridge, or Firth's.

A `design` has a column of ones, and other columns of about unit size.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import expit, log_expit

from smalln.arrays import Flags, Floats, Integers

_STEPS = 25  # a coefficient that still grows by then has no finite maximum
_FIRTH_STEPS = 200
_SETTLED = 1e-6
_ALIASED = 1e-7  # the share of a column's length that the columns before it leave


class Unpenalised(NamedTuple):
    """The `terms` of the design's `columns` that those before them do not determine.

    Where the classes separate, they are Firth's. They are then the plain fit to `events` and
    `weights` in which each row has a little of both classes.
    """

    columns: Integers
    terms: Floats
    is_firth: bool
    events: Floats
    weights: Floats


def unpenalised(design: Floats, is_event: Flags) -> Unpenalised:
    columns = _independent(design)
    if len(columns) >= len(design):
        raise ValueError("Without a penalty, logistic regression needs more rows than features.")
    design = design[:, columns]
    events = is_event.astype(float)
    weights = np.ones(len(events))
    terms, has_settled = maximised(design, events, weights)
    if has_settled:
        return Unpenalised(columns, terms, False, events, weights)
    terms = firth(design, events, weights)
    leverages = _leverages(design, terms, weights)
    softened = (events + leverages / 2) / (1 + leverages)
    return Unpenalised(columns, terms, True, softened, 1 + leverages)


def maximised(
    design: Floats,
    events: Floats,
    weights: Floats,
    penalties: Floats | None = None,
    start: Floats | None = None,
) -> tuple[Floats, bool]:
    """The terms, and whether they settled. Each one's square costs half of its penalty."""
    ridge = np.zeros(design.shape[1]) if penalties is None else penalties
    terms = np.zeros(design.shape[1]) if start is None else start.copy()

    def objective(tried: Floats) -> float:
        return log_likelihood(design @ tried, events, weights) - float(ridge @ tried**2) / 2

    best = objective(terms)
    for _ in range(_STEPS):
        slopes = (weights * (events - expit(design @ terms))) @ design - ridge * terms
        step = np.linalg.solve(information(design, terms, weights) + np.diag(ridge), slopes)
        if np.abs(step).max() <= _SETTLED:
            return terms + step, True
        while (tried := objective(terms + step)) < best - 1e-10:
            step /= 2
        terms += step
        best = tried
    return terms, False


def firth(design: Floats, events: Floats, weights: Floats) -> Floats:
    """The terms by the penalty of Firth (1993), which are finite even if the classes separate."""

    def objective(tried: Floats) -> float:
        log_determinant = np.linalg.slogdet(information(design, tried, weights))[1]
        return log_likelihood(design @ tried, events, weights) + float(log_determinant) / 2

    terms = np.zeros(design.shape[1])
    best = objective(terms)
    for _ in range(_FIRTH_STEPS):
        risks = expit(design @ terms)
        pull = _leverages(design, terms, weights) * (0.5 - risks)
        slopes = (weights * (events - risks) + pull) @ design
        step = np.linalg.solve(information(design, terms, weights), slopes)
        while np.abs(step).max() > _SETTLED and (tried := objective(terms + step)) < best:
            step /= 2
        terms += step
        if np.abs(step).max() <= _SETTLED:
            break
        best = tried
    return terms


def log_likelihood(log_odds: Floats, events: Floats, weights: Floats) -> float:
    return float(weights @ (log_expit(log_odds) - (1 - events) * log_odds))


def information(design: Floats, terms: Floats, weights: Floats) -> Floats:
    curvature = _curvature(design, terms, weights)
    return np.asarray(design.T * curvature @ design + 1e-12 * np.eye(len(terms)))


def covariances(
    design: Floats, terms: Floats, events: Floats, weights: Floats, groups: Integers
) -> tuple[Floats, Floats]:
    """Of the terms: by the model, and by the sandwich for independent `groups` of rows."""
    inverse = np.linalg.inv(information(design, terms, weights))
    scores = design * (weights * (events - expit(design @ terms)))[:, None]
    by_group = np.zeros((groups.max() + 1, len(terms)))
    np.add.at(by_group, groups, scores)
    influences = by_group @ inverse
    return np.asarray(inverse, dtype=float), influences.T @ influences


def _curvature(design: Floats, terms: Floats, weights: Floats) -> Floats:
    log_odds = design @ terms
    return np.asarray(weights * expit(log_odds) * expit(-log_odds))


def _leverages(design: Floats, terms: Floats, weights: Floats) -> Floats:
    influences = design @ np.linalg.inv(information(design, terms, weights))
    return np.asarray(_curvature(design, terms, weights) * np.vecdot(influences, design))


def _independent(design: Floats) -> Integers:
    """By Gram and Schmidt, in the columns' order. So a category's last indicator is dropped."""
    basis = np.empty((len(design), 0))
    columns = []
    for place, column in enumerate(design.T):
        rest = column - basis @ (column @ basis)
        rest -= basis @ (rest @ basis)
        if np.linalg.norm(rest) > _ALIASED * np.linalg.norm(column):
            basis = np.column_stack([basis, rest / np.linalg.norm(rest)])
            columns.append(place)
        if len(columns) == len(design):
            break
    return np.array(columns)
