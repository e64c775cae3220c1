"""One classifier's figures, from its stored scores."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from smalln.assessment.cross_validation import Fitted
from smalln.assessment.record import MeasureAssessment, Point, RuleAssessment, Value
from smalln.assessment.request import Request
from smalln.forecast.calibration import calibration
from smalln.forecast.curve import FACTORS, Curve
from smalln.forecast.measurement import measurement
from smalln.resampling.estimate import Estimate
from smalln.resampling.measures import ERROR, MEASURES, Loss, Measure, losses
from smalln.resampling.rates import confusion_cell
from smalln.resampling.uncertainty import Interval, Uncertainty, cross_validated
from smalln.theory.cells import m_prime_with_bias
from smalln.theory.curve_table import tabulated_bias


def curves_of(fitted: Fitted, corrections: Mapping[str, float], signal: bool) -> dict[str, Curve]:
    """For each loss that the classifier gives. A curve starts at the corrected figure."""
    sample = fitted.sample
    curves = {}
    for name, loss in losses().items():
        measured = measurement(fitted.scores, loss, sample)
        held_out = loss.of(fitted.scores.held_out, sample)
        if measured is None or held_out is None:
            continue
        measured = measured._replace(today=min(measured.today + corrections.get(name, 0), 1))
        shrunken = None if fitted.shrunken is None else measurement(fitted.shrunken, loss, sample)
        curves[name] = Curve(
            measured,
            _uncertainty(held_out, fitted),
            calibration(),
            signal=signal or measured.is_far_beyond_chance,
            shrunken=shrunken,
        )
    return curves


def performance(
    fitted: Fitted, curves: Mapping[str, Curve], request: Request, n_rows: int
) -> RuleAssessment:
    """The table has `n_rows`, of which the classifier may have been measured on fewer."""
    sample = fitted.sample
    scores = fitted.scores
    measures = {}
    for name, measure in MEASURES.items():
        if isinstance(measure, Loss) and name in curves:
            measures[name] = _with_curve(measure, fitted, curves[name], request, n_rows)
        elif (plain := _measured(measure, fitted, request.level)) is not None:
            measures[name] = plain
    error = measures[ERROR.name]
    training_error = curves[ERROR.name].found.training
    shares, intervals = _confusion(fitted, request.level)
    m_prime, implied_bias = _capacity(fitted, training_error)
    sizes = dict(zip(sample.names, sample.sizes.tolist(), strict=True))
    curve_fits = sum(each.n_fits for each in scores.learning_curve.values())
    return RuleAssessment(
        training_error=training_error,
        true_error=error.estimate,
        interval=error.interval,
        class_errors={
            label: Point(sizes[label], 1 - shares[label][label], _mirrored(intervals[label][label]))
            for label in shares
        },
        m_prime=m_prime,
        implied_bias=implied_bias,
        measured=[Point(v.rows, v.estimate, v.interval) for v in error.measured or []],
        forecast=[Point(v.rows, v.estimate, v.interval) for v in error.forecast or []],
        rows_used=len(sample.y),
        label=fitted.classifier.label,
        description=fitted.classifier.sentence,
        measures=measures,
        confusion=shares,
        confusion_intervals=intervals,
        splits=scores.held_out.n_fits + curve_fits,
        folds=scores.held_out.n_fits,
        repeats=len(scores.folds),
        estimator=fitted.classifier.code,
        reads_given=fitted.classifier.reads == "given",
    )


def _uncertainty(estimate: Estimate, fitted: Fitted) -> Uncertainty:
    return cross_validated(estimate, fitted.sample, fitted.scores.n_folds)


def _measured(measure: Measure, fitted: Fitted, level: float) -> MeasureAssessment | None:
    held_out = fitted.evaluation(level).measures([measure.name]).get(measure.name)
    if held_out is None:
        return None
    training = measure.estimate(fitted.scores.training, fitted.sample)
    return MeasureAssessment(
        training=None if training is None else training.value,
        estimate=held_out.estimate,
        interval=held_out.interval,
        cross_validated=held_out.estimate,
    )


def _with_curve(
    loss: Loss, fitted: Fitted, curve: Curve, request: Request, n_rows: int
) -> MeasureAssessment:
    def value(size: float, middle: float, low: float, high: float) -> Value:
        interval = (low, high)
        return Value(
            round(size),
            loss.shown(middle),
            _mirrored(interval) if loss.is_higher_better else interval,
        )

    level = request.level
    measured = [
        (size, held_out, *curve.uncertainty.interval(held_out, level))
        for size, held_out in _learning_curve(loss, fitted)
    ]
    sizes = sorted({*(round(factor * n_rows) for factor in FACTORS), *request.at, n_rows})
    today = (curve.rows, curve.found.today, *curve.uncertainty.interval(curve.found.today, level))
    points = []
    for size in sizes:
        if size < curve.rows:
            points.append(_interpolated(size, [*measured, today], curve.found.chance))
        elif size > curve.rows:
            low, high = curve.band(size, level)
            points.append((size, float(curve.losses(size)), float(low), float(high)))
        elif size in request.at:
            points.append(today)
    now = value(*today)
    usual_value = value(*measured[-1]).estimate
    if loss.of_pairs and fitted.sample.has_mixed_groups:
        usual_value = _measure_without_groups(loss, fitted)
    return MeasureAssessment(
        training=loss.shown(curve.found.training),
        estimate=now.estimate,
        interval=now.interval,
        cross_validated=usual_value,
        measured=[value(*point) for point in measured],
        forecast=[value(*point) for point in points],
    )


def _measure_without_groups(loss: Loss, fitted: Fitted) -> float:
    """Return the held-out measure as scikit-learn computes it, whose AUC pairs any two rows."""
    sample = fitted.sample
    held_out = loss.of(fitted.scores.held_out, replace(sample, groups=np.arange(len(sample.y))))
    assert held_out is not None
    return loss.shown(held_out.value)


def _learning_curve(loss: Loss, fitted: Fitted) -> Iterator[tuple[float, float]]:
    """The mean training rows and the held-out loss, ending with the cross-validation's."""
    n_rows = len(fitted.sample.y)
    held_out = fitted.scores.held_out
    most = held_out.training_rows(n_rows)
    for scores in [*fitted.scores.learning_curve.values(), held_out]:
        size = scores.training_rows(n_rows)
        estimate = loss.of(scores, fitted.sample)
        if estimate is not None and (size < most or scores is held_out):
            yield size, estimate.value


