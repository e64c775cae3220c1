"""The answers that follow from the stored scores. Nothing is fitted here."""

import hashlib
from collections.abc import Mapping
from dataclasses import replace
from importlib.metadata import version

import numpy as np

from smalln.assessment import cautions, permutation
from smalln.assessment.cross_validation import Fits, Fitted
from smalln.assessment.model_choice import Choice
from smalln.assessment.performance import curves_of, performance
from smalln.assessment.reason import compared, reason
from smalln.assessment.record import (
    CONFOUNDED,
    HARMLESS,
    Aim,
    BatchEffect,
    Record,
    RuleAssessment,
    Target,
)
from smalln.assessment.request import Goal, Request
from smalln.forecast.curve import Curve
from smalln.forecast.targets import reaching
from smalln.resampling.calibration import count_extreme_risks
from smalln.resampling.measures import ERROR, losses
from smalln.resampling.sample import Sample


def concluded(
    fits: Fits, choice: Choice, p_value: float, request: Request, confounded: bool = False
) -> Record:
    """The chosen classifier has been measured on all the rows. Batches may be `confounded`."""
    headline = fits.own[choice.name]
    whole = headline.sample
    n_rows, n_features = whole.X.shape
    leading = losses()[request.measure]
    has_signal = p_value <= permutation.SIGNIFICANCE

    curves = {
        name: curves_of(fitted, choice.corrections if name == choice.name else {}, has_signal)
        for name, fitted in fits.own.items()
    }
    rules = {
        name: performance(fitted, curves[name], request, n_rows)
        for name, fitted in fits.own.items()
    }
    if request.primary is None:
        labels = {name: rule.label for name, rule in rules.items()}
        why = reason(choice, labels, leading, has_signal, n_rows)
    else:
        for name in rules.keys() - {request.primary}:
            paired = fits.own if fits.own[name].sample is whole else fits.shared
            primary = paired[request.primary].evaluation(request.level)
            gaps = paired[name].evaluation(request.level).less(primary, losses())
            rules[name] = replace(rules[name], differences=gaps)
        why = compared(rules, leading)

    beyond_chance = [name for name in rules if not has_signal and curves[name][ERROR.name].signal]
    beyond_chance = [] if confounded else beyond_chance  # the batches would explain it
    advised = [choice.name] if request.primary or request.select else fits.own
    error = rules[choice.name].measures[ERROR.name]
    evaluation = headline.evaluation(request.level)
    return Record(
        rows=n_rows,
        features=n_features,
        classes=whole.by_class(whole.sizes),
        priors=whole.by_class(whole.priors),
        signal=has_signal,
        p_value=p_value,
        recommended=choice.name,
        reason=why,
        selection_correction=error.estimate - (error.cross_validated or 0),
        lead=choice.lead,
        target=None if request.target is None else _target(request.target, curves[choice.name]),
        warnings=[
            *cautions.few_events(whole, request),
            *cautions.missed_classes(rules[choice.name], whole, request),
            *cautions.of_shape(whole, fits.own, has_signal, advised),
            *cautions.of_classifiers(rules, leading, beyond_chance),
            *cautions.far_sizes(request.at, n_rows),
        ],
        notes=list(cautions.notes(rules, n_rows)),
        classifiers=rules,
        unavailable=fits.unavailable,
        seed=request.seed,
        input_hash=_digest(whole),
        version=version("smalln"),
        measure=leading.name,
        level=request.level,
        positive=whole.names[whole.positive] if len(whole.names) == 2 else None,
        primary=request.primary,
        at=list(request.at),
        transform=request.transform,
        aim=Aim(*request.aim) if request.aim and request.threshold is None else None,
        threshold=request.threshold,
        groups=whole.n_groups,
        missing_cells=int(np.isnan(whole.X).sum()),
        roc=evaluation.roc(),
        calibration=evaluation.calibration(),
        decision_curve=evaluation.decision_curve(),
        auc_between_groups=_get_auc_between_groups(rules[choice.name], whole),
        extreme_risks=count_extreme_risks(evaluation.scores, whole),
    )


def with_batches(record: Record, batch: BatchEffect, headline: Fitted) -> Record:
    """If the batch predicts the class, all but an AUC within the batches is marked."""
    if batch.verdict == HARMLESS:
        low, high = batch.auc.interval
        note = (
            f"The {batch.batches} batches of {batch.column!r} do not clearly predict the class: "
            f"alone, their AUC is {batch.auc.estimate:.2f} ({low:.2f} to {high:.2f})."
        )
        return replace(record, batch=batch, notes=[*record.notes, note])
    is_within = batch.verdict == CONFOUNDED
    if is_within:
        across = headline._replace(sample=replace(headline.sample, strata=None))
        auc = across.evaluation(record.level).measures(["auc"])["auc"]
        batch = replace(batch, auc_across_batches=auc)
    rules = {}
    for name, rule in record.classifiers.items():
        measures = {
            key: replace(figures, confounded=not (is_within and key == "auc"))
            for key, figures in rule.measures.items()
        }
        rules[name] = replace(rule, measures=measures)
    warnings = [cautions.of_batches(batch), *record.warnings]
    return replace(record, batch=batch, classifiers=rules, warnings=warnings)


def _target(goal: Goal, curves: Mapping[str, Curve]) -> Target:
    loss = losses()[goal.measure]
    error = goal.value if loss is ERROR else None
    reach = reaching(curves[loss.name], loss.shown(goal.value))
    return Target(goal.measure, goal.value, error, **reach)


def _get_auc_between_groups(rule: RuleAssessment, sample: Sample) -> float | None:
    if not sample.has_mixed_groups or sample.strata is not None or "auc" not in rule.measures:
        return None
    return rule.measures["auc"].uncorrected


def _digest(sample: Sample) -> str:
    """Of the numbers that were assessed, so that it is the same however the file was saved."""
    digest = hashlib.sha256(np.ascontiguousarray(sample.X + 0.0).data)
    digest.update(np.array([sample.y, sample.groups], dtype=np.int64).data)
    return digest.hexdigest()
