"""What `assess` says of each pilot, beside the truth. A row is one figure with its interval."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
from pilots import Pilot, Pilots
from scipy.optimize import brentq
from sklearn.model_selection import StratifiedGroupKFold, cross_val_score

from smalln.assessment.conclusion import concluded
from smalln.assessment.cross_validation import Fits
from smalln.assessment.model.fitted import fitted_model, model_labels
from smalln.assessment.model_choice import choose
from smalln.assessment.record import Record, RuleAssessment
from smalln.assessment.request import Goal
from smalln.resampling.intervals import LEVEL, z_of
from smalln.resampling.measures import losses
from smalln.resampling.sample import Sample

DEFAULT = "regularised"
_WITHOUT_DEFAULT = ["knn", "logistic", "svm", "forest"]
_TARGETS = (0.05, 0.1, 0.15, 0.2, 0.3, 0.4)  # errors, which the pilots take in turn


def judged(pilots: Pilots, count: int) -> pd.DataFrame:
    """`role` says which classifier a figure is for, and `factor` for what multiple of the rows."""
    condition = pilots.condition
    rows = []
    for seed in range(count):
        pilot = pilots.pilot(seed)
        about = {"family": condition.family, "condition": condition.name, "seed": seed}
        about["signal"] = pilot.has_signal
        rows += [about | row for row in _figures(pilot)]
    return pd.DataFrame(rows)


def _figures(pilot: Pilot) -> Iterator[dict]:
    record = _record(pilot, list(pilot.fitted), "error")
    yield from _headline(pilot, record, "headline")
    yield from _chances(pilot, record)
    if len(pilot.fitted) == 1:
        return
    yield from _headline(pilot, _record(pilot, list(pilot.fitted), "auc"), "headline by AUC")
    for measure, role in [("error", "best of four"), ("auc", "best of four by AUC")]:
        yield from _headline(pilot, _record(pilot, _WITHOUT_DEFAULT, measure), role)
    for name, fitted in pilot.fitted.items():
        alone = _record(pilot, [name], "error")
        yield from ({"role": name} | row for row in _rule(pilot, name, alone.classifiers[name]))
        if name == DEFAULT:
            continue
        default = pilot.fitted[DEFAULT].evaluation(LEVEL)
        for loss, difference in fitted.evaluation(LEVEL).less(default, losses()).items():
            truth = pilot.truths[1][name, loss] - pilot.truths[1][DEFAULT, loss]
            yield {"role": name} | _row(
                "difference", difference.estimate, difference.interval, truth
            )


def _record(pilot: Pilot, names: list[str], measure: str) -> Record:
    """As `assess` gives it. The classifiers decide alike whether the error or the AUC leads."""
    seed = pilot.problem.request.seed
    target = Goal("error", _TARGETS[seed % len(_TARGETS)])
    request = replace(pilot.problem.request, measure=measure, target=target)
    fitted = {name: pilot.fitted[name] for name in names}
    choice = choose(fitted, losses()[measure], pilot.has_signal, len(pilot.problem.whole.y), seed)
    return concluded(Fits(fitted, fitted, {}), choice, pilot.p_value, request)


def _headline(pilot: Pilot, record: Record, role: str) -> Iterator[dict]:
    name = record.recommended
    for row in _rule(pilot, name, record.classifiers[name]):
        yield {"role": role} | row
    if len(record.classifiers) > 1:
        loss = losses()[record.measure]
        truths = {each: loss.shown(pilot.truths[1][each, loss.name]) for each in record.classifiers}
        best = min(
            record.classifiers,
            key=lambda each: loss.shown(record.classifiers[each].measures[loss.name].uncorrected),
        )
        least = min(truths.values())
        regrets = {"regret": truths[name] - least, "regret of CV": truths[best] - least}
        yield {"role": role, "measure": "choice", "default kept": float(name == DEFAULT)} | regrets


def _rule(pilot: Pilot, name: str, rule: RuleAssessment) -> Iterator[dict]:
    now = pilot.truths[1]
    for label, point in rule.class_errors.items():
        yield _row("class error", point.error, point.interval, now[name, f"class {label}"])
    for measure, own in rule.measures.items():
        if np.isnan(now.get((name, measure), np.nan)):
            continue
        row = _row(measure, own.estimate, own.interval, now[name, measure])
        if measure in losses() and len(rule.class_errors) == 2:
            row["prototype"] = _prototype_width(measure, own.cross_validated, pilot.problem.whole)
        yield row
        for point in own.forecast or []:
            factor = point.rows / rule.rows_used
            if factor in pilot.truths:
                truth = pilot.truths[factor][name, measure]
                later = _row(measure, point.estimate, point.interval, truth)
                yield later | {"factor": int(factor), "today": own.estimate}


def _chances(pilot: Pilot, record: Record) -> Iterator[dict]:
    for each in record.target["chances"][1:]:
        if (truths := pilot.truths.get(each["rows"] // record.rows)) is not None:
            reached = truths[record.recommended, "error"] <= record.target["value"]
            yield {"measure": "chance", "estimate": each["chance"], "truth": float(reached)}


def _row(measure: str, estimate: float, interval: tuple[float, float], truth: float) -> dict:
    low, high = interval
    covered = low - 1e-9 <= truth <= high + 1e-9
    figures = {"estimate": estimate, "truth": truth, "covered": float(covered), "width": high - low}
    return {"measure": measure, "factor": 1} | figures


def _prototype_width(measure: str, value: float, sample: Sample) -> float:
    """Of the score interval with twice Wilson's variance, or for the AUC twice Newcombe's."""
    m, n = sample.units
    half = (m + n) / 2 - 1
    weights = losses()[measure].weights(sample)

    def excess(theta: float) -> float:
        variance = theta * (1 - theta) * (weights**2 / sample.units).sum()
        if measure == "auc":
            pairs = 1 + half * (1 - theta) / (2 - theta) + half * theta / (1 + theta)
            variance = theta * (1 - theta) * pairs / (m * n)
        return (value - theta) ** 2 - z_of(LEVEL) ** 2 * 2 * variance

    inside = np.clip(value, 1e-9, 1 - 1e-9)
    low, high = (end if excess(end) < 1e-15 else brentq(excess, end, inside) for end in (0, 1))
    return high - low


def peer_optimism(pilots: Pilots, count: int, role: str, measure: str) -> float:
    """Of scikit-learn's own 10-fold cross-validation. For a headline, of the default classifier."""
    excesses = []
    for seed in range(count):
        pilot = pilots.pilot(seed)
        name = role if role in pilot.fitted else DEFAULT
        excesses.append(_peer_estimate(pilot, name, measure) - pilot.truths[1][name, measure])
    return np.mean(excesses) if measure == "auc" else -np.mean(excesses)


def _peer_estimate(pilot: Pilot, name: str, measure: str) -> float:
    whole = pilot.problem.whole
    auc = "roc_auc" if len(whole.names) == 2 else "roc_auc_ovo"
    scoring = {"error": "accuracy", "balanced_error": "balanced_accuracy", "auc": auc}[measure]
    folds = StratifiedGroupKFold(10, shuffle=True, random_state=pilot.problem.request.seed)
    model = fitted_model(pilot.problem, name)[1:]  # the rows are numbers already
    y = model_labels(pilot.problem)[whole.y]
    scores = cross_val_score(model, whole.X, y, groups=whole.groups, cv=folds, scoring=scoring)
    return np.nanmean(scores) if measure == "auc" else 1 - np.nanmean(scores)
