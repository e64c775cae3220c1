"""Every measure of a classifier, as a function of its stored scores.

docs/development.md shows how to add one.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from smalln.arrays import Floats
from smalln.resampling import row_losses
from smalln.resampling.calibration import (
    calibration_intercept,
    calibration_slope,
    observed_expected,
)
from smalln.resampling.estimate import Estimate, mean_over_fits, mean_over_pairs, pooled_mean
from smalln.resampling.net_benefit import net_benefit
from smalln.resampling.rates import Cells, confusion, rate_estimate
from smalln.resampling.sample import Sample
from smalln.resampling.scores import Scores


@dataclass(frozen=True, kw_only=True)
class Measure:
    """`label` is what readers call it. It is shown in `percent`, or as a plain number.

    `meaning` explains it to a reader from another field. A `bounded` one lies between 0 and 1.
    One that is best at some value between has no `is_higher_better`.
    """

    name: str
    label: str
    meaning: str = ""
    percent: bool = True
    bounded: bool = True
    is_higher_better: bool | None = None

    @property
    def of_decisions(self) -> bool:
        """Whether it follows from the classes that the rows were put in."""
        return False

    def estimate(self, scores: Scores, sample: Sample) -> Estimate | None:
        """None if these scores or these classes do not give it."""
        raise NotImplementedError

    def estimate_for_pooling(self, scores: Scores, sample: Sample) -> Estimate | None:
        """Return the estimate by which one site enters a meta-analysis."""
        return self.estimate(scores, sample)


@dataclass(frozen=True, kw_only=True)
class Loss(Measure):
    """A mean loss from 0 to 1, for any number of classes. It is forecast, and can rank classifiers.

    Attributes
    ----------
    by_row : Gives a row's loss in each fit that tested it.
    baseline : Gives the least loss that can be had without the features, from the priors.
    baseline_words : A sentence on that, with its {value} and the word for the {likeliest} class.
    is_higher_better : The measure is 1 less the loss.
    balanced : The classes count alike, and not by their priors.
    of_pairs : The loss is that of pairs of rows, and so is a mean over the fits.
    """

    baseline: Callable[[Floats], float]
    baseline_words: str = "Guessing would give {value}."
    by_row: Callable[[Scores, Sample], Floats | None] = row_losses.misses
    is_higher_better: bool = False
    balanced: bool = False
    of_pairs: bool = False

    @property
    def of_decisions(self) -> bool:
        """Whether it is a weighted mean of the classes' errors."""
        return self.by_row is row_losses.misses

    def weights(self, sample: Sample) -> Floats:
        return np.full(len(sample.names), 1 / len(sample.names)) if self.balanced else sample.priors

    def of(self, scores: Scores, sample: Sample) -> Estimate | None:
        """The loss, of which less is better."""
        if self.of_pairs:
            return _estimate_discordance(scores, sample)
        entry_losses = self.by_row(scores, sample)
        if entry_losses is None:
            return None
        weights = self.weights(sample) if self.balanced else None
        return pooled_mean(entry_losses, scores, sample, weights)

    def estimate(self, scores: Scores, sample: Sample) -> Estimate | None:
        loss = self.of(scores, sample)
        if loss is None or not self.is_higher_better:
            return loss
        return replace(
            loss, value=self.shown(loss.value), parts=-loss.parts, prior_effects=-loss.prior_effects
        )

    def chance(self, scores: Scores, sample: Sample) -> float:
        """The loss if the same scores were dealt to the rows at random."""
        if not self.of_decisions:
            return self.baseline(sample.priors)
        weights = self.weights(sample)
        return float(1 - weights @ confusion(scores, sample) @ weights)

    def shown(self, loss: float) -> float:
        """The measure for a loss, or the reverse."""
        return float(1 - loss if self.is_higher_better else loss)


@dataclass(frozen=True, kw_only=True)
class Rate(Measure):
    """An arithmetic expression in two classes' confusion matrix, from 0 to 1."""

    of: Callable[[Cells], Floats]
    is_higher_better: bool = True

    @property
    def of_decisions(self) -> bool:
        return True

    def estimate(self, scores: Scores, sample: Sample) -> Estimate | None:
        return rate_estimate(self.of, scores, sample) if len(sample.names) == 2 else None


@dataclass(frozen=True, kw_only=True)
class Statistic(Measure):
    """Any other function of two classes' scores."""

    of: Callable[[Scores, Sample], Estimate | None]

    def estimate(self, scores: Scores, sample: Sample) -> Estimate | None:
        return self.of(scores, sample) if len(sample.names) == 2 else None


