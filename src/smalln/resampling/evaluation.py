"""Stored scores with their sample: every measure and curve of them, each with its interval.

The scores are those of cross-validation, or of one fixed model on rows that it has not seen.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from smalln.arrays import Flags, Floats
from smalln.records import Part
from smalln.resampling import diagrams
from smalln.resampling.estimate import Estimate
from smalln.resampling.intervals import wilson
from smalln.resampling.measures import ERROR, MEASURES
from smalln.resampling.net_benefit import benefit_of
from smalln.resampling.sample import Sample
from smalln.resampling.scores import Scores
from smalln.resampling.threshold import reaches
from smalln.resampling.uncertainty import (
    PAIRS_FACTOR,
    Interval,
    cross_validated,
    on_new_rows,
    paired,
)

_THRESHOLDS = np.arange(1, 100) / 100
_LOW_THRESHOLDS = np.arange(1, 10) / 1000
_MIN_OVERLAP = 4  # independent rows; docs/accuracy.md has the coverage that follows
_RARE = 0.05  # a prevalence below which the low thresholds matter too


@dataclass(frozen=True, eq=False)
class Estimated(Part):
    """A measure or a difference of two, with its interval."""

    estimate: float
    interval: Interval


@dataclass(frozen=True, eq=False)
class DecisionCurve(Part):
    """The net benefit by the threshold, with a pointwise band.

    `useful` is the longest run of thresholds at which it beats both treating all and treating none.
    `clearly_useful` is that at which both intervals say so.
    """

    threshold: list[float]
    net_benefit: list[float]
    low: list[float]
    high: list[float]
    treat_all: list[float]
    useful: Interval | None
    clearly_useful: Interval | None


@dataclass(frozen=True, eq=False)
class Evaluation:
    """A fixed model has no `n_folds`. A score without a threshold never `decides`.

    `is_unsteady` is as for `paired`.
    """

    scores: Scores
    sample: Sample
    level: float
    n_folds: int | None = None
    decides: bool = True
    is_unsteady: bool = False

    @property
    def has_every_class(self) -> bool:
        return bool(self.sample.sizes.all())

    def only(self, rows: Flags) -> Evaluation:
        """A part's folds hold few rows, so its AUC counts their pairs, and is no mean of folds."""
        sample = self.sample.only(rows)
        if self.n_folds is not None and sample.strata is None:
            sample = replace(sample, strata=np.zeros(len(sample.y), dtype=np.intp))
        return replace(self, scores=self.scores.only(rows), sample=sample)

    def estimates(self, names: Iterable[str] = MEASURES) -> dict[str, Estimate]:
        """Those of the measures that the scores give.

        A cross-validated slope that rests on a few overlapping rows has no reliable interval.
        """
        names = [name for name in names if self.decides or not MEASURES[name].of_decisions]
        every = {name: MEASURES[name].estimate(self.scores, self.sample) for name in names}
        min_overlap = 0 if self.n_folds is None else _MIN_OVERLAP
        return {
            name: estimate
            for name, estimate in every.items()
            if estimate is not None and estimate.overlap >= min_overlap
        }

    def measures(self, names: Iterable[str] = MEASURES) -> dict[str, Estimated]:
        """Where a class is lacking, only the error can be measured."""
        if not self.has_every_class:
            return {ERROR.name: self._plain_error()} if self.decides and ERROR.name in names else {}
        return {
            name: Estimated(estimate.value, self._interval(estimate, MEASURES[name].bounded))
            for name, estimate in self.estimates(names).items()
        }

    def less(self, other: Evaluation, names: Iterable[str]) -> dict[str, Estimated]:
        """The paired differences from other scores of the same rows and folds."""
        theirs = other.estimates(names)
        differences = {
            name: estimate.less(theirs[name]) for name, estimate in self.estimates(theirs).items()
        }
        return {
            name: Estimated(difference.value, self._paired_interval(difference))
            for name, difference in differences.items()
        }

    def roc(self) -> diagrams.Diagram | None:
        return diagrams.roc(self.scores, self.sample, self.level, self._band_factor)

    def calibration(self) -> diagrams.Calibration | None:
        return diagrams.calibration_curve(self.scores, self.sample, self.level, self._band_factor)

    def decision_curve(self) -> DecisionCurve | None:
        scores = self.scores
        sample = self.sample
        if scores.probabilities is None or len(sample.names) > 2:
            return None
        thresholds = self._thresholds()
        risks = scores.probabilities[:, sample.positive]
        everyone = np.ones(len(risks), dtype=bool)
        points = []
        is_clear = []
        for threshold in thresholds:
            model = benefit_of(reaches(risks, threshold), threshold, scores, sample)
            treat_all = benefit_of(everyone, threshold, scores, sample)
            low, high = self._interval(model, bounded=False)
            points.append((model.value, low, high, treat_all.value))
            is_clear.append(low > 0 and self._paired_interval(model.less(treat_all))[0] > 0)
        benefits, lows, highs, of_all = np.array(points).T
        is_useful = benefits > np.maximum(of_all, 0) + 1e-9
        return DecisionCurve(
            threshold=thresholds.tolist(),
            net_benefit=benefits.tolist(),
            low=lows.tolist(),
            high=highs.tolist(),
            treat_all=of_all.tolist(),
            useful=_longest_run(thresholds, is_useful),
            clearly_useful=_longest_run(thresholds, np.array(is_clear)),
        )

    @property
    def _band_factor(self) -> float:
        return 1 if self.n_folds is None else PAIRS_FACTOR

    def _thresholds(self) -> Floats:
        sample = self.sample
        low = _LOW_THRESHOLDS.tolist() if sample.priors[sample.positive] < _RARE else []
        own = [] if sample.threshold is None else [sample.threshold]
        return np.unique([*low, *_THRESHOLDS, *own])

    def _interval(self, estimate: Estimate, bounded: bool) -> Interval:
        if self.n_folds is None:
            return on_new_rows(estimate, self.sample, self.level, bounded)
        uncertainty = cross_validated(estimate, self.sample, self.n_folds, bounded)
        return uncertainty.interval(estimate.value, self.level)

    def _paired_interval(self, difference: Estimate) -> Interval:
        if self.n_folds is None:
            return on_new_rows(difference, self.sample, self.level, bounded=False)
        uncertainty = paired(difference, self.sample, self.n_folds, self.is_unsteady)
        return uncertainty.interval(difference.value, self.level)

    def _plain_error(self) -> Estimated:
        error = float(np.mean(self.scores.decided != self.sample.y[self.scores.rows]))
        low, high = wilson(error, self.sample.n_groups, self.level)
        return Estimated(error, (float(low), float(high)))


def _longest_run(thresholds: Floats, flags: Flags) -> Interval | None:
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False))
    if not len(edges):
        return None
    starts, ends = edges[::2], edges[1::2]
    longest = (ends - starts).argmax()
    return float(thresholds[starts[longest]]), float(thresholds[ends[longest] - 1])
