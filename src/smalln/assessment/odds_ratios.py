"""The odds ratios of unpenalised logistic regression on all the rows."""

import numpy as np
from scipy.special import expit, stdtrit

from smalln.arrays import Floats, Integers
from smalln.assessment.problem import Problem
from smalln.assessment.record import OddsRatio, OddsRatios
from smalln.classifiers.likelihood import covariances, unpenalised
from smalln.classifiers.preparation import Standardiser
from smalln.classifiers.profile_likelihood import FirthProfile
from smalln.resampling.intervals import z_of

_MAX_LOG_RATIO = 700  # whose exponential a double can hold


def odds_ratios(problem: Problem) -> OddsRatios:
    """With Wald's intervals, or profile intervals for Firth's fit. After `select` none holds."""
    whole = problem.whole
    indices = np.arange(whole.X.shape[1])
    if problem.steps.counts:
        indices = problem.training().columns(problem.steps.counts)
    scaler = Standardiser().fit(problem.prepared[:, indices])
    Z = scaler.transform(problem.prepared[:, indices])
    design = np.column_stack([np.ones(len(Z)), Z])
    is_event = whole.y == whole.positive
    fit = unpenalised(design, is_event)
    limits = None
    if not problem.steps.counts:
        limits = _compute_limits(
            design[:, fit.columns],
            is_event.astype(float),
            fit.terms,
            whole.groups,
            problem.request.level,
            fit.is_firth,
        )

    ratios = []
    for position, column in enumerate(fit.columns[1:] - 1):
        index = int(indices[scaler.varies_][column])
        log_ratios = np.append(fit.terms[position + 1], [] if limits is None else limits[position])
        log_ratios = (log_ratios / scaler.scales_[column]).clip(-_MAX_LOG_RATIO, _MAX_LOG_RATIO)
        estimate, *ends = np.exp(log_ratios).tolist()
        reference = problem.table.layout.reference_of(index)
        interval = (ends[0], ends[1]) if ends else None
        ratios.append(OddsRatio(problem.term_names[index], reference, estimate, interval))
    return OddsRatios(fit.is_firth, ratios, "profile" if fit.is_firth else "wald")


def _compute_limits(
    design: Floats, y: Floats, coef: Floats, groups: Integers, level: float, is_firth: bool
) -> Floats:
    """Return the confidence limits of each of `coef` but the intercept, as (terms, 2)."""
    weights = np.ones(len(y))
    model, sandwich = covariances(design, coef, y, weights, groups)
    critical_values = np.full(len(coef), z_of(level))
    group_count = int(groups.max()) + 1
    if group_count < len(y):
        degrees = max(group_count - len(coef), 1)
        design_effects = sandwich.diagonal() / model.diagonal() * group_count / degrees
        if is_firth:
            # A separating feature's residuals are near 0, and so is its sandwich variance. The
            # design effect of the residuals' mean then takes its place.
            residuals = y - expit(design @ coef)
            mean_effect = (np.bincount(groups, residuals) ** 2).sum() / (residuals @ residuals)
            design_effects = np.maximum(design_effects, mean_effect)
        robust = stdtrit(degrees, (1 + level) / 2) * np.sqrt(design_effects)
        critical_values = np.maximum(critical_values, robust)
    if is_firth:
        profile = FirthProfile(design, y, weights, coef)
        indices = range(1, len(coef))
        return np.array([profile.compute_interval(i, critical_values[i]) for i in indices])
    half_widths = critical_values * np.sqrt(model.diagonal())
    return np.asarray(coef[:, None] + np.outer(half_widths, [-1, 1]))[1:]