@dataclass(frozen=True, kw_only=True)
class _Slope(Statistic):
    def estimate_for_pooling(self, scores: Scores, sample: Sample) -> Estimate | None:
        """Omit Firth's penalty. Inverse-variance weights already favour the smaller slopes."""
        return (
            calibration_slope(scores, sample, penalised=False) if len(sample.names) == 2 else None
        )


def _estimate_discordance(scores: Scores, sample: Sample) -> Estimate | None:
    """Estimate 1 less the AUC. In cross-validation, only rows of different groups are paired.

    A model ranks two rows of one group better than two unrelated rows, and a fold has a far larger
    fraction of such pairs than the sample has.
    """
    if scores.ranking is None:
        return None
    between_groups = scores.n_fits > 1 and sample.has_mixed_groups
    paired = row_losses.pool_single_group_fits(scores, sample) if between_groups else scores
    if sample.strata is not None:
        wrong, pairs = row_losses.pairs_within(sample.strata, paired, sample, between_groups)
        return mean_over_pairs(wrong, pairs, scores, sample)
    entry_losses = row_losses.discordance(paired, sample, between_groups)
    assert entry_losses is not None
    estimate = mean_over_fits(entry_losses, paired, sample)
    return None if estimate is None else replace(estimate, scores=scores)


def _brier(scores: Scores, sample: Sample) -> Estimate | None:
    squared_errors = row_losses.squared_errors(scores, sample)
    return None if squared_errors is None else pooled_mean(squared_errors, scores, sample)


ERROR = Loss(
    name="error",
    label="error",
    meaning="the share of new cases that are put in a wrong class.",
    baseline=lambda priors: float(1 - priors.max()),
    baseline_words="Always naming the {likeliest} class would be wrong on {value}.",
)
_ENTRIES = [
    ERROR,
    Loss(
        name="balanced_error",
        label="balanced error",
        meaning="the share of each class that is missed, averaged over the classes.",
        baseline=lambda priors: 1 - 1 / len(priors),
        balanced=True,
    ),
    Loss(
        name="auc",
        label="AUC",
        meaning="the chance that it ranks two cases of different classes the right way round.",
        percent=False,
        baseline=lambda priors: 0.5,
        by_row=row_losses.discordance,
        is_higher_better=True,
        balanced=True,
        of_pairs=True,
    ),
    Rate(
        name="sensitivity",
        label="sensitivity",
        meaning="the share of the positive cases that are found.",
        of=lambda c: c.tp / (c.tp + c.fn),
    ),
    Rate(
        name="specificity",
        label="specificity",
        meaning="the share of the other cases that are cleared.",
        of=lambda c: c.tn / (c.tn + c.fp),
    ),
    Rate(
        name="ppv",
        label="positive predictive value",
        meaning="the share of the cases called positive that are so.",
        of=lambda c: c.tp / (c.tp + c.fp),
    ),
    Rate(
        name="npv",
        label="negative predictive value",
        meaning="the share of the cases called negative that are so.",
        of=lambda c: c.tn / (c.tn + c.fn),
    ),
    Statistic(
        name="brier",
        label="Brier score",
        meaning="the mean squared error of the probabilities; 0 is perfect.",
        percent=False,
        of=_brier,
        is_higher_better=False,
    ),
    _Slope(
        name="calibration_slope",
        label="calibration slope",
        meaning="below 1 the probabilities are too extreme, and above 1 too timid.",
        percent=False,
        of=calibration_slope,
        bounded=False,
    ),
    Statistic(
        name="calibration_intercept",
        label="calibration intercept",
        meaning="above 0 the probabilities are too low on the whole, and below 0 too high.",
        percent=False,
        of=calibration_intercept,
        bounded=False,
    ),
    Statistic(
        name="observed_expected",
        label="observed over expected",
        meaning="the positive cases that occur, over those that the probabilities foretell.",
        percent=False,
        of=observed_expected,
        bounded=False,
    ),
    Statistic(
        name="net_benefit",
        label="net benefit",
        meaning="the true positives for each case, less the false ones at the threshold's odds.",
        percent=False,
        of=net_benefit,
        is_higher_better=True,
        bounded=False,
    ),
]
MEASURES = {entry.name: entry for entry in _ENTRIES}


def losses() -> dict[str, Loss]:
    return {name: each for name, each in MEASURES.items() if isinstance(each, Loss)}
