"""The net benefit of acting on stored risks (Vickers and Elkin 2006)."""

from dataclasses import replace

import numpy as np

from smalln.arrays import Flags
from smalln.resampling.estimate import Estimate, linear_estimate, row_weights
from smalln.resampling.sample import Sample
from smalln.resampling.scores import Scores
from smalln.resampling.threshold import reaches


def net_benefit(scores: Scores, sample: Sample) -> Estimate | None:
    """At the sample's threshold, if it has one."""
    if scores.probabilities is None or sample.threshold is None:
        return None
    is_treated = reaches(scores.probabilities[:, sample.positive], sample.threshold)
    return benefit_of(is_treated, sample.threshold, scores, sample)


def benefit_of(is_treated: Flags, threshold: float, scores: Scores, sample: Sample) -> Estimate:
    """The true positives for each case, less the false ones at the threshold's odds."""
    gains = np.full(2, -threshold / (1 - threshold))
    gains[sample.positive] = 1
    benefits = is_treated * gains[sample.y[scores.rows]]
    value = np.average(benefits, weights=row_weights(scores, sample))
    return replace(
        linear_estimate(round(float(value), 13), benefits, scores, sample),
        one_unit=float((np.abs(gains) * sample.priors / sample.units).max()),
        swings=True,
    )
