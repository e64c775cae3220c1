"""Table 1."""

from math import log2
from typing import Any

import pandas as pd

from smalln.studies.nedelko.samples import mean_with_errors
from smalln.theory.linear import cover_count, exact_null_bias
from smalln.theory.worst_case import worst_case_bias


def bias(errors: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(_row(rows) for _, rows in errors.groupby(["d", "N"]))


def _row(errors: pd.DataFrame) -> dict[str, Any]:
    dim, n = int(errors["d"].iloc[0]), int(errors["N"].iloc[0])
    count = cover_count(n, dim)
    row: dict[str, Any] = {"d": dim, "N": n, "C": str(count), "M_prime": n / log2(count)}
    row |= {
        "S_curve": worst_case_bias(row["M_prime"]),
        "point_sets": (errors["quantity"] == "S").sum(),
    }
    for quantity, rows in errors.groupby("quantity"):
        row |= mean_with_errors(
            str(quantity), 0.5 - rows["training_error"], rows["variance"].mean()
        )
    row |= {"S_simulated": row["S"], "S_simulated_std_error": row["S_std_error"]}
    # On one feature, the best threshold is the best linear rule.
    exact = {"S": exact_null_bias(n, dim), "S_one_feature": exact_null_bias(n, 1)}
    exact["S_F"] = exact["S"] if dim == 1 else None
    for name, value in exact.items():
        if value is not None:
            row |= {name: value, f"{name}_std_error": 0.0}
    row["S_F_note"] = (
        "Computed for Fisher's direction with the best threshold. The midpoint threshold gives "
        f"{row['S_midpoint']:.3f}; the best threshold on one fixed feature gives "
        f"{row['S_one_feature']:.3f}."
    )
    return row
