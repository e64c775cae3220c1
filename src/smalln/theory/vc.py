"""Vapnik and Chervonenkis' estimates of the bias, in the form that Nedel'ko compares."""

import numpy as np
from numpy.typing import ArrayLike

from smalln.arrays import Floats
from smalln.theory import domains


def vc_bias(m_prime: ArrayLike, empirical_risk: ArrayLike | None = None) -> float | Floats:
    """Return tau = sqrt(ln 2 / (2 M')) or, given a training error F, the improved estimate.

    The improved estimate is tau^2 (1 + sqrt(1 + 2 F / tau^2)). Both are limits for many rows, from
    Nedel'ko's section "Estimates by Vapnik and Chervonenkis". The arguments broadcast.

    Parameters
    ----------
    m_prime
        The training rows for each bit of capacity; at least 1.
    empirical_risk
        The training error F, for the improved estimate.

    Returns
    -------
    float or array
        The estimate of the bias.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.vc_bias(5), 3)
    0.263
    """
    square = np.log(2) / (2 * domains.m_primes(m_prime))
    if empirical_risk is None:
        return domains.unwrapped(np.sqrt(square))
    risk = domains.empirical_risks(empirical_risk)
    return domains.unwrapped(square + np.sqrt(square**2 + 2 * risk * square))
