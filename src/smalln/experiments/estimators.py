"""From an entry of an experiment's `classifiers` to an estimator."""

import inspect
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from sklearn.feature_selection import SelectKBest
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline

from smalln.classifiers.preparation import Standardiser
from smalln.classifiers.registry import entry
from smalln.classifiers.training import is_estimator
from smalln.display.sentences import joined
from smalln.errors import ExperimentError
from smalln.experiments.design import Spec, as_list
from smalln.experiments.user_code import described, imported
from smalln.populations.finite import FiniteSource
from smalln.populations.source import Source

_SEEDS = ("random_state", "seed")


def estimator_of(spec: Spec, source: Source, sizes: Sequence[int], seed: int = 0) -> Any:
    """Every seed of the user's estimator becomes `seed`, so that replicates differ."""
    model = _classifier(spec, source, sizes, seed)
    is_table = isinstance(source, FiniteSource)
    is_prepared = "class" not in spec and as_assessed(spec, source)
    own = _made(as_list(spec.get("before") or []), seed)
    if spec.get("select"):
        own.insert(0, SelectKBest(k=spec["select"]))
    steps = []
    if not is_prepared and spec.get("standardise", is_table and "class" not in spec):
        steps = [Standardiser()]
    elif (
        (own or not is_prepared) and isinstance(source, FiniteSource) and np.isnan(source._X).any()
    ):
        steps = [SimpleImputer(keep_empty_features=True)]
    if any(hasattr(step, "fit_resample") for step in own):
        return imported("imblearn.pipeline.make_pipeline")(*steps, *own, model)
    return make_pipeline(*steps, *own, model) if steps or own else model


def _classifier(spec: Spec, source: Source, sizes: Sequence[int], seed: int) -> Any:
    if "class" in spec:
        model = _made(spec, seed)
        if not is_estimator(model):
            raise ExperimentError(f"{spec['class']} gives no object with `fit` and `predict`.")
        return model
    if as_assessed(spec, source):
        return entry(spec["name"], "classifier").estimator(source._setting(sizes))
    try:
        return source._rule(spec["name"], spec.get("params", {}), sizes)
    except TypeError as error:
        raise ExperimentError(f"classifiers: {error}") from None


def as_assessed(spec: Spec, source: Source) -> bool:
    """Whether a name means what it does in `assess`, and not the chapter's plain rule."""
    try:
        rule = entry(spec["name"], "Without a `class`, a classifier").rule
    except ValueError as error:
        raise ExperimentError(str(error)) from None
    if spec.get("params"):
        if spec.get("as_assessed"):
            raise ExperimentError(f"{spec['name']} has `params`, so it cannot be `as_assessed`.")
        return False
    unfit = rule is None or (len(source._priors) > 2 and not rule._many_classes)
    return bool(unfit or spec.get("as_assessed", isinstance(source, FiniteSource)))


def description(spec: Spec, source: Source) -> str:
    steps = ["a selection by F statistics"] * bool(spec.get("select"))
    steps += [step["class"] for step in as_list(spec.get("before") or [])]
    sentence = _description(spec, source)
    return f"{sentence} It follows {joined(steps)}." if steps else sentence


def _description(spec: Spec, source: Source) -> str:
    if "class" in spec:
        return f"{spec['class']}{', on standardised features' * bool(spec.get('standardise'))}."
    found = entry(spec["name"], "classifier")
    if as_assessed(spec, source):
        return f"{found.sentence} The features are standardised."
    if not spec.get("params") and type(found.make(source._setting(None))) is found.rule:
        return found.sentence
    return str((found.rule or type(found.make(source._setting(None)))).__doc__).partition("\n")[0]


def _made(spec: Any, seed: int) -> Any:
    """A setting may itself be an object to make, such as an ensemble's estimator."""
    if isinstance(spec, list):
        return [_made(each, seed) for each in spec]
    if not isinstance(spec, Mapping):
        return spec
    if "class" not in spec:
        return {key: _made(value, seed) for key, value in spec.items()}
    code = imported(spec["class"])
    settings = {key: _made(value, seed) for key, value in spec.get("params", {}).items()}
    try:
        settings |= {key: seed for key in inspect.signature(code).parameters if key in _SEEDS}
        model = code(**settings)
        inner = model.get_params() if hasattr(model, "set_params") else {}
        if seeds := [key for key in inner if key.rpartition("__")[2] in _SEEDS]:
            model.set_params(**dict.fromkeys(seeds, seed))
    except Exception as error:
        raise ExperimentError(f"{spec['class']} cannot be made. {described(error)}") from None
    return model
