"""The worst-case bias by optimisation. M is the mean number of rows in a cell."""

from dataclasses import asdict

import numpy as np
import pandas as pd

from smalln.theory.cells import m_prime_of
from smalln.theory.finite import finite_worst_distribution
from smalln.theory.vc import vc_bias
from smalln.theory.worst_case import worst_case_bias, worst_distribution


def curve() -> pd.DataFrame:
    """The largest bias at any training error, and its VC estimate (Figure 1)."""
    loads = np.r_[0, np.geomspace(1e-3, 1e4, 701)]
    sizes = m_prime_of(loads)
    return pd.DataFrame(
        {"M": loads, "M_prime": sizes, "S": worst_case_bias(sizes), "vc": vc_bias(sizes)}
    )


def ratios() -> pd.DataFrame:
    """How many times the VC estimates exceed the exact bias at zero training error."""
    rows = []
    for shown in (0.5, 1, 2, 5, np.inf):
        load = min(shown, 1000)  # the ratios are within exp(-M) of their limits
        m_prime = float(m_prime_of(load))
        found = worst_distribution(m_prime, 0)
        # Each cell that holds a row adds a bit of entropy.
        bits_per_row = sum(c.mass * -np.expm1(-c.load) / c.load for c in found.cells)
        rows.append(
            {
                "empirical_risk": 0,
                "M": shown,
                "vc_over_exact_ratio": vc_bias(m_prime, 0) / found.bias,
                "entropy_vc_over_exact_ratio": vc_bias(1 / bits_per_row, 0) / found.bias,
            }
        )
    return pd.DataFrame(rows)


def worst(loads: list[float]) -> pd.DataFrame:
    """The bias at each training error, with a row for each kind of cell that attains it."""
    rows = []
    for load in sorted(loads):
        m_prime = float(m_prime_of(load))
        peak = worst_distribution(m_prime).empirical_risk
        for risk in np.r_[np.linspace(0, peak, 21), np.linspace(peak, 0.5, 11)[1:]]:
            found = worst_distribution(m_prime, risk)
            point = {"M": load, "empirical_risk": risk, "S": found.bias}
            estimates = {"vc": vc_bias(m_prime), "improved_vc": vc_bias(m_prime, risk)}
            rows += [{**point, **estimates, **asdict(kind)} for kind in found.cells]
    return pd.DataFrame(rows)


def finite(cells: int, rows: list[int]) -> pd.DataFrame:
    """The worst bias for a finite number of cells, beside the limit at the same M."""
    found = []
    for n in sorted(rows):
        peak = finite_worst_distribution(n, cells).empirical_risk
        for risk in np.unique(np.linspace(0, peak, 4)):
            best = finite_worst_distribution(n, cells, risk)
            limit = worst_case_bias(m_prime_of(n / cells), risk)
            found.append((cells, n, n / cells, risk, best.bias, best.upper_bound, limit))
    columns = ["cells", "N", "M", "empirical_risk", "S", "S_upper_bound", "S_limit"]
    return pd.DataFrame(found, columns=columns)
