"""Training paths from several starts: on one training set, and on average."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from smalln.arrays import Floats
from smalln.classifiers.perceptron import PerceptronClassifier
from smalln.classifiers.training import trained
from smalln.experiments.grid import grid
from smalln.populations.gaussian import Gaussians
from smalln.populations.models import spherical
from smalln.simulation.tallies import cell_stream, pooled
from smalln.studies.trials import Trials


def _path(
    model: Gaussians,
    sample: tuple[Floats, NDArray[np.int64]],
    variance: float,
    iterations: int,
    rng: np.random.Generator,
) -> tuple[Floats, Floats]:
    """The margin, negative while a row is on the wrong side, and the true error, from step 1."""
    X, y = sample
    rule = trained(PerceptronClassifier(iterations, initial_variance=variance), X, y, rng)
    steps = np.minimum(np.arange(1, iterations + 1), rule.n_iter_)
    weights, intercepts = (values[steps] for values in rule.training_path())
    least = ((weights @ X.T + intercepts[:, None]) * (2 * y - 1)).min(axis=1)
    return least / np.linalg.norm(weights, axis=1), model._linear_errors(weights, intercepts)


def path(
    seed: int,
    delta: float,
    dim: int,
    n_per_class: int,
    initial_variances: list[float],
    iterations: int,
) -> pd.DataFrame:
    model, cell = spherical(delta, dim), {"delta": delta, "dim": dim, "n_per_class": n_per_class}
    sample = model.sample(n_per_class, seed=cell_stream(seed, "perceptron", cell, 0))
    parts = []
    for variance in initial_variances:
        start = {"initial_variance": variance}
        rng = cell_stream(seed, "perceptron", start, 0)
        margins, errors = _path(model, sample, variance, iterations, rng)
        columns = {"iteration": range(1, iterations + 1), "margin": margins, "error": errors}
        parts.append(pd.DataFrame({**cell, **start, **columns}))
    return pd.concat(parts)


def trials(
    delta: float,
    dim: int,
    n_per_class: int,
    initial_variances: list[float],
    iterations: int,
    seed: int,
    block: int,
    size: int,
) -> pd.DataFrame:
    trials, model = Trials("perceptron", seed, block, size), spherical(delta, dim)
    shown = np.unique(np.geomspace(1, iterations, 40).round().astype(int))
    data = {"delta": delta, "dim": dim, "n_per_class": n_per_class}
    for variance in initial_variances:
        cell = {"initial_variance": variance, **data}
        sets, starts = trials.rng(data), trials.rng(cell)  # every start meets the same sets
        samples = (model.sample(n_per_class, seed=sets) for _ in range(size))
        errors = np.array([_path(model, s, variance, iterations, starts)[1] for s in samples])
        for iteration in shown:
            trials.add(cell | {"iteration": iteration}, errors[:, iteration - 1])
    return trials.table()


def errors(trials: pd.DataFrame) -> pd.DataFrame:
    return pooled(trials)


def ends(
    delta: float,
    dim: int,
    other_dims: list[int],
    n_per_class: int,
    initial_variances: list[float],
    iterations: int,
    seed: int,
    block: int,
    size: int,
) -> pd.DataFrame:
    """For each set, the error at the first and the last step with a margin; NaN if none has one."""
    rows, dims = [], sorted({dim, *other_dims})
    for cell in grid(
        delta=delta, n_per_class=n_per_class, dim=dims, initial_variance=initial_variances
    ):
        model, rng = spherical(delta, cell["dim"]), cell_stream(seed, "perceptron", cell, block)
        for _ in range(size):
            sample = model.sample(n_per_class, seed=rng)
            margins, errors = _path(model, sample, cell["initial_variance"], iterations, rng)
            first, last = errors[margins > 0][[0, -1]] if (margins > 0).any() else [np.nan] * 2
            rows.append(cell | {"first": first, "last": last})
    return pd.DataFrame(rows)


def changes(ends: pd.DataFrame) -> pd.DataFrame:
    """Over the sets that the perceptron separated: the mean errors, and the share that fell."""
    ends = ends.assign(falls=(ends["last"] < ends["first"]).astype(float))
    ends["falls"] = ends["falls"].where(ends["first"].notna())
    cells = ends.groupby(["delta", "n_per_class", "dim", "initial_variance"])
    counts = cells["first"].agg(sets="size", separated="count")
    std_errors = cells.sem().add_suffix("_std_error")
    return pd.concat([pd.DataFrame(counts), cells.mean(), std_errors], axis=1).reset_index()
