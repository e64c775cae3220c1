"""Inputs that several test modules share."""

import json
import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from smalln.remarks import privately
from smalln.resampling.sample import Sample

ROOT = Path(__file__).parent.parent
REFERENCE = Path(__file__).parent / "reference" / "nedelko"
COHORT = REFERENCE.parent / "clinical" / "cohort.csv"  # invented, with known values


def instances(kind):
    cases = json.loads((REFERENCE / "instances.json").read_text())
    return [pytest.param(case, id=case["id"]) for case in cases if case["kind"] == kind]


def independent(item, quantity):
    """The separately computed values of one quantity, with their parameters as columns."""
    table = pd.read_csv(REFERENCE / "independent.csv")
    table = table[(table["item"] == item) & (table["quantity"] == quantity)]
    params = [dict(pair.split("=") for pair in text.split(";")) for text in table["params"]]
    values = table[["computed", "std_error"]].astype(float).fillna(0).reset_index(drop=True)
    return pd.DataFrame(params).astype(int).join(values)


def public(name):
    """A file of public data, which the project does not distribute. Without it, the test skips."""
    folder = os.environ.get("SMALLN_DATA")
    if not folder or not (path := ROOT / folder / name).exists():
        pytest.skip(f"needs {name} in $SMALLN_DATA; docs/development.md says where to get it")
    return path


def read_r_values(name):
    """Return a table of values that R's packages gave; `versions.csv` beside it names them."""
    return pd.read_csv(REFERENCE.parent / "r" / f"{name}.csv")


def read_r_input(case):
    """Return the input of a `case` of those values. All but the cohort are public data."""
    return pd.read_csv(COHORT if case == "cohort" else public(f"../reference/r/inputs/{case}.csv"))


def haberman():
    """Haberman's survival data, keeping the first of each repeated feature row."""
    table = pd.read_csv(public("clean/haberman.csv")).drop_duplicates(["age", "year", "nodes"])
    return table[["age", "year", "nodes"]].to_numpy(float), table["label"].to_numpy()


def _with_outlier(rng, shape):
    X = rng.integers(-2, 3, shape).astype(float)
    X[0] *= 1e15
    return X


# Ways to place points that break methods which assume general position or trust rounding.
AWKWARD = {
    "generic": lambda rng, shape: rng.normal(size=shape),
    "binary": lambda rng, shape: rng.integers(0, 2, shape).astype(float),
    "grid": lambda rng, shape: rng.integers(0, 4, shape).astype(float),
    "decimal": lambda rng, shape: rng.integers(0, 4, shape) / 10,
    "offset": lambda rng, shape: rng.integers(0, 3, shape) + 1e8,
    "jitter": lambda rng, shape: rng.integers(0, 3, shape) + 1e-13 * rng.normal(size=shape),
    "scales": lambda rng, shape: (
        rng.integers(0, 3, shape) * 10.0 ** rng.integers(-99, 99, shape[1])
    ),
    "flat": lambda rng, shape: (
        1.0 * rng.integers(0, 4, (shape[0], 2)) @ rng.integers(-2, 3, (2, shape[1]))
    ),
    "nearly flat": lambda rng, shape: rng.normal(size=(shape[0], 1)) * rng.normal(size=shape[1]),
    "outlier": _with_outlier,
}


def random_problem(rows, dim, seed=0):
    rng = np.random.default_rng(seed)
    return rng.random((rows, dim)), rng.random(rows) < 0.5


def raudys(item, quantity, classifier=None):
    """Separately computed values for Raudys' chapter, with their parameters as columns."""
    table = pd.read_csv(REFERENCE.parent / "raudys" / "independent.csv")
    table = table[(table["item"] == item) & (table["quantity"] == quantity)].reset_index()
    params = pd.DataFrame(dict(p.split("=") for p in text.split(";")) for text in table["params"])
    for name in params.columns.difference(["classifier", "mean_direction"]):
        params[name] = pd.to_numeric(params[name])
    table = params.join(table[["computed", "std_error", "note"]])
    return table if classifier is None else table[table["classifier"] == classifier]


def blobs(sizes, dim, distance=2.0, seed=0):
    """Spherical normal classes of these sizes, with means about `distance` apart."""
    rng, y = np.random.default_rng(seed), np.repeat(np.arange(len(sizes)), sizes)
    means = rng.normal(size=(len(sizes), dim))
    means *= distance / np.linalg.norm(means[0] - means[1])
    return means[y] + rng.normal(size=(len(y), dim)), y


def as_sample(X, y, groups=None, priors=None):
    places, shares = np.arange(len(y)), np.bincount(y) / len(y)
    names = [str(label) for label in range(len(shares))]
    priors = shares if priors is None else np.array(priors)
    return Sample(X, y, places if groups is None else groups, names, priors, 1, places)


def said(remarks):
    """As the terminal has them."""
    return [privately(remark) for remark in remarks]
