"""The confusion matrix of stored decisions, and the rates that follow from it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from smalln.arrays import Floats
from smalln.resampling.estimate import Estimate, entry_shares, pooled_mean
from smalln.resampling.sample import Sample
from smalln.resampling.scores import Scores

_INSIDE = 1e-7  # keeps an error off 0 and 1, where a rate's binomial variance would be 0 of 0
_STEP = 1e-30j  # a derivative by a complex step has no rounding error


class Cells(NamedTuple):
    """The population's shares of true positives, false negatives, and so on."""

    tp: Floats
    fn: Floats
    fp: Floats
    tn: Floats

    @classmethod
    def of(cls, errors: Floats, priors: Floats, positive: int) -> Cells:
        """From the two classes' errors."""
        negative = 1 - positive
        return cls(
            tp=priors[positive] * (1 - errors[positive]),
            fn=priors[positive] * errors[positive],
            fp=priors[negative] * errors[negative],
            tn=priors[negative] * (1 - errors[negative]),
        )


def confusion(scores: Scores, sample: Sample) -> Floats:
    """The share of each class, in the rows, that is put in each class, in the columns."""
    shares = np.zeros((len(sample.names), len(sample.names)))
    np.add.at(shares, (sample.y[scores.rows], scores.decided), entry_shares(scores, sample))
    return shares.round(13)


def confusion_cell(scores: Scores, sample: Sample, true: int, decided: int) -> Estimate:
    """The share of the `true` class that is put in the `decided` one."""
    only_true = np.eye(len(sample.names))[true]
    estimate = pooled_mean((scores.decided == decided).astype(float), scores, sample, only_true)
    assert estimate is not None
    return replace(estimate, swings=True)


def rate_estimate(
    rate: Callable[[Cells], Floats], scores: Scores, sample: Sample
) -> Estimate | None:
    """For two classes, by the delta method. None where the rate is undefined, as for 0 of 0."""

    def rate_at(errors: Floats, priors: Floats) -> Floats:
        return rate(Cells.of(errors, priors, sample.positive))

    errors = 1 - confusion(scores, sample).diagonal()
    with np.errstate(invalid="ignore", divide="ignore"):
        value = float(rate_at(errors, sample.priors))
    if not np.isfinite(value):
        return None

    inside = errors.clip(_INSIDE, 1 - _INSIDE)
    steps: NDArray[Any] = _STEP * np.eye(2)
    slopes = np.array([rate_at(inside + step, sample.priors).imag for step in steps]) / _STEP.imag
    effects = np.array([rate_at(inside, sample.priors + step).imag for step in steps]) / _STEP.imag
    # The units in the rate's denominator are those that give it its binomial variance.
    binomial = slopes**2 @ (inside * (1 - inside) / sample.units)
    if sample.has_own_priors:
        binomial += sample.shares @ (effects - sample.shares @ effects) ** 2 / sample.n_groups
    near_value = float(rate_at(inside, sample.priors))

    y = sample.y[scores.rows]
    misses = scores.decided != y
    return Estimate(
        value=value,
        scores=scores,
        parts=slopes[y] * entry_shares(scores, sample) * (misses - errors[y]),
        weights=np.abs(slopes),
        prior_effects=effects,
        one_unit=float(binomial / (near_value * (1 - near_value))),
        swings=True,
    )
