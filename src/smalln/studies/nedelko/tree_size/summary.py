"""What each method's choice costs on the held-out rows."""

import pandas as pd

from smalln.studies.nedelko.samples import mean_with_errors

_METHODS = ("cross_validation", "curve", "improved_vc", "vc", "training_error", "cart")


def choices(trees: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for (data, size), cell in trees.groupby(["data", "N"], sort=False):
        errors = cell.pivot(index="sample", columns="method", values="held_out_error")
        leaves = cell.pivot(index="sample", columns="method", values="leaves")
        rows += [
            {"data": data, "N": size, "method": method, "samples": len(errors)}
            | mean_with_errors("leaves", leaves[method])
            | mean_with_errors("held_out_error", errors[method])
            | mean_with_errors("excess", errors[method] - errors["cross_validation"])
            for method in _METHODS
        ]
    return pd.DataFrame(rows)


def overall(choices: pd.DataFrame) -> pd.DataFrame:
    """The mean over the tables, at each size and over all the sizes, for which N is 0."""
    both = pd.concat([choices, choices.assign(N=0)])
    cells = both.groupby(["N", "method"], sort=False)
    means = cells[["leaves", "held_out_error", "excess"]].mean()
    for name in list(means):
        errors = cells[f"{name}_std_error"].agg(lambda own: (own**2).sum() ** 0.5 / len(own))
        means[f"{name}_std_error"] = errors
    return means.reset_index()
