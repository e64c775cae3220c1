"""The classifiers that a user asks for: names from the registry, and estimators of their own."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.compose import ColumnTransformer
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.pipeline import Pipeline

from smalln.classifiers.entry import Classifier, last_step
from smalln.classifiers.fisher import (
    FisherClassifier,
    PseudoFisherClassifier,
    RegularisedClassifier,
)
from smalln.classifiers.registry import CLASSIFIERS, entry
from smalln.classifiers.training import is_estimator


def named(estimators: Any) -> dict[str, Any]:
    """From one estimator, a list of them, or a mapping from names."""
    if estimators is None:
        return {}
    if not isinstance(estimators, Mapping):
        listed = estimators if isinstance(estimators, list | tuple) else [estimators]
        estimators = {}
        for estimator in listed:
            name = type(last_step(estimator)).__name__
            estimators[name + f" {len(estimators) + 1}" * (name in estimators)] = estimator
    for estimator in estimators.values():
        if isinstance(estimator, str):
            raise ValueError(
                f"{estimator!r} is no estimator; give built-in names as `classifiers`."
            )
        if not is_estimator(estimator):
            raise TypeError(f"An estimator is an object with fit and predict, got {estimator!r}.")
    return {str(name): estimator for name, estimator in estimators.items()}


def menu(names: Any, own: Mapping[str, Any] = {}) -> dict[str, Classifier]:
    """The built-in classifiers in `names`, by default the usual ones, less those in `own`."""
    if names is None:
        names = [name for name, each in CLASSIFIERS.items() if each.in_menu]
    listed = names.split(",") if isinstance(names, str) else list(names)
    picked = [
        entry(str(name).strip().lower(), "Each of `classifiers`", own)
        for name in listed
        if not (isinstance(name, str) and name in own)
    ]
    if not picked and not own:
        raise ValueError("`classifiers` is empty, so there is nothing to assess.")
    return {each.name: each for each in picked if each.name not in own}


def column_steps(estimator: Any) -> list[ColumnTransformer]:
    """The parts of a pipeline that pick columns."""
    parts = estimator.get_params().values() if isinstance(estimator, Pipeline) else ()
    return [part for part in parts if isinstance(part, ColumnTransformer)]


def picks_by_name(step: ColumnTransformer) -> bool:
    picks = (columns for *_, columns in step.transformers)
    return any(
        callable(own) or isinstance(np.ravel(own).tolist()[0], str) for own in picks if np.size(own)
    )


def own_entry(name: str, estimator: Any, labels: NDArray[Any], rows_given: bool) -> Classifier:
    """A pipeline reads the rows as they were given, if there are such. Nothing is scaled."""
    made = Classifier(
        name,
        name,
        "Your own estimator.",
        lambda setting: estimator,
        reads="given" if rows_given and hasattr(estimator, "steps") else "filled",
        labels=labels,
        follows_priors=False,
        code=re.sub(r" at 0x[0-9a-f]+", "", " ".join(repr(estimator).split())),
    )
    if (twin := _with_shrinkage(estimator)) is None:
        return made
    return replace(made, shrunken=replace(made, make=lambda setting: twin))


def _with_shrinkage(estimator: Any) -> Any:
    """If it ends in Fisher's discriminant, the same with the regularised one; otherwise None."""
    if hasattr(estimator, "steps"):
        *before, (name, last) = estimator.steps
        twin = _with_shrinkage(last)
        return twin and Pipeline([*before, (name, twin)])
    if isinstance(estimator, FisherClassifier | PseudoFisherClassifier):
        return RegularisedClassifier(priors=estimator.priors)
    if isinstance(estimator, LinearDiscriminantAnalysis) and not (
        estimator.shrinkage or estimator.covariance_estimator
    ):
        priors = estimator.priors
        return RegularisedClassifier(priors="empirical" if priors is None else priors)
    return None
