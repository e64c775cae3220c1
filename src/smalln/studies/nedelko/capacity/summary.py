"""From training errors on random labels to capacities."""

from math import log2
from typing import Any

import pandas as pd

from smalln.simulation.capacity import capacity_from, m_prime_error
from smalln.theory.cells import m_prime_with_bias
from smalln.theory.linear import cover_count, equivalent_dimension


def capacity(errors: pd.DataFrame) -> pd.DataFrame:
    groups = errors.sort_values(["d", "N"], kind="stable").groupby(
        ["d", "N", "classifier"], sort=False
    )
    return pd.DataFrame(_row(rows) for _, rows in groups)


def _row(errors: pd.DataFrame) -> dict[str, Any]:
    dim, n, name = int(errors["d"].iloc[0]), int(errors["N"].iloc[0]), errors["classifier"].iloc[0]
    found = capacity_from(errors["errors"], n)
    low, high = (n / m_prime_with_bias(found.bias + side * found.std_error) for side in (-1, 1))
    return {
        "d": dim,
        "N": n,
        "classifier": name,
        "samples": found.replicates,
        "S": found.bias,
        "S_std_error": found.std_error,
        "M_prime": found.m_prime,
        "M_prime_std_error": m_prime_error(found),
        "H": found.entropy,
        "H_std_error": (high - low) / 2,
        "d_prime": found.equivalent_dim,
        "d_prime_std_error": (equivalent_dimension(high, n) - equivalent_dimension(low, n)) / 2,
        "H_linear_counted": log2(cover_count(n, dim)),
    }
