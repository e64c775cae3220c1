"""Each formula over its simulation, less 1."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from smalln.simulation.tallies import pooled
from smalln.studies.raudys.formula_accuracy.experiments import EXPERIMENTS
from smalln.studies.raudys.formulas import defined
from smalln.theory.euclidean import euclidean_error
from smalln.theory.expected import expected_error
from smalln.theory.fisher import fisher_error_deviation, fisher_large_sample_error

_EQUATIONS = {
    "euclidean": "3.7, Euclidean",
    "euclidean 1:4": "3.8, Euclidean, sizes 1:4",
    "diagonal": "3.15, diagonal",
    "tree_covariance": "3.16, tree-type",
    "fisher": "3.10, Fisher",
    "fisher 1:4": "3.20, Fisher, sizes 1:4",
    "pseudo_fisher": "3.17, pseudo-Fisher",
    "regularised": "in place of 3.18, λ = 0.3",
    "block_diagonal": "3.21, blocks of 5",
    "quadratic": "3.19, quadratic",
    "parzen": "3.37, Parzen, λ = 2",
}
_KEYS = ["delta", "dim", "rows_per_feature", "n1", "n2"]


def gaps(trials: pd.DataFrame) -> pd.DataFrame:
    rows = [
        {
            "equation": equation,
            **{key: cell[key] for key in _KEYS},
            "formula": value,
            "simulated": cell[column],
            "simulated_std_error": cell[f"{column}_std_error"],
        }
        for cell in pooled(trials).to_dict("records")
        for equation, value, column in _formulas(cell)
    ]
    table = pd.DataFrame(rows).dropna(subset="formula").query("simulated > 0")
    ratio = table["formula"] / table["simulated"]
    return table.assign(
        gap=ratio - 1, gap_std_error=ratio * table["simulated_std_error"] / table["simulated"]
    )


def _formulas(cell: dict[Any, Any]) -> Iterator[tuple[str, float, str]]:
    """(equation, its value, the simulated column that it predicts)."""
    name, delta, dim, n1, n2 = (cell[key] for key in ("experiment", "delta", "dim", "n1", "n2"))
    if name == "pseudo_fisher" and n1 + n2 >= dim + 2:  # it is then Fisher's rule
        return
    run = EXPERIMENTS[name]
    setting = {"population": run.population(delta, dim), "n1": n1, "n2": n2, **run.options}
    if name == "euclidean":
        yield (
            "3.6, Euclidean",
            defined(euclidean_error, delta, dim, n1, higher_order=True),
            "simulated",
        )
    yield _EQUATIONS[name], defined(expected_error, run.classifier, **setting), "simulated"
    if name == "diagonal":
        yield "3.16, diagonal", defined(euclidean_error, delta, dim, n1), "simulated"
    if name == "fisher":
        yield "3.11, Fisher", defined(fisher_large_sample_error, delta, dim, n1 + n2), "simulated"
        yield "3.12, Fisher's spread", defined(fisher_error_deviation, delta, dim, n1 + n2), "sd"
