"""`count_trees` by sampling, where the labelings are too many to list."""

import numpy as np
from numpy.typing import NDArray

from smalln.kernels.budget import Budget
from smalln.kernels.rows import distinct_rows
from smalln.kernels.trees._sampling import fill_estimates
from smalln.kernels.trees.ranks import rank_features


def estimated_count(
    X: NDArray[np.float64], leaves: int, draws: int, rng: np.random.Generator
) -> tuple[float, float]:
    """An unbiased estimate of the count, and its standard error."""
    ranks, order, features = rank_features(distinct_rows(X)[0])
    if not features:
        return 2.0, 0.0
    uniforms, estimates = rng.random((draws, 6 * leaves)), np.empty(draws)
    fill_estimates(ranks, order, leaves, uniforms, estimates, Budget.unlimited())
    return float(estimates.mean()), float(estimates.std(ddof=1) / draws**0.5)
