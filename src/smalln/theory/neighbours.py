"""The bias of the nearest-neighbour rule's training error."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import beta

from smalln.arrays import Floats
from smalln.theory import domains


def knn_bias(k: ArrayLike) -> float | Floats:
    """Return binom(k - 1, floor((k - 1) / 2)) / 2^k, from Nedel'ko's "Nearest Neighbors Method".

    Exact for fair random labels and distinct points, at any sample size and dimension. A training
    row is one of its own `k` neighbours, and a level vote costs half an error.

    Parameters
    ----------
    k
        The number of neighbours.

    Returns
    -------
    float or array
        The true error less the training error.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.knn_bias(3), 3)
    0.25
    """
    # The same as binom(2h, h) / 4^h / 2 with h = floor(k / 2), in a form that cannot overflow.
    return domains.unwrapped(beta(domains.counts("k", k) // 2 + 0.5, 0.5) / (2 * np.pi))
