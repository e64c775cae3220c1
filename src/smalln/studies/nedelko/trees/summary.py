"""Tables 2 and 3."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from smalln.studies.nedelko.samples import mean_with_errors
from smalln.theory.linear import equivalent_dimension
from smalln.theory.worst_case import worst_case_bias

_PAPER_SAMPLES = 100


def bias(searches: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(_row(rows) for _, rows in searches.groupby(["d", "N", "L"]))


def _row(searches: pd.DataFrame) -> dict[str, Any]:
    row: dict[str, Any] = {name: int(searches[name].iloc[0]) for name in ("d", "N", "L")}
    n = row["N"]
    row["point_sets"] = len(searches)
    # Where the points matter, the least change is one labeling and its complement.
    step = 2 if row["d"] > 1 and 1 < row["L"] < n else 0
    row |= mean_with_errors("C", searches["C"], step=step)
    row |= mean_with_errors("H", searches["C"].map(np.log2), step=np.log2(1 + step / row["C"]))
    row |= _from_entropy("M_prime", lambda entropy: n / entropy, row)
    row |= _from_entropy("d_prime", lambda entropy: equivalent_dimension(entropy, n), row)
    biases, within = 0.5 - searches["training_error"], searches["variance"].mean()
    row |= mean_with_errors("S", biases, within, step / 2**n / n)
    return row | {"S_curve": worst_case_bias(row["M_prime"])}


def _from_entropy(
    name: str, function: Callable[[float], float], row: dict[str, Any]
) -> dict[str, float]:
    """A function of H, with its errors from secants: d' has corners, so no single slope."""

    def spread(error: float) -> float:
        return abs(function(row["H"] + error) - function(row["H"] - error)) / 2

    root = _PAPER_SAMPLES**0.5  # the ledger divides the deviation of one sample by this
    return {
        name: function(row["H"]),
        f"{name}_std_error": spread(row["H_std_error"]),
        f"{name}_sd": spread(row["H_sd"] / root) * root,
    }
