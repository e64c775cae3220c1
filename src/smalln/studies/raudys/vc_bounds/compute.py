"""The minimum-error rule on nested sets of features, and the one that the bound picks."""

import numpy as np
import pandas as pd

from smalln.kernels.linear.best import best_linear
from smalln.populations.gaussian import Gaussians
from smalln.simulation.tallies import pooled
from smalln.studies.trials import Trials
from smalln.theory.bounds import rigorous_vc_bound, structural_risk_choice, vc_bound

_QUANTITIES = ("dim", "training_error", "true_error", "vc_bound", "rigorous", "exceeded")


def trials(
    eta: float, sizes: list[int], features: int, seed: int, block: int, size: int
) -> pd.DataFrame:
    """Feature j moves the means apart by 2.5 / j deviations."""
    trials, dims = Trials("bounds", seed, block, size), np.arange(1, features + 1)
    model = Gaussians(0 * dims, 2.5 / dims)
    for n in sizes:
        rng, results = trials.rng({"n_per_class": n}), []
        for _ in range(size):
            X, y = model.sample(n, seed=rng)
            rules = [best_linear(X[:, :dim], y) for dim in dims]
            training = np.array([rule.errors / len(y) for rule in rules])
            weights = np.array([np.pad(r.weights, (0, features - len(r.weights))) for r in rules])
            true = model._linear_errors(weights, np.array([rule.intercept for rule in rules]))
            bound, rigorous = (
                f(len(y), dims, training, eta=eta) for f in (vc_bound, rigorous_vc_bound)
            )
            rows = np.column_stack([dims, training, true, bound, rigorous, true > bound])
            results.append([*rows, rows[structural_risk_choice(len(y), dims, training, eta=eta)]])
        families = [*(f"first {dim}" for dim in dims), "least bound"]
        for family, columns in zip(families, np.transpose(results, (1, 2, 0)), strict=True):
            for quantity, values in zip(_QUANTITIES, columns, strict=True):
                trials.add({"n_per_class": n, "features": family, "quantity": quantity}, values)
    return trials.table()


def errors(trials: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for (n, family), part in pooled(trials).groupby(["n_per_class", "features"], sort=False):
        row = {"n_per_class": n, "features": family, "replicates": part["replicates"].iloc[0]}
        for name, mean, std_error in part[
            ["quantity", "simulated", "simulated_std_error"]
        ].to_numpy():
            row |= {name: mean, f"{name}_std_error": std_error}
        rows.append(row)
    return pd.DataFrame(rows)