def _interpolated(
    size: int, known: Sequence[tuple[float, float, float, float]], chance: float
) -> tuple[float, float, float, float]:
    """Fewer rows than were used are read off the measurements, which begin from chance."""
    _, _, first_low, first_high = known[0]
    start = (1, chance, min(chance, first_low), max(chance, first_high))
    sizes, *columns = np.array([start, *known]).T
    middle, low, high = (float(np.interp(np.log(size), np.log(sizes), each)) for each in columns)
    return size, middle, low, high


def _confusion(
    fitted: Fitted, level: float
) -> tuple[dict[str, dict[str, float]], dict[str, dict[str, Interval]]]:
    """By true and then by decided class: the share of the true class's rows, and its interval."""
    names = fitted.sample.names
    shares: dict[str, dict[str, float]] = {label: {} for label in sorted(names)}
    intervals: dict[str, dict[str, Interval]] = {label: {} for label in sorted(names)}
    for true in shares:
        for decided in shares:
            places = names.index(true), names.index(decided)
            cell = confusion_cell(fitted.scores.held_out, fitted.sample, *places)
            shares[true][decided] = cell.value
            intervals[true][decided] = _uncertainty(cell, fitted).interval(cell.value, level)
    return shares, intervals


def _mirrored(interval: Interval) -> Interval:
    """That of 1 less the value."""
    low, high = interval
    return 1 - high, 1 - low


def _capacity(fitted: Fitted, training_error: float) -> tuple[float | None, float | None]:
    """M', which is None for a rule that fits no random label, and the bias that it implies."""
    errors = fitted.scores.random_errors
    if not len(errors):
        return None, None
    m_prime = m_prime_with_bias(0.5 - float(errors.mean()))
    if m_prime == np.inf:
        return None, 0.0
    return m_prime, tabulated_bias(m_prime, training_error)
