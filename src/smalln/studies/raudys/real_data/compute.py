"""Kappa on five two-class problems."""

import pandas as pd

from smalln.searches.learning import trials, with_theory
from smalln.simulation.tallies import pooled_means
from smalln.studies.bundled import problems


def errors(sizes: list[int], features: list[int], seed: int, block: int, size: int) -> pd.DataFrame:
    parts = {
        name: trials(X, y, seed, block, size, tuple(sizes), tuple(features))
        for name, X, y in problems()
    }
    return pd.concat(parts, names=["data"]).reset_index("data")


def kappa(errors: pd.DataFrame) -> pd.DataFrame:
    return with_theory(pooled_means(errors))
