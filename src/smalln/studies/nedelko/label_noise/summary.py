"""The bias beside the worst case at the same training error."""

from typing import Any

import pandas as pd

from smalln.studies.nedelko.families import family_capacity
from smalln.studies.nedelko.samples import mean_with_errors
from smalln.theory.vc import vc_bias
from smalln.theory.worst_case import worst_case_bias

_CELL = ["L", "d", "N", "boundary", "noise"]


def bias(searches: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(_row(rows) for _, rows in searches.groupby(_CELL))


def _row(searches: pd.DataFrame) -> dict[str, Any]:
    row: dict[Any, Any] = searches[_CELL].head(1).to_dict("records")[0]
    row |= {"samples": len(searches)} | family_capacity(row, searches["C"])
    row |= mean_with_errors("empirical_risk", searches["F"])
    row |= mean_with_errors("S", searches["true_error"] - searches["F"])
    at = row["M_prime"], row["empirical_risk"]
    return row | {"S_curve": worst_case_bias(*at), "improved_vc": vc_bias(*at)}
