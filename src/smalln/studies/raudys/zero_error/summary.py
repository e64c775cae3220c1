"""Table 3.3, and the experiments beside equation 3.33."""

import pandas as pd

from smalln.experiments.grid import grid
from smalln.simulation.tallies import pooled
from smalln.studies.raudys.formulas import spherical_errors, with_kappa
from smalln.theory.zero_error import WEIGHT_PRIORS, zero_error_rule_error


def kappa(deltas: list[float], dim: int, sizes: list[int]) -> pd.DataFrame:
    cells = pd.DataFrame(grid(delta=deltas, dim=dim, n_per_class=sizes))
    errors = {p: spherical_errors(cells, "zero_error", weight_prior=p) for p in WEIGHT_PRIORS}
    errors["fisher"] = spherical_errors(cells, "fisher", exact=True)
    parts = {
        rule: with_kappa(cells.assign(expected_error=values), kappa="expected_error")
        for rule, values in errors.items()
    }
    parts["euclidean"]["kappa_note"] = parts["euclidean_normal"]["kappa"].map(
        "That approximation gives {:.3f}.".format
    )
    return pd.concat(parts, names=["rule"]).reset_index("rule").dropna(subset="kappa")


def errors(trials: pd.DataFrame) -> pd.DataFrame:
    table = pooled(trials)
    table["formula"] = [
        float(zero_error_rule_error(delta, dim, n, weight_prior=prior, margin=margin))
        for delta, dim, n, prior, margin in table[
            ["delta", "dim", "n_per_class", "weight_prior", "margin"]
        ].to_numpy()
    ]
    return table
