"""Riley and others' (2019) criteria for the size at which to develop a binary risk model."""

from math import ceil, log

from smalln.errors import PlanError
from smalln.planning.risks import most_r2

_OPTIMISM = 0.05
_RISK_MARGIN = 0.05


def riley_sizes(r2: float, predictors: int, prevalence: float, shrinkage: float) -> dict[str, int]:
    """`r2` is Cox and Snell's."""
    if r2 >= shrinkage:
        raise PlanError(f"Riley's formula needs a `slope` above the R², which is {r2:.3f}.")

    def size(factor: float) -> int:
        return ceil(predictors / ((factor - 1) * log(1 - r2 / factor)))

    return {
        "shrinkage": size(shrinkage),
        "optimism": size(r2 / (r2 + _OPTIMISM * most_r2(prevalence))),
        "mean_risk": ceil((1.96 / _RISK_MARGIN) ** 2 * prevalence * (1 - prevalence)),
    }
