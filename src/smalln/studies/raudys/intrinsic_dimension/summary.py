"""The errors beside the theory for r dimensions."""

import pandas as pd

from smalln.simulation.tallies import pooled
from smalln.studies.raudys.formulas import spherical_errors


def errors(trials: pd.DataFrame) -> pd.DataFrame:
    """Equation 3.37 is left out: it fails at these sizes."""
    table = pooled(trials)
    for name, rows in table[table["classifier"] != "parzen"].groupby("classifier"):
        reduced = rows.assign(dim=rows["intrinsic_dim"])
        table.loc[rows.index, "formula"] = spherical_errors(reduced, exact=name == "euclidean")
    return table
