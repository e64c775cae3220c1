"""The interval of an estimate, from cross-validation or from one test. docs/method.md has both."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from smalln.arrays import Floats
from smalln.resampling.estimate import Estimate, row_means
from smalln.resampling.intervals import effective_rows, wilson, z_of
from smalln.resampling.sample import Sample

Interval = tuple[float, float]

# Two rows each help to score the other. Where the scores are all noise, that doubles the variance
# of a mean over pairs, which the folds' own variance does not show.
PAIRS_FACTOR = 2


@dataclass(frozen=True)
class Uncertainty:
    """That of a cross-validated value, as an estimate of the fit on all the rows.

    Attributes
    ----------
    std_error : Of the value.
    degrees : The degrees of freedom of that.
    rows : The effective sample size, if the value lies between 0 and 1.
    scale_spread, is_ratio, profile_interval : As for an `Estimate`.
    """

    std_error: float
    degrees: float
    rows: float | None = None
    scale_spread: float = 0
    is_ratio: bool = False
    profile_interval: Callable[[float], Interval] | None = None

    def interval(self, value: float, level: float) -> Interval:
        if self.rows is None:
            reach = _t_of(level, self.degrees) * self.std_error
            if self.is_ratio:
                return _around_ratio(value, reach)
            factor = float(np.exp(z_of(level) * self.scale_spread))
            limits = value - reach, value + reach
            if self.profile_interval is not None:
                limits = self.profile_interval(reach)
            ends = np.outer(limits, [1 / factor, factor])
            return float(ends.min()), float(ends.max())
        low, high = self.score_intervals(value, level)
        return float(low), float(high)

    def score_intervals(self, values: ArrayLike, level: float) -> tuple[Floats, Floats]:
        """The size is lowered for the degrees of freedom, as by Korn and Graubard (1998)."""
        assert self.rows is not None
        rows = self.rows * (z_of(level) / _t_of(level, self.degrees)) ** 2
        low, high = wilson(values, rows, level)
        # After a miss or two, Wilson's lower end is too high (Brown, Cai and DasGupta 2001). These
        # rows cannot tell less than half a row from nothing.
        return np.where(low * rows < 0.5, 0, low), np.where((1 - high) * rows < 0.5, 1, high)


def cross_validated(
    estimate: Estimate, sample: Sample, n_folds: int, bounded: bool = True
) -> Uncertainty:
    """`estimate` is of repeated cross-validation with `n_folds`."""
    by_fold = _fold_values(estimate)
    independent = estimate.std_error(sample) ** 2
    least = PAIRS_FACTOR * independent if estimate.of_pairs else independent
    variance = max(_corrected_variance(by_fold, n_folds), least)
    if (
        len(by_fold) > n_folds
    ):  # unstable fits make the repeats differ, and the final fit is one more
        variance += by_fold.reshape(-1, n_folds).mean(axis=1).var(ddof=1)
    if estimate.swings:
        variance += _variance_between_fits(estimate, sample)
    variance += _variance_from_priors(estimate, sample)
    return Uncertainty(
        std_error=float(np.sqrt(variance + estimate.one_unit**2)),
        degrees=_degrees(estimate, sample),
        rows=float(effective_rows(estimate.value, variance, estimate.one_unit))
        if bounded
        else None,
        scale_spread=estimate.scale_spread,
        is_ratio=estimate.is_ratio,
        profile_interval=estimate.profile_interval,
    )


def paired(
    difference: Estimate, sample: Sample, n_folds: int, is_unsteady: bool = False
) -> Uncertainty:
    """The corrected t interval for two classifiers on the same folds.

    One unit is added, since two classifiers that agree on every row here may yet differ. If
    one `is_unsteady`, as when it may keep a feature or none, the final fit varies as the others do.
    """
    variance = _corrected_variance(_fold_values(difference), n_folds)
    variance += _variance_from_priors(difference, sample) + difference.one_unit**2
    if is_unsteady:
        variance += _variance_between_fits(difference, sample)
    return Uncertainty(float(np.sqrt(variance)), _degrees(difference, sample))


def on_new_rows(estimate: Estimate, sample: Sample, level: float, bounded: bool) -> Interval:
    """The interval of a fixed model's value on new rows. For a count of rows, it is Wilson's."""
    value = estimate.value
    variance = variance_on_new_rows(estimate, sample)
    quantile = z_of(level)
    if sample.n_groups < len(sample.y):
        quantile = _t_of(level, _degrees(estimate, sample))
    if estimate.profile_interval is not None and estimate.model_variance is not None:
        # Groups and weights inflate the likelihood ratio by a design effect (Rao and Scott 1984).
        variance = max(0 if sample.is_simple_cohort else variance, estimate.model_variance)
        return estimate.profile_interval(quantile * np.sqrt(variance))
    if not bounded:
        # DeLong's variance is not enlarged, unless it is 0, as for two perfect rankings.
        one_unit = 0 if estimate.of_pairs and variance > 1e-20 else estimate.one_unit
        reach = quantile * float(np.sqrt(variance + one_unit**2))
        return _around_ratio(value, reach) if estimate.is_ratio else (value - reach, value + reach)
    rows = effective_rows(value, variance, estimate.one_unit) * (z_of(level) / quantile) ** 2
    low, high = wilson(value, rows, level)
    return float(low), float(high)


def variance_on_new_rows(estimate: Estimate, sample: Sample) -> float:
    if estimate.of_pairs:
        return delong_variance(estimate, sample)
    return with_random_classes(estimate, sample)


def _around_ratio(value: float, reach: float) -> Interval:
    factor = float(np.exp(min(reach, 100)))
    return value / factor, value * factor


def delong_variance(estimate: Estimate, sample: Sample) -> float:
    """Of one model's AUC. As in DeLong et al. (1988), a class of n units has n - 1 degrees."""
    unbiased = sample.units / np.maximum(sample.units - 1, 1)
    parts = estimate.parts * np.sqrt(unbiased)[sample.y[estimate.scores.rows]]
    return replace(estimate, parts=parts).std_error(sample) ** 2


