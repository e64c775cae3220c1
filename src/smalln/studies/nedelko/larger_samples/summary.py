"""The bias beside the curve."""

from typing import Any

import numpy as np
import pandas as pd

from smalln.studies.nedelko.families import capacity, family_capacity, sampled_entropy
from smalln.studies.nedelko.samples import mean_with_errors
from smalln.theory.worst_case import worst_case_bias


def bias(searches: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(_row(rows) for _, rows in searches.groupby(["L", "d", "N"]))


def _row(searches: pd.DataFrame) -> dict[str, Any]:
    cell = {name: int(searches[name].iloc[0]) for name in ("d", "N", "L")}
    row: dict[str, Any] = {**cell, "point_sets": len(searches)}
    row |= family_capacity(cell, searches["C_sampled"])
    row["counted"] = not cell["L"] or bool(searches["C"].notna().all())
    row["H_sampled"] = row["H_sampled_std_error"] = np.nan
    if cell["L"]:
        row["H_sampled"], row["H_sampled_std_error"] = sampled_entropy(searches["C_sampled"])
        if row["counted"]:
            exact = mean_with_errors("H", searches["C"].map(np.log2))
            row |= capacity(cell["N"], exact["H"], exact["H_std_error"])
    row |= mean_with_errors("S", 0.5 - searches["training_error"])
    del row["S_sd"]  # it would be that of a mean over labelings
    curve = float(worst_case_bias(row["M_prime"]))
    curve_error = curve - float(worst_case_bias(row["M_prime"] + row["M_prime_std_error"]))
    return row | {
        "S_curve": curve,
        "ratio": row["S"] / curve,
        "ratio_std_error": np.hypot(row["S_std_error"], row["S"] * curve_error / curve) / curve,
    }
