"""The geometry of Figures 3.2, 3.3 and 3.6, as named lines."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from smalln.arrays import Floats
from smalln.classifiers.separating import MaximalMarginClassifier
from smalln.populations.models import bimodal, collinear
from smalln.theory.euclidean import effective_dimension

Line = tuple[str, str, Floats]  # its panel, its name, and its points


def drawings() -> pd.DataFrame:
    lines = [*_ellipses(), *_densities(), *_segments()]
    return pd.concat(
        pd.DataFrame({"panel": panel, "line": name, "x": points[:, 0], "y": points[:, 1]})
        for panel, name, points in lines
    )


def _ellipses() -> Iterator[Line]:
    """Three pairs of classes at Mahalanobis distance 4, outlined at 1.5 deviations."""
    angles = np.linspace(0, 2 * np.pi, 121)
    circle = 1.5 * np.column_stack([np.cos(angles), np.sin(angles)])
    for deviations, axis in [((1, 1), 0), ((1, 0.1), 0), ((1, 0.1), 1)]:
        half = 2 * np.eye(2)[axis] * deviations
        panel = f"n* = {effective_dimension(half, np.square(deviations)):,.5g}"
        yield panel, "first", circle * deviations + half
        yield panel, "second", circle * deviations - half


def _densities() -> Iterator[Line]:
    model, x = bimodal(), np.linspace(-10, 10, 1001)[:, None]
    for label, name in enumerate(["first", "second"]):
        yield "bimodal", name, np.column_stack([x, model._density(label, x)])


def _segments() -> Iterator[Line]:
    """The least favourable pair of rows: both at the upper ends of their segments."""
    model = collinear()
    ends = model._means()[:, None] + np.outer([-0.5, 0.5], np.full(2, 0.5**0.5))
    rule = MaximalMarginClassifier().fit(ends[:, 1], [0, 1])
    weights = rule.coef_[0] * rule.margin_
    foot = -rule.intercept_[0] * rule.margin_ * weights
    yield "collinear", "first", ends[0]
    yield "collinear", "second", ends[1]
    yield "collinear", "rows", ends[:, 1]
    yield "collinear", "boundary", foot + np.outer([-1.2, 1.2], [-weights[1], weights[0]])
