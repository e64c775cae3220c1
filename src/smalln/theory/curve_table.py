"""Nedel'ko's curve read off a table, for those who need it in every fit.

`worst_case_bias` solves nine linear programmes for each value. benchmarks/curve_table.py makes the
table from it.
"""

from functools import cache
from pathlib import Path

import numpy as np

from smalln.arrays import Floats
from smalln.theory.cells import load_of, uniform_bias

RESOURCES = ("theory/curve_table.csv",)
TABLE = Path(__file__).with_suffix(".csv")


def tabulated_bias(m_prime: float, empirical_risk: float) -> float:
    """`worst_case_bias`, to within 0.001.

    The table holds its share of the largest bias at that M'. The rows go evenly by that largest
    bias, and the columns by the root of the training error over the one that has it.
    """
    if m_prime == np.inf:
        return 0.0
    largest = float(uniform_bias(load_of(m_prime)))
    peak = 0.5 - largest
    if empirical_risk >= peak:
        return max(0.5 - empirical_risk, 0.0)
    shares = _shares()
    columns = np.linspace(0, 1, shares.shape[1])
    by_row = [np.interp(np.sqrt(empirical_risk / peak), columns, row) for row in shares]
    return largest * float(np.interp(largest, np.linspace(0, 0.5, len(shares)), by_row))


@cache
def _shares() -> Floats:
    return np.loadtxt(TABLE, delimiter=",")
