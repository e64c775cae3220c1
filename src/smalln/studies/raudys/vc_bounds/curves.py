"""The bounds at no training error, beside expected errors on two kinds of data."""

import pandas as pd

from smalln.studies.raudys.formulas import defined
from smalln.theory.bounds import margin_bound, rigorous_vc_bound, vc_bound
from smalln.theory.euclidean import euclidean_error
from smalln.theory.zero_error import zero_error_rule_error

_DELTA, _MODEL_E = 3.76, 1e8


def bounds(dim: int, eta: float, totals: list[int]) -> pd.DataFrame:
    """The margin bound is for Example 6's segments, whose gap is half their diameter."""
    return pd.DataFrame(
        {
            "dim": dim,
            "eta": eta,
            "empirical_error": 0,
            "n_total": n,
            "vc_bound": defined(vc_bound, n, dim, eta=eta),
            "largest_constants": defined(vc_bound, n, dim, eta=eta, a1=4, a2=2),
            "rigorous": rigorous_vc_bound(n, dim, eta=eta),
            "margin_bound": defined(margin_bound, n, dim, 2, 1, eta=eta),
            "zero_error": zero_error_rule_error(_DELTA, dim, n / 2),
            "model_e": euclidean_error(_DELTA, _MODEL_E, n / 2),
        }
        for n in sorted(totals)
    )
