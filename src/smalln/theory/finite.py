"""The worst distribution of the multinomial rule for a given number of rows and cells."""

from collections.abc import Iterator
from functools import partial
from itertools import product

import numpy as np
from scipy.optimize import brentq, minimize

from smalln.arrays import Floats
from smalln.theory import domains
from smalln.theory.cells import binomial_rates
from smalln.theory.mixture import Cells, WorstDistribution, worst_mixture

_STEP = 1e-6  # of the finite differences


def finite_worst_distribution(
    n: int, cells: int, empirical_risk: float | None = None
) -> WorstDistribution:
    """Return the worst distribution found for `n` training rows on a feature with `cells` values.

    Allowing fractions of a cell makes the problem linear, and gives `upper_bound`. Whole cells near
    that solution are then optimised, and give `bias`. The true worst case lies between the two. By
    default, `empirical_risk` is the expected training error with the largest bias.

    Parameters
    ----------
    n
        The training rows of both classes together.
    cells
        The number of values that the feature can take.
    empirical_risk
        The expected training error; by default the one with the largest bias.

    Returns
    -------
    WorstDistribution
        The distribution, its `bias`, and an `upper_bound` on any other's.

    Examples
    --------
    >>> from smalln import theory
    >>> round(theory.finite_worst_distribution(20, 10).bias, 3)
    0.264
    """
    n = int(domains.single("n", domains.counts("n", n)))
    cells = int(domains.single("cells", domains.counts("cells", cells)))

    def pure_noise(heavy: float) -> tuple[Floats, Floats, Floats]:
        """One cell has the mass `heavy`, and the others share the rest."""
        return np.array([1.0, cells - 1]), np.array([heavy, 1 - heavy]), np.full(2, 0.5)

    peak, most = (_totals(n, *pure_noise(heavy))[0] for heavy in (1 / cells, 1))
    risk = peak
    if empirical_risk is not None:
        risk = domains.single("empirical_risk", domains.empirical_risks(empirical_risk))
    if risk > max(most, peak):
        raise ValueError(
            f"No distribution gives {n} rows an expected training error of {risk}; "
            f"the largest is {most:.6g}."
        )
    if risk >= peak:
        heavy = 1 / cells
        if risk > peak:
            heavy = brentq(lambda x: _totals(n, *pure_noise(x))[0] - risk, heavy, 1)
        return WorstDistribution(risk, 0.5 - risk, 0.5 - risk, _described(n, *pure_noise(heavy)))

    if cells == 1:  # only the noise is free, and the training error fixes it
        bias, best = _at_risk(n, risk, np.ones(1), np.ones(1), np.zeros(1))
        return WorstDistribution(risk, bias, bias, best)

    relaxed = worst_mixture(partial(binomial_rates, rows=n), n / cells, risk, n)
    found = (_polish(n, risk, *start) for start in _starts(n, cells, relaxed))
    bias, best = max(found, key=lambda candidate: candidate[0])
    return WorstDistribution(risk, bias, max(bias, relaxed.bias), best)


def _shares(n: int, counts: Floats, masses: Floats, noises: Floats) -> Floats:
    """What each group of equal cells adds to the training error (row 0) and the bias (row 1)."""
    return np.array(binomial_rates(n * masses / np.maximum(counts, 1), noises, n)) * masses


def _totals(n: int, counts: Floats, masses: Floats, noises: Floats) -> list[float]:
    return [float(total) for total in _shares(n, counts, masses, noises).sum(axis=1)]


def _described(n: int, counts: Floats, masses: Floats, noises: Floats) -> tuple[Cells, ...]:
    groups = zip(counts.tolist(), masses.tolist(), noises.tolist(), strict=True)
    return tuple(Cells(mass, n * mass / count, noise) for count, mass, noise in groups if mass > 0)


def _starts(n: int, cells: int, relaxed: WorstDistribution) -> Iterator[tuple[Floats, ...]]:
    """Equal clean cells, equal noisy cells, one cell in between, and one that takes the rest."""
    noisy = [kind for kind in relaxed.cells if kind.noise > 0.25]
    wanted = int(sum(n * kind.mass / kind.load for kind in noisy))
    clean_load = min(n / cells, 1)
    noisy_load = min((kind.load for kind in noisy), default=clean_load)
    middle, equal = min(cells - 1, 1), max(cells - 2, 0)
    tries = sorted({min(max(wanted + change, 0), equal) for change in (-1, 0, 1)})
    for count, middle_noise, last_noise in product(tries, (0.02, 0.45), (0.02, 0.45)):
        counts = np.array([equal - count, count, middle, 1.0])
        masses = counts * [clean_load, noisy_load, clean_load, 0] / n
        masses[-1] = max(1 - masses.sum(), clean_load / n)
        noises = np.array([0, 0.5, middle_noise, last_noise]) * (relaxed.empirical_risk > 0)
        yield counts[counts > 0], masses[counts > 0] / masses.sum(), noises[counts > 0]


def _polish(
    n: int, risk: float, counts: Floats, masses: Floats, noises: Floats
) -> tuple[float, tuple[Cells, ...]]:
    """The local optimum over every group's mass and noise."""
    groups = len(counts)
    memory: dict[bytes, tuple[Floats, Floats]] = {}

    def measure(x: Floats) -> tuple[Floats, Floats]:
        """Training error and bias, and their gradients; independent groups can all move at once."""
        if x.tobytes() not in memory:
            mass, noise = np.split(np.clip(x, 0, 1), 2)
            mass_step = np.where(mass > 0.5, -_STEP, _STEP)
            moved = np.r_[mass, mass + mass_step, mass], np.r_[noise, noise, noise + _STEP]
            here, heavier, noisier = np.split(_shares(n, np.tile(counts, 3), *moved), 3, axis=1)
            slopes = np.hstack([(heavier - here) / mass_step, (noisier - here) / _STEP])
            memory[x.tobytes()] = here.sum(axis=1), slopes
        return memory[x.tobytes()]

    is_mass = np.repeat([1.0, 0.0], groups)
    constraints = [{"type": "eq", "fun": lambda x: is_mass @ x - 1, "jac": lambda x: is_mass}]
    if risk > 0:
        constraints.append(
            {
                "type": "eq",
                "fun": lambda x: measure(x)[0][0] - risk,
                "jac": lambda x: measure(x)[1][0],
            }
        )
    x = minimize(
        lambda x: -measure(x)[0][1],
        np.r_[masses, noises],
        jac=lambda x: -measure(x)[1][1],
        bounds=[(0, 1)] * groups + [(0, 0.5 if risk > 0 else 0)] * groups,
        constraints=constraints,
        method="SLSQP",
        options={"ftol": 1e-11, "maxiter": 100},
    ).x
    masses, noises = np.split(np.where(x > 1e-10, x, 0), 2)
    return _at_risk(n, risk, counts, masses / masses.sum(), noises)


def _at_risk(
    n: int, risk: float, counts: Floats, masses: Floats, noises: Floats
) -> tuple[float, tuple[Cells, ...]]:
    """The bias and the cells, with the noises moved towards 0 or 1/2 if they miss `risk`."""

    def moved(step: float) -> Floats:
        return noises + step * (noises if step < 0 else 0.5 - noises)

    def miss(step: float) -> float:
        return _totals(n, counts, masses, moved(step))[0] - risk

    final = moved(brentq(miss, -1, 1) if abs(miss(0)) > 1e-10 else 0)
    return _totals(n, counts, masses, final)[1], _described(n, counts, masses, final)
