"""Kappa for each rule, beside its formula."""

import pandas as pd

from smalln.simulation.tallies import pooled
from smalln.studies.raudys.formulas import spherical_errors, with_kappa


def kappa(errors: pd.DataFrame) -> pd.DataFrame:
    table = pooled(errors)
    for name, rows in table[table["classifier"] != "naive_bayes"].groupby("classifier"):
        options = {"block_size": rows["block_size"].iloc[0]} if name == "block_diagonal" else {}
        table.loc[rows.index, "formula"] = spherical_errors(rows, **options)
    return with_kappa(table, kappa="simulated", kappa_formula="formula")
