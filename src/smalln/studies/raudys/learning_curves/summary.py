"""Table 3.1 and Example 2."""

import pandas as pd

from smalln.simulation.tallies import pooled
from smalln.studies.raudys.formulas import spherical_errors, with_kappa
from smalln.theory.normal import bayes_error
from smalln.theory.planning import required_sample_size

_EQUATIONS = {"euclidean": "3.7", "fisher": "3.10", "quadratic": "3.19, repaired,"}


def kappa(errors: pd.DataFrame) -> pd.DataFrame:
    table = pooled(errors)
    table["formula"] = spherical_errors(table)
    table["expected_error"] = table["simulated"]
    table["expected_error_std_error"] = table["simulated_std_error"]
    exact = table["classifier"] != "quadratic"
    table.loc[exact, "expected_error"] = spherical_errors(table[exact], exact=True)
    table.loc[exact, "expected_error_std_error"] = 0
    table = with_kappa(table, kappa="expected_error", kappa_formula="formula")
    table["kappa_note"] = [
        f"Equation {_EQUATIONS[name]} gives {value:.3f}."
        for name, value in table[["classifier", "kappa_formula"]].to_numpy()
    ]
    return table


def example2() -> pd.DataFrame:
    delta, dim, kappa = 5.5, 50, 1.61
    rows = []
    for name in ("euclidean", "fisher"):
        exact, formula = (
            required_sample_size(
                name, delta=delta, dim=dim, target_error=kappa * bayes_error(delta), exact=exact
            )
            for exact in (True, False)
        )
        rows.append((name, delta, dim, kappa, exact, formula))
    columns = ["classifier", "delta", "dim", "kappa", "n_per_class_needed", "by_formula"]
    return pd.DataFrame(rows, columns=columns)
