"""Each rule as the second class grows: plain, corrected, and with the printed sign."""

from math import ceil

import numpy as np
import pandas as pd
from scipy.special import expit

from smalln.experiments.grid import grid
from smalln.populations.models import spherical
from smalln.simulation.tallies import pooled
from smalln.studies.raudys.formulas import defined
from smalln.studies.trials import Trials
from smalln.theory.expected import expected_error


def trials(
    delta: float,
    dim: int,
    n1: int,
    linear_n1: int,
    ratios: list[float],
    seed: int,
    block: int,
    size: int,
) -> pd.DataFrame:
    trials, linear = Trials("unequal_sizes", seed, block, size), ["euclidean", "fisher"]
    forms, data = ["plain", "corrected", "printed sign"], {"delta": delta, "dim": dim}
    for cell in [
        *grid(classifier=linear, form=forms, **data, cov_ratio=1, n1=linear_n1),
        *grid(classifier="quadratic", form=forms[:2], **data, cov_ratio=[1, 2], n1=n1),
    ]:
        model, name = spherical(delta, dim, variance_ratio=cell["cov_ratio"]), cell["classifier"]
        for n2 in sorted({ceil(ratio * cell["n1"]) for ratio in ratios}):
            rows, priors = cell["n1"] + n2, (0.5, 0.5)
            if cell["form"] == "printed sign":  # the bias once more, in the guise of prior odds
                inflation = rows / max(rows - dim, 1) if name == "fisher" else 1
                odds = np.clip(inflation * dim * (1 / cell["n1"] - 1 / n2) / 2, -30, 30)
                priors = expit(-odds), expit(odds)
            options = {"unbiased": cell["form"] == "corrected", "priors": priors}
            trials.simulate(cell | {"n2": n2}, name, model, 0.1 if name in linear else 1, **options)
    return trials.table()


def errors(trials: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for row in pooled(trials).to_dict("records"):
        name, model = (
            row["classifier"],
            spherical(row["delta"], row["dim"], variance_ratio=row["cov_ratio"]),
        )
        row |= {"formula": np.nan, "asymptotic_error": model.asymptotic_error(name)}
        if row["form"] != "printed sign":
            setting = {"population": model, "unbiased": row["form"] == "corrected"}
            row["formula"] = defined(expected_error, name, n1=row["n1"], n2=row["n2"], **setting)
            limit = expected_error(name, n_per_class=1e30, **setting)
            row["simulated_note"] = f"The normal approximation gives {row['formula']:.3f}."
            row["asymptotic_error_note"] = f"The normal approximation gives {limit:.4f}."
        rows.append(row)
    return pd.DataFrame(rows)
