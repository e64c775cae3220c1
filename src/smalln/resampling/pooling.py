"""Random-effects meta-analysis of each measure over sites (Debray and others 2019).

The variance between sites is estimated by REML, and the intervals are Hartung and Knapp's. A
measure between 0 and 1 is pooled as a logit, and a ratio as a logarithm.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import expit, logit, stdtrit

from smalln.arrays import Floats
from smalln.records import Part
from smalln.resampling.estimate import Estimate
from smalln.resampling.evaluation import Estimated, Evaluation
from smalln.resampling.measures import MEASURES
from smalln.resampling.sample import LEAST_ROWS, Sample
from smalln.resampling.uncertainty import Interval, variance_on_new_rows

_MIN_PREDICTION_SITES = 3
_MAX_LOG_RATIO = 100  # so that a limit's exponential is finite
_TOLERANCE = 1e-9


@dataclass(frozen=True, eq=False)
class PooledEstimate(Estimated):
    """The mean over sites, and the interval that is to hold the true value at one new site."""

    prediction_interval: Interval | None = None


@dataclass(frozen=True, eq=False)
class PooledMeasures(Part):
    """Before version 0.4, the `method` was a mean weighted by the sites' rows."""

    measures: dict[str, PooledEstimate]
    method: str = "weighted_mean"


def pool_sites(sites: Sequence[Evaluation], level: float) -> PooledMeasures:
    """Pool each measure that two or more of the `sites` give, with intervals at `level`."""
    usable = [site for site in sites if site.has_every_class and len(site.sample.y) >= LEAST_ROWS]
    pooled = {}
    for name, measure in MEASURES.items():
        inputs = [
            (estimate, site.sample)
            for site in usable
            if site.decides or not measure.of_decisions
            if (estimate := measure.estimate_for_pooling(site.scores, site.sample)) is not None
        ]
        if len(inputs) >= 2:
            pooled[name] = _pool_measure(inputs, measure.bounded, level)
    return PooledMeasures(pooled, "random_effects")


def fit_random_effects(effects: Floats, variances: Floats) -> tuple[float, float, float]:
    """Return the mean of the `effects`, its variance, and the variance between the sites."""

    def compute_deviance(between_std: float) -> float:
        weights = 1 / (variances + between_std**2)
        residuals = effects - np.average(effects, weights=weights)
        return float(weights @ residuals**2 - np.log(weights).sum() + np.log(weights.sum()))

    # The restricted likelihood can have two maxima, so a grid brackets the higher one.
    grid = np.append(0, max(np.ptp(effects), _TOLERANCE) * np.geomspace(1e-4, 2, 50))
    best = int(np.argmin([compute_deviance(point) for point in grid]))
    bounds = grid[max(best - 1, 0)], grid[min(best + 1, len(grid) - 1)]
    between_std = minimize_scalar(compute_deviance, bounds=bounds, options={"xatol": 1e-10}).x
    weights = 1 / (variances + between_std**2)
    mean = np.average(effects, weights=weights)
    # Hartung and Knapp's factor is 0 for equal effects, which keep the unadjusted variance.
    are_equal = np.ptp(effects) < _TOLERANCE
    factor = 1 if are_equal else weights @ (effects - mean) ** 2 / (len(effects) - 1)
    return float(mean), float(factor / weights.sum()), float(between_std**2)


def _pool_measure(
    sites: Sequence[tuple[Estimate, Sample]], bounded: bool, level: float
) -> PooledEstimate:
    effects, variances = np.array([_compute_effect(*site, bounded) for site in sites]).T
    mean, variance, between_variance = fit_random_effects(effects, variances)
    quantile = stdtrit(len(sites) - 1, (1 + level) / 2)
    half_widths = quantile * np.sqrt([0, variance, variance + between_variance])
    limits = mean + np.outer(half_widths, [-1, 1])
    if bounded:
        limits = expit(limits)
    elif sites[0][0].is_ratio:
        limits = np.exp(limits.clip(-_MAX_LOG_RATIO, _MAX_LOG_RATIO))
    # The continuity correction must not move the mean outside the sites' own values.
    values = [estimate.value for estimate, _ in sites]
    value = float(np.clip(limits[0, 0], min(values), max(values)))
    interval, prediction = (
        (min(low, value), max(high, value)) for low, high in limits[1:].tolist()
    )
    has_prediction = len(sites) >= _MIN_PREDICTION_SITES
    return PooledEstimate(value, interval, prediction if has_prediction else None)


def _compute_effect(estimate: Estimate, sample: Sample, bounded: bool) -> tuple[float, float]:
    """Return one site's `estimate` on the scale of the pooling, and its variance there."""
    value = estimate.value
    variance = variance_on_new_rows(estimate, sample)
    if bounded:
        if min(value, 1 - value) < _TOLERANCE:  # half a row is added to each side
            counts = np.array([value, 1 - value]) / estimate.one_unit + 0.5
            return float(np.log(counts[0] / counts[1])), float((1 / counts).sum())
        # Tied scores have no empirical variance, and neither has a class of one row.
        if variance < _TOLERANCE**2 or (estimate.of_pairs and sample.units.min() < 2):
            variance += estimate.one_unit**2
        return float(logit(value)), variance / (value * (1 - value)) ** 2
    if estimate.model_variance is not None and sample.is_simple_cohort:
        variance = estimate.model_variance
    else:
        variance += estimate.one_unit**2
    return (float(np.log(value)) if estimate.is_ratio else value), variance
