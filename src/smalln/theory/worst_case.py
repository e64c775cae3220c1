"""Nedel'ko's curve: the worst bias of the multinomial rule, in the limit of many cells."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import brentq

from smalln.arrays import Floats
from smalln.theory import domains
from smalln.theory.cells import load_of, poisson_rates, uniform_bias
from smalln.theory.mixture import Cells, WorstDistribution, worst_mixture


def worst_case_bias(m_prime: ArrayLike, empirical_risk: ArrayLike | None = None) -> float | Floats:
    """Return the most that the true error can exceed the training error, in expectation.

    This is S of Nedel'ko's equation 1, maximised over all distributions, for the multinomial
    classifier as rows and cells grow in proportion. For other families of classifiers it is an
    estimate, not a bound. The arguments broadcast.

    Parameters
    ----------
    m_prime
        Rows per bit of capacity, N / log2(C); at least 1.
    empirical_risk
        The expected training error. By default, the one with the largest bias.

    Returns
    -------
    float or array
        The largest expected bias.

    Examples
    --------
    >>> import smalln
    >>> round(smalln.worst_case_bias(5), 3)
    0.174
    >>> round(smalln.worst_case_bias(5, empirical_risk=0), 3)
    0.037
    """
    sizes = domains.m_primes(m_prime)
    if empirical_risk is None:
        return domains.unwrapped(uniform_bias(np.vectorize(load_of, otypes=[float])(sizes)))
    pairs = np.broadcast(sizes, domains.empirical_risks(empirical_risk))
    biases = [
        0.0 if size == np.inf else worst_distribution(size, risk).bias for size, risk in pairs
    ]
    return domains.unwrapped(np.reshape(biases, pairs.shape))


def worst_distribution(m_prime: float, empirical_risk: float | None = None) -> WorstDistribution:
    """Return a distribution that attains `worst_case_bias`, for single values of its arguments.

    Parameters
    ----------
    m_prime
        The training rows for each bit of capacity; at least 1.
    empirical_risk
        The expected training error; by default the one with the largest bias.

    Returns
    -------
    WorstDistribution
        The distribution's `cells`, with its `bias` and `empirical_risk`.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.worst_distribution(5).bias, 3)
    0.174
    """
    load = load_of(domains.single("m_prime", domains.m_primes(m_prime)))
    if load == np.inf:
        raise ValueError("m_prime must be finite: with no capacity, no distribution has a bias.")
    peak = 0.5 - float(uniform_bias(load))
    risk = peak
    if empirical_risk is not None:
        risk = domains.single("empirical_risk", domains.empirical_risks(empirical_risk))
    if risk < peak:
        return worst_mixture(poisson_rates, load, risk, np.inf)
    # From the peak on, pure noise reaches the largest true error that there is, one half.
    bias = 0.5 - risk
    if risk > peak and uniform_bias(load) > bias:
        load = brentq(lambda x: uniform_bias(x) - bias, load, bias**-2) if bias else np.inf
    return WorstDistribution(risk, bias, bias, (Cells(1.0, load, 0.5),))
