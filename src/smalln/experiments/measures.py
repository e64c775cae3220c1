"""What an experiment measures: smalln's measures, scikit-learn's scorers, and a user's own."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.metrics import get_scorer, get_scorer_names

from smalln.arrays import Floats, Integers
from smalln.errors import ExperimentError
from smalln.experiments.design import Spec
from smalln.experiments.user_code import imported
from smalln.options import nearest_name
from smalln.resampling.measures import MEASURES, Loss, Measure

CAPACITY = Measure(name="capacity", label="capacity in bits", percent=False, bounded=False)


@dataclass(frozen=True, kw_only=True)
class Scorer(Measure):
    """A function of a fitted model and some rows. It gets weights only if they differ."""

    score: Callable[[Any, Floats, Integers, Floats | None], float]
    percent: bool = False
    bounded: bool = False


def measure_of(spec: Spec) -> Measure:
    """A user's function is imported only when it is called."""
    name = spec["name"]
    if "function" in spec:
        direction = {"higher": True, "lower": False}.get(spec.get("better", ""))
        return Scorer(name=name, label=name, is_higher_better=direction, score=_own(spec))
    if name == CAPACITY.name:
        return CAPACITY
    if name in MEASURES:
        return MEASURES[name]
    if name in get_scorer_names():
        return Scorer(name=name, label=name, is_higher_better=True, score=_of_scikit_learn(name))
    nearest = nearest_name(name, [*MEASURES, CAPACITY.name, *get_scorer_names()])
    raise ExperimentError(
        f"measures: {name!r} is none of {', '.join(MEASURES)}, capacity and scikit-learn's scorers."
        + (f" Did you mean {nearest!r}?" if nearest else "")
    )


def measures_of(specs: list[Spec], n_classes: int) -> list[Measure]:
    measures = list(map(measure_of, specs))
    for spec, measure in zip(specs, measures, strict=True):
        if n_classes > 2 and not isinstance(measure, Loss | Scorer):
            raise ExperimentError(f"measures: {measure.name} is for two classes.")
        if "function" in spec:
            imported(spec["function"])
    return measures


def _own(spec: Spec) -> Callable[..., float]:
    def score(model: Any, X: Floats, y: Integers, weights: Floats | None) -> float:
        return float(
            imported(spec["function"])(model, X.copy(), y.copy(), **spec.get("params", {}))
        )

    return score


def _of_scikit_learn(name: str) -> Callable[..., float]:
    def score(model: Any, X: Floats, y: Integers, weights: Floats | None) -> float:
        weighted = {} if weights is None else {"sample_weight": weights}
        return float(get_scorer(name)(model, X, y, **weighted))

    return score


def weights_for(y: Integers, priors: Floats) -> Floats | None:
    """Those that give the classes their priors. None if they have them to within a row."""
    sizes = np.bincount(y, minlength=len(priors))
    if np.abs(sizes - priors * len(y)).max() < 1:
        return None
    return np.asarray(priors[y] * len(y) / sizes[y])
