"""What a reader of an assessment should know about this table and these classifiers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import ceil

import numpy as np

from smalln.arrays import Floats
from smalln.assessment.cross_validation import Fitted
from smalln.assessment.record import CONFOUNDED, BatchEffect, RuleAssessment
from smalln.assessment.request import Request
from smalln.display.numbers import percent, written
from smalln.forecast.curve import FACTORS
from smalln.resampling.measures import Loss, losses
from smalln.resampling.sample import Sample
from smalln.resampling.splits import INNER_SHARE
from smalln.resampling.threshold import Aim
from smalln.tables.table import listed

NO_RANK_EQUATION = (
    "No equation is given, since a rank can be computed only from the training values. To apply "
    "the model to new rows, use `predict`."
)
_EVENTS = 20  # with fewer, one row moves a class's rate by over 5 points
_TAIL = 8  # times as far from the median to the 95th percentile as to the 5th
_SKEWED = 0.1  # of the features


def few_events(sample: Sample, request: Request) -> Iterator[str]:
    """The error rests on all the rows, so a rare class matters to it only if it is very rare."""
    measure = losses()[request.measure]
    rarest = int(sample.units.argmin())
    needs = []  # the least rows, of which class, and for what
    if measure.balanced:
        needs.append((2 * _EVENTS // len(sample.names), rarest, f"the {measure.label}"))
    if sample.shares[rarest] < 0.5 / len(sample.names):
        needs.append((_EVENTS // 2, rarest, "the error to say anything about that class"))
    if request.aim and request.threshold is None:
        name, value = request.aim
        # The least of m scores leaves m / (m + 1) of new ones above it.
        least = max(ceil(value / (1 - value) / INNER_SHARE - 1e-9), _EVENTS)
        needs.append(
            (least, Aim(name, value, sample.positive).held, f"a {name} of {percent(value)}")
        )
    short = [need for need in needs if sample.units[need[1]] < need[0]]
    if short:
        (least, label, purpose) = max(short)
        rows = len(sample.y)
        count = sample.units[label]
        unit = "rows" if sample.n_groups == rows else "groups"
        yield (
            f"There are too few events for {purpose}: {listed([sample.names[label]])} has only "
            f"{count} {unit}. Quote the interval, not the estimate, and collect at least {least}; "
            f"at the present shares that takes about {ceil(least * rows / count):,} rows in all."
        )


def of_batches(batch: BatchEffect) -> str:
    undo = "If the column is no batch, set `batch` to none."
    if batch.verdict == CONFOUNDED:
        return (
            f"The batch, {batch.column!r}, predicts the class. So the headline is the AUC within "
            "the batches, and the labels were permuted within them. All the other measures are "
            f"confounded: they may show only how the batches differ. {undo}"
        )
    return (
        f"The batch, {batch.column!r}, and the class coincide, or all but do, so the table cannot "
        "tell them apart. Every measure is confounded, and none should be reported. Measure rows "
        f"of different classes in one batch. {undo}"
    )


def of_skew(X: Floats, names: list[str]) -> Iterator[str]:
    """By quantiles, so that one wild value is no skew.

    A column that is mostly zeros, or reaches far below zero, is left: a logarithm helps it little.
    """
    low, middle, high = (np.nanquantile if np.isnan(X).any() else np.quantile)(
        X[:: -(-len(X) // 2000)], [0.05, 0.5, 0.95], axis=0
    )
    tails = (high - middle) / np.where((middle > low) & (low > -high / _TAIL), middle - low, np.inf)
    skewed = [
        p for p in np.argsort(-tails)[: (tails > _TAIL).sum()] if len(np.unique(X[:, p])) >= 10
    ]
    if len(skewed) >= _SKEWED * len(names):
        yield (
            f"Heavily skewed: {listed(names[place] for place in skewed)}. A few large values then "
            "decide most classifiers. Set `transform` to log, or to rank."
        )


def far_sizes(at: Sequence[int], rows: int) -> Iterator[str]:
    if max(at, default=0) > FACTORS[-1] * rows:
        yield (
            f"Forecasts have been checked up to {FACTORS[-1]} times the rows, which is "
            f"{FACTORS[-1] * rows:,} here. Take those for more rows as a guess."
        )


def missed_classes(rule: RuleAssessment, sample: Sample, request: Request) -> Iterator[str]:
    measure = losses()[request.measure]
    missed = {name: p.error for name, p in rule.class_errors.items() if p.error > 0.5}
    if not missed or request.aim:
        return
    worst = sorted(missed, key=missed.__getitem__, reverse=True)
    shown = ", ".join(f"{written(missed[name])} of {listed([name])}" for name in worst[:5])
    more = f", and most of {len(worst) - 5} other classes" if len(worst) > 5 else ""
    least = min(sample.priors[sample.names.index(name)] for name in missed)
    is_outweighed = least < 0.99 / len(sample.names)
    is_outweighed &= not (measure.balanced and measure.of_decisions)
    remedy = (
        "The error favours a larger class over a smaller one. To count the classes alike, set "
        "`measure` to balanced_error; or give that class more weight with `priors`."
        if is_outweighed
        else "Its size is not the cause, so balanced_error will not fix it. To favour a class "
        "at the others' cost, rank by the error and give it more weight with `priors`."
    )
    if len(sample.names) == 2:
        remedy += " Or set the risk at which to act as `threshold`, or aim for a `sensitivity`."
    yield f"The {rule.label} classifier misses {shown}{more}. {remedy}"


def of_shape(
    sample: Sample, fitted: Mapping[str, Fitted], signal: bool, advised: Iterable[str]
) -> Iterator[str]:
    rows, dim = sample.X.shape
    for features in {fitted[name].scores.features for name in advised if fitted[name].shrunken}:
        if features / 10 <= rows <= 2 * features:
            peak = (
                "can make Fisher's classifier worse before they make it better"
                if rows < features + len(sample.names)
                else "help Fisher's classifier greatly"
            )
            yield (
                f"There are {rows:,} rows for {features:,} features. Fisher's classifier is at its "
                f"worst where the two are about equal, so more rows {peak}. The regularised one "
                "has no peak."
            )
    if signal and 2 * dim >= rows:
        yield (
            "If these features were picked from a larger set by looking at these labels, every "
            "error here is too low. Assess the whole set instead."
        )


def of_classifiers(
    rules: Mapping[str, RuleAssessment], measure: Loss, beyond_chance: list[str]
) -> Iterator[str]:
    """`beyond_chance` are those that plainly beat chance, though the test found nothing."""
    if beyond_chance:
        yield (
            f"The permutation test found nothing, but {listed(beyond_chance)} did far better than "
            "chance. The classes may differ in a way that the test does not look for."
        )
    unranked = [name for name, rule in rules.items() if measure.name not in rule.measures]
    if unranked:
        yield (
            f"Not ranked, for want of the scores that the {measure.label} needs: "
            f"{listed(unranked)}. An estimator gives them by predict_proba or decision_function."
        )


def notes(rules: Mapping[str, RuleAssessment], rows: int) -> Iterator[str]:
    for used in dict.fromkeys(rule.rows_used for rule in rules.values() if rule.rows_used < rows):
        names = ", ".join(name for name, rule in rules.items() if rule.rows_used == used)
        yield (
            f"To save time, a random subsample of {used:,} rows was used for: {names}. Their "
            "figures are for that many rows; name one as `primary` to have it measured on all."
        )
