"""The models' effective dimensions, and the errors that follow from them."""

import numpy as np
import pandas as pd

from smalln.experiments.grid import grid
from smalln.populations import models as named
from smalln.populations.gaussian import Gaussians
from smalln.simulation.tallies import pooled
from smalln.studies.raudys.formulas import defined
from smalln.studies.trials import Trials
from smalln.theory.expected import expected_error

_EXAMPLE_10_ROWS = 100


def _gaussians() -> dict[str, Gaussians]:
    return {
        "D": named.model_d(),
        "spherical": named.spherical(3.76, 100),
        "E stand-in": named.model_e(as_printed=False),
        "E": named.model_e(),
        "Example 10": named.example_10(),
    }


def models() -> pd.DataFrame:
    return pd.DataFrame(
        {
            "model": name,
            "dim": model.dim,
            "delta": model.delta,
            "effective_delta": model.effective_delta,
            "effective_dim": model.effective_dim,
            "asymptotic_error": model.asymptotic_error("euclidean"),
            "n_total_over_effective_dim": _EXAMPLE_10_ROWS / model.effective_dim,
        }
        for name, model in _gaussians().items()
    )


def trials(
    sizes: list[int], bimodal_sizes: list[int], seed: int, block: int, size: int
) -> pd.DataFrame:
    trials, gaussians = Trials("favourable", seed, block, size), _gaussians()
    for cell in grid(model=list(gaussians), classifier=["euclidean", "fisher"], n_per_class=sizes):
        trials.simulate(cell, cell["classifier"], gaussians[cell["model"]], 20)
    for cell in grid(model="bimodal", classifier="fisher", n_per_class=bimodal_sizes):
        trials.simulate(cell, "fisher", named.bimodal(), min(1, 30_000 / cell["n_per_class"]))
    for cell in grid(model="collinear", classifier=["euclidean", "maximal_margin"], n_per_class=1):
        trials.simulate(cell, cell["classifier"], named.collinear())
    return trials.table()


def errors(trials: pd.DataFrame) -> pd.DataFrame:
    gaussians, rows = _gaussians(), []
    others = {"bimodal": named.bimodal(), "collinear": named.collinear()}
    for row in pooled(trials).to_dict("records"):
        name, model = row["classifier"], (others | gaussians)[row["model"]]
        setting = {"population": model, "n_per_class": row["n_per_class"]}
        best, std_error, formula = row["simulated"], row["simulated_std_error"], np.nan
        if row["model"] in gaussians:
            formula = defined(expected_error, name, **setting)
            best, std_error = expected_error(name, exact=True, **setting), 0
        limit = model.asymptotic_error(name)
        row |= {"formula": formula, "asymptotic_error": limit, "expected_error": best}
        row |= {"expected_error_std_error": std_error, "expected_error_sd": row["sd"]}
        divisor = limit or np.nan
        rows.append(row | {"kappa": best / divisor, "kappa_std_error": std_error / divisor})
    return pd.DataFrame(rows)
