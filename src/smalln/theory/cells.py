"""One cell of the multinomial rule, which gives each value of a discrete feature its majority.

A cell's *load* is its expected number of training rows, and its *noise* the probability of its
rarer class. Tied and empty cells are decided by a fair coin. Rates are per unit of the cell's mass.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy import special
from scipy.optimize import brentq

from smalln.arrays import Floats


def uniform_bias(load: ArrayLike) -> Floats:
    """The bias of a cell of pure noise with a Poisson number of rows."""
    return np.asarray((special.i0e(load) + special.i1e(load)) / 2)


def m_prime_of(load: ArrayLike) -> Floats:
    """M' = M / (1 - exp(-M)): rows per occupied cell, when cells hold M rows on average."""
    return np.asarray(1 / special.exprel(-np.asarray(load, dtype=np.float64)))


def load_of(m_prime: float) -> float:
    """The inverse of `m_prime_of`."""
    if m_prime == 1 or m_prime > 40:  # beyond 40, exp(-M) is lost in rounding
        return 0.0 if m_prime == 1 else m_prime
    return float(brentq(lambda load: m_prime_of(load) - m_prime, 0, m_prime + 1, xtol=1e-18))


def m_prime_with_bias(bias: float) -> float:
    """The M' at which the largest bias is `bias`."""
    if not 0 < bias < 0.5:
        return np.inf if bias <= 0 else 1.0
    return float(m_prime_of(brentq(lambda load: uniform_bias(load) - bias, 0, bias**-2)))


def poisson_rates(load: Floats, noise: Floats) -> tuple[Floats, Floats]:
    """Expected training error and bias, when the two classes' counts are Poisson."""
    common, rare = load * (1 - noise), load * noise
    argument = 2 * np.sqrt(common * rare)
    scale = np.exp(-((np.sqrt(common) - np.sqrt(rare)) ** 2))
    tied, pure = scale * special.i0e(argument), noise == 0.5
    # A row swings its own cell's vote when the other rows are tied, or against it by one.
    bias = tied / 2 + scale * special.i1e(argument) * np.sqrt(noise * (1 - noise))
    outvoted = special.chndtr(np.where(pure, 0, 2 * rare), 2, np.where(pure, 0, 2 * common))
    risk = noise + (1 - 2 * noise) * (outvoted + tied / 2)
    return np.where(noise == 0, 0, np.maximum(risk - bias, 0)), bias


def binomial_rates(load: Floats, noise: Floats, rows: int) -> tuple[Floats, Floats]:
    """Expected training error and bias, when the cell gets its share of exactly `rows` rows."""
    mass, noise = np.minimum(load / rows, 1)[:, None], noise[:, None]
    # Sizes more than 10 standard deviations from the load have no weight in double precision.
    reach = int(10 * np.sqrt(load.max())) + 30
    first = np.clip(load.astype(int) - reach, 0, None)
    sizes = first[:, None] + np.arange(min(2 * reach, rows) + 1)

    def mean_over_sizes(values: Floats, total: int) -> Floats:
        return np.asarray((_binomial(sizes, total, mass) * values).sum(axis=1))

    def outvoted(margin: int) -> Floats:
        """The chance that the rarer class leads by more than `margin`, plus half that of a draw."""
        level = (sizes + margin) // 2
        ahead = special.bdtrc(np.clip(level, -1, sizes), sizes, noise)
        drawn = np.where((sizes + margin) % 2 == 0, _binomial(level, sizes, noise), 0)
        return np.asarray(ahead + drawn / 2)

    risk = mean_over_sizes(noise + (1 - 2 * noise) * outvoted(0), rows)
    # A training row is judged by the other rows - 1 rows and by itself.
    training = mean_over_sizes((1 - noise) * outvoted(1) + noise * (1 - outvoted(-1)), rows - 1)
    return training, risk - training


def _binomial(hits: ArrayLike, trials: ArrayLike, chance: Floats) -> Floats:
    """The binomial probability; scipy.stats spends ten times as long checking its arguments."""
    hits, trials = np.asarray(hits), np.asarray(trials)
    k = np.clip(hits, 0, trials)
    log = special.xlogy(k, chance) + special.xlog1py(trials - k, -chance)
    ways = -np.log1p(trials) - special.betaln(k + 1, trials - k + 1)
    return np.asarray(np.where(hits == k, np.exp(log + ways), 0))
