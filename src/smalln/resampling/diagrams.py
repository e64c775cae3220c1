"""The ROC curve and the calibration curve of stored scores, each with a pointwise band.

`variance` is a band's, as a multiple of that of a test on independent rows.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit
from sklearn.metrics import roc_curve

from smalln.arrays import Floats, Integers
from smalln.classifiers.likelihood import covariances, firth
from smalln.records import Part
from smalln.resampling.calibration import FLAT, compute_log_odds
from smalln.resampling.estimate import row_weights
from smalln.resampling.intervals import wilson, z_of
from smalln.resampling.sample import LEAST_ROWS, Sample
from smalln.resampling.scores import Scores

_RATES = np.linspace(0, 1, 51)
_SHOWN = (0.025, 0.975)  # the quantiles of the risks between which a calibration curve is drawn
_POINTS = 41
_THREE_KNOTS = (0.1, 0.5, 0.9)
_FOUR_KNOTS = (0.05, 0.35, 0.65, 0.95)
_MANY = 100  # rows of the rarer class, from which the spline has four knots
_BARS = 20
_HISTOGRAM_TOPS = (0.05, 0.1, 0.2, 0.5, 1)


@dataclass(frozen=True, eq=False)
class Diagram(Part):
    """The points of a curve, and the ends of its band at each."""

    x: list[float]
    y: list[float]
    low: list[float]
    high: list[float]


@dataclass(frozen=True, eq=False)
class Calibration(Diagram):
    """With the `histogram` of the risks: the share of the rows between each two of the `edges`."""

    edges: list[float] | None = None
    histogram: list[float] | None = None


def roc(scores: Scores, sample: Sample, level: float, variance: float = 1) -> Diagram | None:
    """Sensitivity against the rate of false positives; beyond two classes, the classes' mean.

    The fits' scores are pooled. The band joins Wilson's interval for the sensitivity with the
    curve's change over Wilson's interval for the rate.
    """
    if scores.ranking is None:
        return None
    rows, weights = _entries(scores)
    ranking = scores.ranking
    y = sample.y[rows]
    classes = [sample.positive] if len(sample.names) == 2 else range(len(sample.names))
    curves = [
        roc_curve(y == label, ranking[:, label], sample_weight=weights / sample.sizes[y])[:2]
        for label in classes
    ]
    found, others = (
        sample.units[sample.positive],
        sample.units.sum() - sample.units[sample.positive],
    )
    if len(classes) > 1:
        found = others = len(classes) ** 2 / (1 / sample.units).sum()

    def height(rates: Floats) -> Floats:
        return np.asarray(np.mean([np.interp(rates, *curve) for curve in curves], axis=0)).clip(
            0, 1
        )

    middle = height(_RATES)
    sideways = np.array([height(rates) for rates in wilson(_RATES, others / variance, level)])
    below, above = np.hypot(wilson(middle, found / variance, level) - middle, sideways - middle)
    low = np.maximum.accumulate(middle - below).clip(0, middle)
    high = np.minimum.accumulate((middle + above)[::-1])[::-1].clip(middle, 1)
    return _diagram(_RATES, middle, low, high)


def calibration_curve(
    scores: Scores, sample: Sample, level: float, variance: float = 1
) -> Calibration | None:
    """The share of positive rows against their probability, over the middle 95% of those.

    It is a logistic regression on a restricted cubic spline of the log odds, with Firth's penalty.
    Beyond two classes, it is the share that is right against the likeliest class's probability.
    Probabilities of 0 and 1 have no log odds, and count only in the histogram.
    """
    if scores.probabilities is None:
        return None
    y = sample.y[scores.rows]
    asked = scores.probabilities.argmax(axis=1)
    if len(sample.names) == 2:
        asked = np.full(len(y), sample.positive)
    risks = scores.probabilities[np.arange(len(y)), asked]
    events = (y == asked).astype(float)
    weights = row_weights(scores, sample)
    log_odds = compute_log_odds(scores.probabilities, asked)
    is_included = np.isfinite(log_odds)
    if len(np.unique(scores.rows[is_included])) < LEAST_ROWS:
        return None
    edges, histogram = _compute_histogram(risks, weights)
    risks, events, weights = risks[is_included], events[is_included], weights[is_included]
    log_odds, groups = log_odds[is_included], sample.groups[scores.rows[is_included]]

    # The ends are rounded, so that they are no row's own risk.
    first, last = (float(f"{end:.2g}") for end in np.quantile(risks, _SHOWN))
    x = np.unique(np.linspace(first, last, _POINTS).round(12))
    spline = _spline(log_odds, many=min(weights @ events, weights @ (1 - events)) >= _MANY)
    design = spline(log_odds)
    terms = firth(design, events, weights)
    # An end that was rounded to 0 or 1 has no log odds, and is evaluated at its quantile.
    x_odds = logit(x.clip(0, 1))
    points = spline(np.where(np.isinf(x_odds), x_odds.clip(*np.quantile(log_odds, _SHOWN)), x_odds))
    variances = [
        np.vecdot(points @ covariance, points)
        for covariance in covariances(design, terms, events, weights, groups)
    ]
    spread = variance * np.maximum(np.max(variances, axis=0), 0)
    reach = z_of(level) * np.sqrt(spread)
    middle, low, high = (expit(points @ terms + side * reach) for side in (0, -1, 1))
    # As for a rate, an end within half a row of 0 or 1 is moved there.
    half_a_row = middle * (1 - middle) * spread / 2
    low[low < half_a_row] = 0
    high[1 - high < half_a_row] = 1

    columns = (x, middle, low, high, edges, histogram)
    return Calibration(*(column.tolist() for column in columns))


def _compute_histogram(risks: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Return the bin edges, and the weighted fraction of the `risks` in each bin."""
    top = next(top for top in _HISTOGRAM_TOPS if top >= min(risks.max(), 1) - 1e-9)
    counts, edges = np.histogram(risks.clip(0, top), _BARS, (0, top), weights=weights)
    return edges, counts / counts.sum()


def _spline(odds: Floats, many: bool) -> Callable[[Floats], Floats]:
    """Gives the design. The knots are at Harrell's quantiles; with too few, it is a line."""
    if odds.std() < FLAT:
        return lambda values: np.ones((len(values), 1))
    centre = odds.mean()
    scale = odds.std()
    knots = np.unique(np.quantile((odds - centre) / scale, _FOUR_KNOTS if many else _THREE_KNOTS))
    if len(np.unique(odds.round(6))) <= 2 * len(knots):
        knots = knots[:0]

    def design(values: Floats) -> Floats:
        z = (values - centre) / scale
        cubes = np.maximum(z[:, None] - knots, 0) ** 3
        bends = (cubes[:, :-1] - cubes[:, -1:]) / (knots[-1:] - knots[:-1])
        return np.column_stack([np.ones(len(z)), z, bends[:, :-1] - bends[:, -1:]])

    return design


def _entries(scores: Scores) -> tuple[Integers, Floats]:
    """The row of each held-out score, and a weight by which every row counts once."""
    return scores.rows, np.asarray(1 / np.bincount(scores.rows)[scores.rows])


def _diagram(*columns: Floats) -> Diagram:
    return Diagram(*(column.tolist() for column in columns))
