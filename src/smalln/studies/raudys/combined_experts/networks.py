"""Six networks that each see two features of three Gaussian classes, and their joint decisions."""

import warnings

import numpy as np
import pandas as pd
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from smalln.arrays import Floats
from smalln.streams import stream

EXPERTS, CLASSES = 6, 3
_MANY_ROWS = 200_000


def _draw(label: int, rows: int, rng: np.random.Generator) -> Floats:
    """(experts, rows, 2). In each pair of features the means are on the unit circle."""
    angle = 2 * np.pi * label / CLASSES
    return rng.normal([np.cos(angle), np.sin(angle)], 1, (EXPERTS, rows, 2))


def cells(seed: int, expert_rows: int, validation_rows: int) -> pd.DataFrame:
    """Each cell's share of the first two classes: in a validation set, and in very many rows."""
    rng = stream(seed, "experts", "training")
    views = np.concatenate([_draw(label, expert_rows, rng) for label in range(CLASSES)], axis=1)
    labels = np.repeat(np.arange(CLASSES), expert_rows)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # stopped early
        experts = [
            MLPClassifier(
                (3,), "tanh", solver="lbfgs", max_iter=30, random_state=int(rng.integers(2**31))
            ).fit(view, labels)
            for view in views
        ]
    table = pd.DataFrame({"cell": range(CLASSES**EXPERTS)})
    for prefix, rows in [("", validation_rows), ("true_", _MANY_ROWS)]:
        for label, name in enumerate(["first", "second"]):
            new = _draw(label, rows, stream(seed, "experts", prefix + name))
            decisions = [expert.predict(view) for expert, view in zip(experts, new, strict=True)]
            places = CLASSES ** np.arange(EXPERTS) @ decisions
            table[prefix + name] = np.bincount(places, minlength=len(table)) / rows
    return table
