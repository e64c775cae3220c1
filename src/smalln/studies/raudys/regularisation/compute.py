"""Errors on model C for every lambda, and with lambda chosen from the training set."""

import numpy as np
import pandas as pd

from smalln.populations.models import figure_1_2, model_c
from smalln.simulation.shortcuts import regularised_curve
from smalln.simulation.statistics import Setting
from smalln.simulation.tallies import cell_stream, pooled
from smalln.studies.trials import Trials
from smalln.theory import regularised
from smalln.theory.expected import expected_error

_RUNS = 3


def trials(
    sizes: list[int], lambdas: list[float], seed: int, block: int, size: int
) -> pd.DataFrame:
    trials, model = Trials("regularisation", seed, block, size), model_c()
    for n in sizes:
        cell = {"n_per_class": n, "choice": "given"}
        curve = regularised_curve(Setting(model, n, n), np.array(lambdas, dtype=float))
        for ridge, errors in zip(lambdas, curve.errors(size, trials.rng(cell)).T, strict=True):
            trials.add(cell | {"lambda": ridge}, errors)
        trials.simulate(cell | {"choice": "ledoit_wolf"}, "regularised", model, 0.5)
    return trials.table()


def errors(trials: pd.DataFrame) -> pd.DataFrame:
    table, model = pooled(trials), model_c()
    given, data = (
        table["choice"] == "given",
        (np.diff(model._means(), axis=0)[0], model._covariances()[0]),
    )
    ridges, sizes = table["lambda"][given], table["n_per_class"]
    table.loc[given, "formula"] = regularised.regularised_error(*data, ridges, sizes[given])
    table.loc[given, "asymptotic_error"] = regularised.regularised_asymptotic_error(*data, ridges)
    return table.assign(best_lambda=regularised.best_regularisation(*data, sizes))


def runs(seed: int, sizes: list[int], lambdas: list[float]) -> pd.DataFrame:
    """Single training sets of the largest size."""
    cell = {"n_per_class": max(sizes)}
    curve = regularised_curve(
        Setting(model_c(), max(sizes), max(sizes)), np.array(lambdas, dtype=float)
    )
    errors = curve.errors(_RUNS, cell_stream(seed, "regularisation", cell, 0))
    runs = np.repeat(np.arange(_RUNS), len(lambdas))
    return pd.DataFrame({**cell, "run": runs, "lambda": lambdas * _RUNS, "error": errors.ravel()})


def example4() -> pd.DataFrame:
    """The two ends of the range of lambda."""
    rows, size = [], 40
    for name, model in [("Figure 1.2", figure_1_2()), ("C", model_c())]:
        for rule in ("fisher", "euclidean"):
            limit = model.asymptotic_error(rule)
            error = expected_error(rule, population=model, n_per_class=size, exact=True)
            rows.append((name, rule, size, limit, error / limit))
    columns = ["model", "classifier", "n_per_class", "asymptotic_error", "kappa"]
    return pd.DataFrame(rows, columns=columns)
