"""A classifier fitted on all the rows, as a scikit-learn pipeline; and what a paper gives of it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit
from sklearn.pipeline import Pipeline
from threadpoolctl import threadpool_limits

from smalln.arrays import Floats
from smalln.assessment.model.refitting import KnownGroups, Model
from smalln.assessment.model.steps import ColumnReader, Decider, FeatureSelector, MeanFiller
from smalln.assessment.problem import Problem
from smalln.assessment.record import Fit, Term, Threshold
from smalln.classifiers.entry import last_step
from smalln.classifiers.training import is_ours, trained
from smalln.classifiers.transforms import TRANSFORMS
from smalln.resampling.sample import LEAST_ROWS
from smalln.resampling.threshold import RISK

_MOST_TERMS = 1000  # that a result lists; the model has them all


def fitted_model(problem: Problem, name: str) -> Pipeline:
    """A user's pipeline that read the rows as given comes back as it is, but for a threshold."""
    classifier, steps = problem.procedures()[name]
    whole = problem.whole
    seed = problem.request.seed
    estimator = classifier.estimator(problem.setting)
    labels = model_labels(problem)
    y = labels[whole.y]
    is_moved = classifier.follows_priors and hasattr(estimator, "predict_proba")
    last = Decider(
        estimator,
        labels,
        codes=np.arange(len(labels)) if classifier.labels is None else classifier.labels,
        odds=whole.priors / problem.weights if is_moved else np.ones(len(labels)),
        positive=whole.positive,
        aim=steps.aim,
        random_state=seed,
    )
    rows = whole.given if classifier.reads == "given" else whole.X
    is_tuned = steps.aim is not None or len(steps.counts) > 1 or classifier.selects
    known_groups = None
    if is_tuned and whole.n_groups < len(y):
        known_groups = KnownGroups.of(rows, whole.groups)

    parts: list[tuple[str, Any]] = []
    if steps.transform:
        parts.append((steps.transform, TRANSFORMS[steps.transform]()))
    if steps.counts:
        parts.append(("select", FeatureSelector(steps.counts, labels, seed, whole.covariates)))
    if classifier.reads != "given":
        parts.append(("fill", MeanFiller(keep_empty_features=True)))
    with threadpool_limits(1):
        if classifier.reads == "given" and not steps.aim:
            return trained(estimator, rows, y, seed)
        model = Model([*parts, ("classify", last)], known_groups=known_groups)
        model.fit(rows, y, groups=whole.groups)
    if classifier.reads != "given":
        needed = model["select"].kept_.tolist() if steps.counts else None
        if classifier.selects and problem.steps.counts:
            needed = [*whole.covariates, *last.estimator_.kept_.tolist()]
        reader = ColumnReader(problem.table.layout, problem.table.features, needed)
        model.steps.insert(0, ("read", reader))
    return model


def model_labels(problem: Problem) -> NDArray[Any]:
    """Each class's label, as a model predicts it."""
    return _typed(problem.labels) if problem.originals is None else problem.labels


def _typed(labels: NDArray[np.str_]) -> NDArray[Any]:
    """A file's labels as pandas would read them, so that predictions compare equal to those."""
    if {label.casefold() for label in labels} == {"true", "false"}:
        return np.asarray(np.char.lower(labels) == "true")
    for kind in (np.int64, float):
        try:
            numbers = labels.astype(kind)
        except ValueError, OverflowError:
            continue
        if np.isfinite(numbers).all() and len(set(numbers.tolist())) == len(labels):
            return numbers
    return labels.astype(object)


def last_input(model: Pipeline, X: Floats) -> Floats:
    """What the last step gets of a table's numeric features."""
    return np.asarray(model[1:-1].transform(X))


def described(model: Pipeline, problem: Problem) -> Fit:
    """The threshold, and a linear classifier's coefficients, of a model that reads the table."""
    last = model[-1]
    whole = problem.whole
    if not isinstance(last, Decider):
        return Fit()
    X = whole.given if len(model) == 1 else last_input(model, whole.X)
    threshold = _threshold(last, X) if len(whole.names) == 2 else None
    rule = last_step(last.estimator_)
    penalty = getattr(rule, "penalty_", None) if is_ours(rule) else None
    fit = Fit(
        threshold, penalty=penalty, penalty_norm=None if penalty is None else rule.penalty_norm
    )
    # A rank is a function of all the training values, so such a model has no equation to give.
    if not hasattr(last, "coef_") or len(model) == 1 or "rank" in model.named_steps:
        return fit
    order = np.argsort(last.labels)
    names = [whole.names[k] for k in order]
    sign = 1
    if len(names) == 2:
        names = [whole.names[whole.positive]]
        sign = 1 if order[1] == whole.positive else -1
    if last.coef_.any(axis=0).sum() > _MOST_TERMS:
        return fit
    intercepts = dict(zip(names, (sign * last.intercept_).tolist(), strict=True))
    terms = list(_list_terms(model, problem, X, names, sign * last.coef_))
    return replace(fit, intercepts=intercepts, terms=terms)


def _list_terms(
    model: Pipeline, problem: Problem, X: Floats, classes: list[str], coef: Floats
) -> Iterator[Term]:
    """Yield a term for each column of `X`, the last step's input, that has a nonzero `coef`."""
    raw = problem.whole.X
    indices = model["select"].kept_ if "select" in model.named_steps else np.arange(raw.shape[1])
    replacements = np.full(raw.shape[1], np.nan)
    if "log" in model.named_steps:
        replacements = model["log"].get_zero_replacements()
    spans = np.abs(X).max(axis=0) + 1e-300  # so that no square overflows
    deviations = (X / spans).std(axis=0) * spans
    for column in np.flatnonzero(coef.any(axis=0)):
        index = indices[column]
        # A few values could be recovered from their mean and deviation.
        has_summary = np.count_nonzero(~np.isnan(raw[:, index])) >= LEAST_ROWS
        has_zeros = not np.isnan(replacements[index]) and (raw[:, index] == 0).any()
        yield Term(
            # The model's own names include those of rare categories, which a result must not hold.
            feature=problem.term_names[index],
            coefficients=dict(zip(classes, coef[:, column].tolist(), strict=True)),
            mean=float(model["fill"].statistics_[column]) if has_summary else None,
            deviation=float(deviations[column]) if has_summary else None,
            zero_replacement=float(f"{replacements[index]:.3g}") if has_zeros else None,
        )


def _threshold(last: Decider, X: Any) -> Threshold | None:
    if last.aim is not None and last.aim.measure == RISK:
        return Threshold(float(logit(last.aim.value)), last.aim.value)
    decided, ranking, probabilities = last.verdicts(X)
    if ranking is None:
        return None
    scores = ranking[:, last.positive]
    positive = last.positive
    score = (last.threshold_ or 0.0) + float(np.log(last.odds[positive] / last.odds[1 - positive]))
    if ((scores > score) != (decided == positive))[np.abs(scores - score) > 1e-9].any():
        return None  # a user's estimator may decide by more than its score
    follows = probabilities is not None and np.allclose(expit(scores), probabilities[:, positive])
    return Threshold(score, float(expit(score)) if follows else None)
