"""The curves beside their formulas, and where they cross and turn."""

import numpy as np
import pandas as pd

from smalln.populations.models import model_c
from smalln.simulation.tallies import pooled
from smalln.studies.raudys.formulas import defined
from smalln.studies.raudys.scissors.compute import DELTA, DIM, population
from smalln.theory.exact import exact_error
from smalln.theory.expected import expected_error
from smalln.theory.fisher import eigenvalue_variation
from smalln.theory.planning import overtaking_size


def errors(trials: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for row in pooled(trials).to_dict("records"):
        name, setting = row["classifier"], {"population": population(row)}
        if (
            name == "pseudo_fisher" and row["model"] == "C"
        ):  # it has no formula until it is Fisher's
            name = "fisher"
        setting |= {"n_per_class": row["n_per_class"]}
        exact = defined(expected_error, name, exact=True, **setting)
        rows.append(row | {"formula": defined(expected_error, name, **setting), "exact": exact})
    return pd.DataFrame(rows)


def landmarks() -> pd.DataFrame:
    """One row. The crossing is the size from which Fisher's rule stays ahead."""
    sizes = np.arange(2, DIM + 1)
    peaked = pd.Series(exact_error("pseudo_fisher", DELTA, DIM, sizes), sizes)
    model, rules = model_c(), ("fisher", "euclidean")
    row = {
        "model": "C",
        "crossing_n_per_class": overtaking_size(*rules, population=model, exact=True),
        "crossing_by_formulas": overtaking_size(*rules, population=model),
        "euclidean_asymptote": model.asymptotic_error("euclidean"),
        "fisher_asymptote": model.asymptotic_error("fisher"),
        "n_per_class_of_minimum": peaked[peaked.index <= DIM / 2].idxmin(),
        "n_per_class_of_peak": peaked[peaked.index >= DIM / 2].idxmax(),
    }
    return pd.DataFrame([row])


def gamma() -> pd.DataFrame:
    """Its moments are infinite from dim - 1 rows up to the peak."""
    sizes = range(3, DIM + 2)
    values = [eigenvalue_variation(DIM, n) if n < DIM - 1 else np.inf for n in sizes]
    return pd.DataFrame({"dim": DIM, "n_total": sizes, "gamma": values})
