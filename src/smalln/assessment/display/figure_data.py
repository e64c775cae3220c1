"""The numbers that an assessment's figure draws, as a tidy table."""

from collections.abc import Iterator, Mapping

import numpy as np
import pandas as pd

from smalln.assessment.display.clinical_wording import compared_measure
from smalln.assessment.display.phrases import label_pooled
from smalln.assessment.display.tabulation import rows_of_estimate
from smalln.assessment.record import Figures, Record, Selection, Subset, Value
from smalln.resampling.diagrams import Calibration, Diagram
from smalln.resampling.evaluation import DecisionCurve
from smalln.resampling.pooling import PooledMeasures

_Row = dict[str, object]


def points_of(result: Record) -> pd.DataFrame:
    of_all = pd.DataFrame(_learning_curves(result))
    of_headline = pd.DataFrame(_of_the_headline(result)).assign(classifier=result.recommended)
    return pd.concat([of_all.astype(object), of_headline.astype(object)])


def _learning_curves(result: Record) -> Iterator[_Row]:
    """Of the error, and of the leading measure if it is another."""
    for name, rule in result.classifiers.items():
        rows = rows_of_estimate(rule, result)
        for measure in sorted({"error", result.measure} & rule.measures.keys()):
            figures = rule.measures[measure]
            training = np.nan if figures.training is None else figures.training
            kinds = {
                "training": [Value(rows, training, (np.nan, np.nan))],
                "measured": figures.measured or [],
                "true": [Value(rows, figures.estimate, figures.interval)],
                "forecast": figures.forecast or [],
            }
            for kind, points in kinds.items():
                for point in points:
                    low, high = point.interval
                    place = {"classifier": name, "kind": kind, "rows": point.rows}
                    band = {"low": low, "high": high}
                    yield {**place, **band, "measure": measure, "estimate": point.estimate}


def _of_the_headline(result: Record) -> Iterator[_Row]:
    for true, shares in result.headline.confusion.items():
        for decided, share in shares.items():
            yield {"kind": "confusion", "class": true, "put_in": decided, "estimate": share}

    baseline = result.leading.baseline(np.array(list(result.priors.values())))
    unaided = result.leading.shown(baseline)
    yield {"kind": "without the features", "measure": result.measure, "estimate": unaided}

    rates = result.headline.measures
    if "sensitivity" in rates:
        false_positives = 1 - rates["specificity"].estimate
        sensitivity = rates["sensitivity"].estimate
        yield {"kind": "roc at the threshold", "x": false_positives, "estimate": sensitivity}
    is_drawn = result.threshold is not None or result.added_value is not None
    yield from of_curves(
        result.roc, result.calibration, result.decision_curve if is_drawn else None
    )
    new = result.validation
    if new:
        decisions = new.decision_curve if is_drawn else None
        yield from of_curves(new.roc, new.calibration, decisions, "new rows' ")
    if result.added_value:
        yield from of_curves(None, None, result.added_value.baseline_curve, "baseline's ")
    yield from of_subsets("subgroup", result.subgroups, compared_measure(result))
    yield from of_subsets("site", result.sites, compared_measure(result))
    if result.across_sites:
        yield from list_pooled_rows(result.across_sites, compared_measure(result))
    if result.target:
        yield {"kind": "target", "measure": result.target.measure, "estimate": result.target.value}
    if result.selection:
        yield from _selection(result.selection, result.measure)


def of_curves(
    roc: Diagram | None,
    calibration: Calibration | None,
    decisions: DecisionCurve | None,
    whose: str = "",
) -> Iterator[_Row]:
    yield from _curve(f"{whose}roc", roc)
    yield from _curve(f"{whose}calibration", calibration)
    if calibration and calibration.edges and calibration.histogram:
        for start, share in zip(calibration.edges, calibration.histogram, strict=False):
            yield {"kind": f"{whose}histogram", "x": start, "estimate": share}
    if decisions:
        band = Diagram(decisions.threshold, decisions.net_benefit, decisions.low, decisions.high)
        yield from _curve(f"{whose}net benefit", band)
        for threshold, benefit in zip(decisions.threshold, decisions.treat_all, strict=True):
            yield {"kind": f"{whose}treat all", "x": threshold, "estimate": benefit}


def list_pooled_rows(pooled: PooledMeasures, measure: str) -> Iterator[_Row]:
    """Yield the rows of the pooled `measure`, and of its prediction interval."""
    figures = {label: Figures(measures) for label, measures in label_pooled(pooled).items()}
    yield from of_subsets("across sites", figures, measure)


def of_subsets(
    kind: str, subsets: Mapping[str, Subset | Figures] | None, measure: str
) -> Iterator[_Row]:
    for name, subset in (subsets or {}).items():
        if measure in subset.measures:
            figure = subset.measures[measure]
            low, high = figure.interval
            place = {"kind": kind, "subset": name, "measure": measure}
            yield {**place, "estimate": figure.estimate, "low": low, "high": high}


def _curve(kind: str, curve: Diagram | None) -> Iterator[_Row]:
    if curve is None:
        return
    for x, y, low, high in zip(curve.x, curve.y, curve.low, curve.high, strict=True):
        yield {"kind": kind, "x": x, "estimate": y, "low": low, "high": high}


def _selection(selection: Selection, measure: str) -> Iterator[_Row]:
    yield {"kind": "number kept", "x": selection.count}
    for feature in selection.features:
        yield {"kind": "kept", "feature": feature.name, "estimate": feature.share}
    for tried in selection.by_count:
        for way, measures in [("inside", tried.inside), ("on_all_rows", tried.on_all_rows)]:
            if measure in measures:
                low, high = measures[measure].interval
                place = {"kind": f"selected {way}", "measure": measure, "x": tried.count}
                yield {**place, "estimate": measures[measure].estimate, "low": low, "high": high}
