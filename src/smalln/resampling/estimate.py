"""A measured value, with the part that each stored score has in its sampling error."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from smalln.arrays import Flags, Floats, Integers
from smalln.resampling.sample import Sample
from smalln.resampling.scores import Scores


@dataclass(frozen=True, eq=False)
class Estimate:
    """A function of `scores`, to first order.

    Attributes
    ----------
    parts : What each of the scores' entries adds to the value, beyond its class's mean.
    weights : How much each class's rows count.
    prior_effects : The value's derivative by each class's prior.
    one_unit : The most that one row counts, or one group.
    of_pairs : Whether it is a mean over pairs of rows, as the AUC is.
    swings : Whether it moves when a fit trades one class's errors for another's.
    scale_spread : If the value scales with each fit, the deviation of the logarithms of the scales.
    is_ratio : Whether all but the value are those of its logarithm.
    degrees : Those of freedom, if the classes' sizes do not tell them.
    model_variance : The textbook variance for a cohort of independent rows, if it has one.
    profile_interval : If it has a likelihood, gives the profile interval that corresponds to a
        Wald interval of this half-width.
    overlap : For a slope, the fewest independent rows whose removal separates the classes.
    """

    value: float
    scores: Scores
    parts: Floats
    weights: Floats
    prior_effects: Floats
    one_unit: float
    of_pairs: bool = False
    swings: bool = False
    scale_spread: float = 0
    is_ratio: bool = False
    degrees: float | None = None
    model_variance: float | None = None
    profile_interval: Callable[[float], tuple[float, float]] | None = None
    overlap: float = np.inf

    def group_parts(self, sample: Sample) -> Floats:
        """Each group's influence on the value, with the classes' sizes held fixed."""
        sums = np.bincount(sample.groups[self.scores.rows], self.parts, sample.n_groups)
        # In a mean over pairs, a row also counts in the losses of its partners.
        return np.asarray(2 * sums if self.of_pairs else sums, dtype=float)

    def std_error(self, sample: Sample) -> float:
        """If the groups' losses were independent."""
        return float(np.linalg.norm(self.group_parts(sample)))

    def less(self, other: Estimate) -> Estimate:
        """The paired difference from the same measure on the same splits."""
        return replace(
            self,
            value=self.value - other.value,
            parts=self.parts - other.parts,
            prior_effects=self.prior_effects - other.prior_effects,
            model_variance=None,
            profile_interval=None,
        )


def count_tested_rows(
    scores: Scores, sample: Sample, mask: Flags | slice = slice(None)
) -> Integers:
    """Count the entries in `mask` by fit and by class, as (fits, classes)."""
    counts = np.zeros((scores.n_fits, len(sample.names)), dtype=np.intp)
    np.add.at(counts, (scores.fits[mask], sample.y[scores.rows[mask]]), 1)
    return counts


def row_means(values: Floats, scores: Scores) -> Floats:
    """For each entry, the mean of `values` over all the fits that tested its row."""
    totals = np.bincount(scores.rows, values)
    return np.asarray(totals[scores.rows] / np.bincount(scores.rows)[scores.rows])


def entry_shares(scores: Scores, sample: Sample) -> Floats:
    """Each entry's share of its class. A row counts once, however many fits tested it."""
    times = np.bincount(scores.rows, minlength=len(sample.y))
    tested_rows = np.bincount(sample.y, times > 0)
    return np.asarray(1 / (times[scores.rows] * tested_rows[sample.y[scores.rows]]))


def row_weights(scores: Scores, sample: Sample) -> Floats:
    """Each entry's weight, in rows. A row counts once, and a class by its prior."""
    class_weights = sample.priors / sample.shares
    return np.asarray(class_weights[sample.y[scores.rows]] / np.bincount(scores.rows)[scores.rows])


def linear_estimate(value: float, influences: Floats, scores: Scores, sample: Sample) -> Estimate:
    """A `value` that moves as the population's mean of the entries' `influences` does."""
    y = sample.y[scores.rows]
    shares = entry_shares(scores, sample)
    by_class = np.bincount(y, shares * influences)
    return Estimate(
        value=value,
        scores=scores,
        parts=sample.priors[y] * shares * (influences - by_class[y]),
        weights=sample.priors,
        prior_effects=np.asarray(by_class, dtype=float),
        one_unit=float((sample.priors / sample.units).max()),
    )


def pooled_mean(
    losses: Floats, scores: Scores, sample: Sample, weights: Floats | None = None
) -> Estimate | None:
    """Of the classes' mean losses, by their `weights` or else by their priors.

    None if a class was never tested.
    """
    y = sample.y[scores.rows]
    n_classes = len(sample.names)
    if not np.bincount(y, minlength=n_classes).all():
        return None
    shares = entry_shares(scores, sample)
    by_class = np.bincount(y, shares * losses)
    prior_effects = by_class if weights is None else np.zeros(n_classes)
    weights = sample.priors if weights is None else weights
    return Estimate(
        value=_fraction(weights @ by_class),
        scores=scores,
        parts=weights[y] * shares * (losses - by_class[y]),
        weights=weights,
        prior_effects=np.asarray(prior_effects, dtype=float),
        one_unit=float((weights / sample.units).max()),
    )


def mean_over_fits(losses: Floats, scores: Scores, sample: Sample) -> Estimate | None:
    """Of each fit's loss of pairs, in which the classes count alike.

    An entry without a partner has the loss NaN. Only a fit with a loss in every class counts, and
    the result is None if there is no such fit.
    """
    y = sample.y[scores.rows]
    has_loss = ~np.isnan(losses)
    counts = count_tested_rows(scores, sample, has_loss)
    is_complete = counts.min(axis=1) > 0
    if not is_complete.any():
        return None
    is_used = has_loss & is_complete[scores.fits]
    shares = is_used / (is_complete.sum() * np.maximum(counts[scores.fits, y], 1))
    losses = np.where(is_used, losses, 0)
    by_class = np.bincount(y, shares * losses)
    weights = np.full(len(by_class), 1 / len(by_class))
    return Estimate(
        value=_fraction(weights @ by_class),
        scores=scores,
        parts=weights[y] * shares * (losses - by_class[y]),
        weights=weights,
        prior_effects=np.zeros(len(by_class)),
        one_unit=float((weights / sample.units).max()),
        of_pairs=True,
    )


def mean_over_pairs(
    wrong: Floats, pairs: Floats, scores: Scores, sample: Sample
) -> Estimate | None:
    """The share of all the entries' `pairs` that are `wrong`. None if there is no pair."""
    total = pairs.sum()
    if total < 0.5:
        return None
    value = _fraction(wrong.sum() / total)
    shares = np.bincount(sample.groups[scores.rows], pairs) / total
    return Estimate(
        value=value,
        scores=scores,
        parts=(wrong - value * pairs) / total,
        weights=np.full(len(sample.names), 1 / len(sample.names)),
        prior_effects=np.zeros(len(sample.names)),
        one_unit=float(shares.max()),
        of_pairs=True,
        degrees=float((shares**2).sum() ** 2 / (shares**4).sum() - 1),
    )


def _fraction(total: Floats | float) -> float:
    """Without the rounding errors of a long sum, so that equal counts give equal values."""
    return float(np.clip(np.round(total, 13), 0, 1))
