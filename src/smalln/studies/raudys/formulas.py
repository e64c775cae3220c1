"""Formulas beside simulations, where a grid may reach outside their domain."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from smalln.theory.domains import TooFewRowsError
from smalln.theory.expected import expected_error
from smalln.theory.normal import bayes_error


def defined(formula: Callable[..., Any], *arguments: Any, **options: Any) -> float:
    """The formula's value, or NaN, which a result file shows as an empty cell."""
    try:
        return float(formula(*arguments, **options))
    except TooFewRowsError:
        return np.nan


def spherical_errors(table: pd.DataFrame, classifier: str = "", **options: Any) -> list[float]:
    """`expected_error` for each row; by default of the row's own `classifier`."""
    return [
        defined(
            expected_error,
            classifier or row["classifier"],
            **{key: row[key] for key in ("delta", "dim", "n_per_class")},
            **options,
        )
        for row in table.to_dict("records")
    ]


def with_kappa(table: pd.DataFrame, **columns: str) -> pd.DataFrame:
    """Adds the Bayes error of `delta` and, under each new name, a column divided by it."""
    table = table.assign(asymptotic_error=bayes_error(table["delta"].to_numpy(dtype=float)))
    for name, column in columns.items():
        for suffix in ("", "_std_error"):
            if column + suffix in table:
                table[name + suffix] = table[column + suffix] / table["asymptotic_error"]
    return table
