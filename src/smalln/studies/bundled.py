"""Five two-class problems from the tables that come with scikit-learn."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn import datasets


def problems() -> Iterator[tuple[str, Any, Any]]:
    X, y = datasets.load_breast_cancer(return_X_y=True)
    yield "breast cancer", X, y
    X, progress = datasets.load_diabetes(return_X_y=True)
    yield "diabetes, halves", X, progress > np.median(progress)
    for name, load, pair in [
        ("digits 3 and 8", datasets.load_digits, (3, 8)),
        ("iris 2 and 3", datasets.load_iris, (1, 2)),
        ("wine 1 and 2", datasets.load_wine, (0, 1)),
    ]:
        X, y = load(return_X_y=True)
        yield name, X[np.isin(y, pair)], y[np.isin(y, pair)]