def _fold_values(estimate: Estimate) -> Floats:
    """Each fold's own figure, less their mean."""
    n_fits = estimate.scores.n_fits
    return np.asarray(n_fits * np.bincount(estimate.scores.fits, estimate.parts, n_fits))


def _corrected_variance(by_fold: Floats, n_folds: int) -> float:
    """Nadeau and Bengio (2003), in the form of Bouckaert and Frank (2004) for repeated folds."""
    return float((1 / len(by_fold) + 1 / (n_folds - 1)) * by_fold.var(ddof=1))


def _variance_between_fits(estimate: Estimate, sample: Sample) -> float:
    """What a fit does to all its test rows alike: the covariance of different groups' losses in it.

    A row's loss is taken as its departure from that row's mean over the repeats.
    """
    scores = estimate.scores
    departures = estimate.parts - row_means(estimate.parts, scores)
    by_fit = np.bincount(scores.fits, departures)
    by_fit_and_group = np.bincount(
        scores.fits * sample.n_groups + sample.groups[scores.rows], departures
    )
    return max(scores.n_fits * float(by_fit @ by_fit - by_fit_and_group @ by_fit_and_group), 0)


def _variance_from_priors(estimate: Estimate, sample: Sample) -> float:
    """Stratified folds hide that the classes' shares of the rows are estimates too."""
    return max(with_random_classes(estimate, sample) - estimate.std_error(sample) ** 2, 0)


def with_random_classes(estimate: Estimate, sample: Sample) -> float:
    """The variance for independent groups. Priors that are the sample's own shares add to it."""
    parts = estimate.group_parts(sample)
    if sample.has_own_priors:
        effects = estimate.prior_effects - sample.shares @ estimate.prior_effects
        parts = parts + np.bincount(sample.groups, effects[sample.y]) / len(sample.y)
    return float(parts @ parts)


def _degrees(estimate: Estimate, sample: Sample) -> float:
    """Satterthwaite's, if the classes' losses varied alike. A rare class that counts has few."""
    if estimate.degrees is not None:
        return max(estimate.degrees, 1)
    variances = estimate.weights**2 / sample.units
    degrees = variances.sum() ** 2 / (variances**2 / np.maximum(sample.units - 1, 1)).sum()
    return float(max(min(degrees, sample.n_groups - 1), 1))


def _t_of(level: float, degrees: float) -> float:
    return float(stdtrit(degrees, (1 + level) / 2))
