"""Points to draw: Example 10's training set and boundaries, and a sample of the curved classes."""

import numpy as np
import pandas as pd

from smalln.arrays import Floats
from smalln.classifiers.base import Rule
from smalln.classifiers.fisher import EuclideanClassifier, FisherClassifier
from smalln.classifiers.local import ParzenClassifier
from smalln.populations.models import curved, example_10
from smalln.streams import stream

_REACH, _GRID = 3, 600


def drawings(seed: int) -> pd.DataFrame:
    """A boundary's rows carry its rule's true error, measured on test rows for a Parzen rule."""
    model, rng = example_10(), stream(seed, "smoothing", "drawings")
    samples = {"example 10": model.sample(50, seed=rng), "curved": curved().sample(500, seed=rng)}
    parts = [
        pd.DataFrame({"panel": panel, "line": name, "x": X[y == label, 0], "y": X[y == label, 1]})
        for panel, (X, y) in samples.items()
        for label, name in enumerate(["first class", "second class"])
    ]
    rules: dict[str, Rule] = {"Euclidean": EuclideanClassifier()}
    rules |= {f"Parzen, λ = {value:g}": ParzenClassifier(value) for value in (1000, 2, 0.001)}
    for name, rule in (rules | {"Fisher": FisherClassifier()}).items():
        x, y = _boundary(rule.fit(*samples["example 10"])).T
        error = model.conditional_error(rule, seed=rng)
        parts.append(
            pd.DataFrame({"panel": "example 10", "line": name, "x": x, "y": y, "error": error})
        )
    return pd.concat(parts)


def _boundary(rule: Rule) -> Floats:
    """The points of a grid next to which the decision changes."""
    steps = np.linspace(-_REACH, _REACH, _GRID + 1).round(6)
    points = np.stack(np.meshgrid(steps, steps), axis=-1)
    decisions = rule.predict(points.reshape(-1, 2)).reshape(points.shape[:2])
    here = decisions[1:, 1:]
    return np.asarray(points[1:, 1:][(here != decisions[:-1, 1:]) | (here != decisions[1:, :-1])])
