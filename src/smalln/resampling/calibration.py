"""Calibration of stored probabilities of two classes.

Each row counts once, however many fits tested it, and the classes count by their priors. A risk of
0 or 1 has no log odds, so the slope and the intercept exclude it, as `val.prob` of rms does.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, logit

from smalln.arrays import Flags, Floats, Integers
from smalln.classifiers.likelihood import firth, maximised
from smalln.classifiers.profile_likelihood import FirthProfile
from smalln.records import Part
from smalln.resampling.estimate import (
    Estimate,
    entry_shares,
    linear_estimate,
    row_means,
    row_weights,
)
from smalln.resampling.sample import Sample
from smalln.resampling.scores import Scores
from smalln.resampling.uncertainty import with_random_classes

_MIN_EXPECTED = 1e-15  # a smaller sum of risks, or of their variances, is rounding error
_MAX_LOG_ODDS = 1000  # more than two doubles can give
FLAT = 1e-4  # log odds with a smaller standard deviation are constant


@dataclass(frozen=True, eq=False)
class ExtremeRisks(Part):
    """Of `total` predictions, `count` had a risk of 0 or 1, and `wrong` of those were wrong."""

    total: int
    count: int
    wrong: int


class _Entries(NamedTuple):
    """The entries of some scores. One with a risk of 0 or 1 has log odds 0 and weight 0."""

    log_odds: Floats
    is_event: Flags
    weights: Floats

    @property
    def is_included(self) -> Flags:
        return self.weights > 0

    @property
    def has_both_classes(self) -> bool:
        return len(np.unique(self.is_event[self.is_included])) == 2


def compute_log_odds(probabilities: Floats, classes: Integers | int) -> Floats:
    """Return each row's log odds of its one of `classes`. They are infinite for a risk of 0 or 1.

    The other columns of `probabilities` give the denominator, since 1 less a large risk is inexact.
    """
    is_selected = np.arange(probabilities.shape[1]) == np.reshape(classes, (-1, 1))
    selected, others = (
        np.where(mask, probabilities, 0).sum(axis=1).clip(min=0)
        for mask in (is_selected, ~is_selected)
    )
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.asarray(np.log(selected) - np.log(others))


def count_extreme_risks(scores: Scores, sample: Sample) -> ExtremeRisks | None:
    """Count the predictions that give one class probability 1. Return None if there are none."""
    if scores.probabilities is None:
        return None
    predicted = scores.probabilities.argmax(axis=1)
    is_certain = ~np.isfinite(compute_log_odds(scores.probabilities, predicted))
    if not is_certain.any():
        return None
    is_wrong = predicted != sample.y[scores.rows]
    return ExtremeRisks(len(is_certain), int(is_certain.sum()), int((is_certain & is_wrong).sum()))


def calibration_slope(scores: Scores, sample: Sample, penalised: bool = True) -> Estimate | None:
    """The slope of a logistic regression of the class on the log odds, with Firth's penalty.

    It is undefined where the log odds separate the classes. If it is not `penalised`, it is the
    maximum-likelihood slope where that exists, and has no profile interval.
    """
    entries = _get_entries(scores, sample)
    if entries is None or not entries.has_both_classes:
        return None
    odds = entries.log_odds[entries.is_included]
    is_event = entries.is_event[entries.is_included]
    weights = entries.weights[entries.is_included]
    scale = float(odds.std())
    if scale < FLAT or odds[is_event].min() > odds[~is_event].max():
        return None
    design = np.column_stack([np.ones(len(odds)), (odds - odds.mean()) / scale])
    coef = firth(design, is_event.astype(float), weights)
    if not penalised:
        plain_coef, converged = maximised(design, is_event.astype(float), weights, start=coef)
        coef = plain_coef if converged else coef
    profile = FirthProfile(design, is_event.astype(float), weights, coef)
    model_variance = float(profile.covariance[1, 1]) / scale**2
    parts = np.zeros(len(scores.rows))
    residuals = weights * (is_event - expit(design @ coef))
    parts[entries.is_included] = residuals * (design @ profile.covariance[:, 1]) / scale
    # With few misclassified rows the sandwich variance is too small, so the model's is its floor.
    sandwich_variance = np.sum(np.bincount(scores.rows, parts) ** 2)
    parts *= max(np.sqrt(model_variance / max(sandwich_variance, 1e-300)), 1)

    def compute_profile_interval(half_width: float) -> tuple[float, float]:
        low, high = profile.compute_interval(1, half_width / np.sqrt(model_variance))
        return low / scale, high / scale

    return Estimate(
        value=float(coef[1]) / scale,
        scores=scores,
        parts=parts,
        weights=np.full(2, 0.5),
        prior_effects=np.zeros(2),
        one_unit=0,
        scale_spread=_compute_scale_spread(entries, scores, sample),
        model_variance=model_variance,
        profile_interval=compute_profile_interval if penalised else None,
        overlap=_count_overlap(entries, scores, sample),
    )


def calibration_intercept(scores: Scores, sample: Sample) -> Estimate | None:
    """What must be added to all the log odds, for as many events to be expected as were seen."""
    entries = _get_entries(scores, sample)
    if entries is None or not entries.has_both_classes:
        return None
    odds, is_event, weights = entries
    limits = -_MAX_LOG_ODDS, _MAX_LOG_ODDS
    value = brentq(lambda shift: weights @ (is_event - expit(odds + shift)), *limits, xtol=1e-12)
    curvature = float(weights @ (expit(odds + value) * expit(-odds - value)))
    if curvature < _MIN_EXPECTED**0.5:  # the risks are so near 0 and 1 that no shift matters
        return None
    residuals = entries.is_included * (is_event - expit(odds + value))
    estimate = replace(
        linear_estimate(value, residuals * len(sample.y) / curvature, scores, sample),
        scale_spread=_compute_scale_spread(entries, scores, sample),
        model_variance=1 / curvature,
    )
    floor = _compute_test_based_variance(value, entries, scores, sample)
    if sample.has_own_priors:
        return _apply_variance_floor(estimate, sample, max(floor, 1 / curvature))
    floor = max(floor, _compute_case_control_variance(odds + value, entries, scores, sample))
    floored = _apply_variance_floor(estimate, sample, floor)
    return replace(floored, one_unit=max(floored.one_unit, estimate.one_unit))


def observed_expected(scores: Scores, sample: Sample) -> Estimate | None:
    """The events that were seen, over the sum of the risks, which may include 0 and 1."""
    if scores.probabilities is None:
        return None
    risks = scores.probabilities[:, sample.positive]
    is_event = sample.y[scores.rows] == sample.positive
    weights = row_weights(scores, sample)
    observed = sample.priors[sample.positive]
    expected = np.average(risks, weights=weights)
    if expected < _MIN_EXPECTED:
        return None
    influences = is_event / observed - risks / expected
    # The usual variance takes the expected events as fixed (Debray and others 2017).
    model_variance = float((1 - observed) / sample.sizes[sample.positive])
    estimate = replace(
        linear_estimate(float(observed / expected), influences, scores, sample),
        is_ratio=True,
        model_variance=model_variance,
    )
    if sample.has_own_priors:
        return _apply_variance_floor(estimate, sample, model_variance)
    # Given priors, only the risks vary, and in separated classes they hardly do. So the variance
    # gets one more row, whose risk is the mean of the other class.
    class_gap = abs(risks[is_event].mean() - risks[~is_event].mean())
    return replace(estimate, one_unit=estimate.one_unit * float(max(class_gap / expected, 1)))


def _get_entries(scores: Scores, sample: Sample) -> _Entries | None:
    if scores.probabilities is None:
        return None
    log_odds = compute_log_odds(scores.probabilities, sample.positive)
    is_excluded = ~np.isfinite(log_odds)
    return _Entries(
        log_odds=np.where(is_excluded, 0, log_odds),
        is_event=sample.y[scores.rows] == sample.positive,
        weights=np.where(is_excluded, 0, row_weights(scores, sample)),
    )


def _count_overlap(entries: _Entries, scores: Scores, sample: Sample) -> float:
    """Return the fewest errors of any threshold on the log odds, in independent rows or groups.

    This is the overlap of Christmann and Rousseeuw (2001), averaged over the repeats.
    """
    unit_fractions = entry_shares(scores, sample) * sample.units[sample.y[scores.rows]]
    signed = entries.is_included * np.where(entries.is_event, unit_fractions, -unit_fractions)
    ranks = np.unique(entries.log_odds, return_inverse=True)[1]
    excess_events_below = np.cumsum(np.bincount(ranks, signed))
    return round(float(excess_events_below.min(initial=0) - signed[signed < 0].sum()), 9)


def _compute_test_based_variance(
    intercept: float, entries: _Entries, scores: Scores, sample: Sample
) -> float:
    """Return the variance at which `intercept` is as significant as observed less expected events.

    Among log odds that lie far apart, one more event moves the intercept by far more than the local
    curvature suggests.
    """
    residuals = entries.is_included * (entries.is_event - expit(entries.log_odds))
    excess = linear_estimate(entries.weights @ residuals / len(sample.y), residuals, scores, sample)
    if abs(excess.value) < _MIN_EXPECTED**0.5:
        return 0
    return float((intercept / excess.value) ** 2 * with_random_classes(excess, sample))


def _compute_case_control_variance(
    log_odds: Floats, entries: _Entries, scores: Scores, sample: Sample
) -> float:
    """Return the intercept's variance if the class sizes are fixed (Prentice and Pyke 1979).

    `log_odds` are recalibrated, and refer to the priors of `sample`.
    """
    positive = sample.positive
    shifted = log_odds + logit(sample.shares[positive]) - logit(sample.priors[positive])
    row_fractions = entries.is_included / np.bincount(scores.rows)[scores.rows]
    curvature = row_fractions @ (expit(shifted) * expit(-shifted))
    return float(1 / curvature - (1 / sample.sizes).sum())


def _apply_variance_floor(estimate: Estimate, sample: Sample, floor: float) -> Estimate:
    """Set `one_unit` so that it and the empirical variance together are at least `floor`."""
    deficit = floor - with_random_classes(estimate, sample)
    return replace(estimate, one_unit=float(np.sqrt(max(deficit, 0))))


def _compute_scale_spread(entries: _Entries, scores: Scores, sample: Sample) -> float:
    """Return the standard deviation, over the fits, of the logarithm of a fit's scale.

    A tuned classifier's log odds are large in one fit and small in the next, which scales its
    slope. A fit's scale is the size of its log odds, over that of the same rows in all fits.
    """
    is_included = entries.is_included
    included = replace(scores, fits=scores.fits[is_included], rows=scores.rows[is_included])
    squares = (entries.log_odds[is_included] - logit(sample.priors[sample.positive])) ** 2
    fit_totals, reference_totals = (
        np.bincount(included.fits, values) + FLAT**2
        for values in (squares, row_means(squares, included))
    )
    return float(np.log(fit_totals / reference_totals)[np.unique(included.fits)].std() / 2)
