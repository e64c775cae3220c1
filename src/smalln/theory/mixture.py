"""The mixture of cells with the largest bias, by linear programming.

Training error, bias and the number of cells used are all linear in how much mass lies in cells of
each load and noise. The programme is solved on a wide grid of both, which is then refined around
the cells that the solution uses.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.optimize import linprog

from smalln.arrays import Floats

Rates = Callable[[Floats, Floats], tuple[Floats, Floats]]

_LOADS, _NOISES, _REFINEMENTS = 60, 11, 8
_CONTENDERS = 60  # kinds of cell from the wide grid that stay in play while it is refined
_HEAVY = 1e4  # above this load only pure noise is tried; other cells have almost no bias


@dataclass(frozen=True)
class Cells:
    """Cells of one kind.

    Attributes
    ----------
    mass : Their total probability.
    load : The expected training rows in each; infinite for one cell that holds all this mass.
    noise : The probability of the rarer class in them.
    """

    mass: float
    load: float
    noise: float


@dataclass(frozen=True)
class WorstDistribution:
    """A distribution under which the training error is most optimistic.

    Attributes
    ----------
    empirical_risk
        Its expected training error.
    bias
        Its expected true error less `empirical_risk`.
    upper_bound
        No distribution with this training error has a larger bias. In the limit of many cells it
        equals `bias`.
    cells
        The distribution.

    Examples
    --------
    >>> from smalln import theory
    >>> worst = theory.worst_distribution(5)
    >>> round(worst.empirical_risk + worst.bias, 3)
    0.5
    """

    empirical_risk: float
    bias: float
    upper_bound: float
    cells: tuple[Cells, ...]


class _Solution(NamedTuple):
    bias: float
    masses: Floats
    kinds: Floats  # a (load, noise) pair for each mass
    ranked: Floats  # all the kinds tried, the nearest to being used first


def worst_mixture(
    rates: Rates, mean_load: float, risk: float, heaviest: float
) -> WorstDistribution:
    """Maximise the bias at training error `risk`, with one cell for every `mean_load` rows."""
    lightest, top = min(mean_load, 1) / 20, min(20 * max(mean_load, 1), heaviest)
    axis = np.r_[np.geomspace(lightest, top, _LOADS), 1, mean_load, heaviest]
    grid = _pairs(axis, np.linspace(0, 0.5, _NOISES))
    best = _solve(rates, grid, mean_load, risk)
    contenders = best.ranked[:_CONTENDERS]
    load_step, noise_step = np.log(top / lightest) / (_LOADS - 1), 0.5 / (_NOISES - 1)
    offsets = np.linspace(-1.5, 1.5, 13)
    for _ in range(_REFINEMENTS):
        near = [
            _pairs(
                np.minimum(load * np.exp(load_step * offsets), heaviest),
                np.clip(noise + noise_step * offsets[::3], 0, 0.5),
            )
            for load, noise in best.kinds
        ]
        finer = _solve(rates, np.concatenate([contenders, best.kinds, *near]), mean_load, risk)
        if finer.bias > best.bias * (1 + 1e-13):
            best = finer
        load_step, noise_step = load_step / 4, noise_step / 4
    return WorstDistribution(risk, best.bias, best.bias, _merged(best.masses, best.kinds))


def _pairs(loads: Floats, noises: Floats) -> Floats:
    return np.column_stack([np.repeat(loads, len(noises)), np.tile(noises, len(loads))])


def _solve(rates: Rates, kinds: Floats, mean_load: float, risk: float) -> _Solution:
    kinds = np.unique(kinds[(kinds[:, 0] <= _HEAVY) | np.isin(kinds[:, 1], (0, 0.5))], axis=0)
    load, noise = kinds.T
    training, bias, finite = noise.copy(), np.zeros(len(load)), np.isfinite(load)
    training[finite], bias[finite] = rates(load[finite], noise[finite])
    # Each unknown is a share of the most mass that its kind could hold, and each constraint a share
    # of its limit: the solver's absolute tolerances then suit any size of load and risk.
    spent = training / max(risk, 1e-300)
    room = 1 / np.maximum(1, np.maximum(mean_load / load, spent))
    gain = room * bias
    # Just below the peak the candidates are nearly alike, and the strictest tolerance can fail.
    for tolerance in (1e-10, 1e-9, 1e-8, 1e-7):
        result = linprog(
            -gain / gain.max(),
            A_ub=[room * mean_load / load],
            b_ub=[1],
            A_eq=[room, room * spent],
            b_eq=[1, risk > 0],
            method="highs-ds",
            options={f"{side}_feasibility_tolerance": tolerance for side in ("primal", "dual")},
        )
        if result.success:
            break
    else:
        raise RuntimeError(f"No optimum at M = {mean_load}, risk {risk}: {result.message}")
    used = result.x > 1e-9
    ranked = kinds[np.argsort(np.abs(result.lower.marginals), kind="stable")]
    return _Solution(float(gain @ result.x), (result.x * room)[used], kinds[used], ranked)


def _merged(masses: Floats, kinds: Floats) -> tuple[Cells, ...]:
    """Join neighbours on the grid, which stand for one kind of cell between them."""
    cells: list[Cells] = []
    for (noise, load), mass in sorted(zip(kinds[:, ::-1].tolist(), masses.tolist(), strict=True)):
        if cells and noise - cells[-1].noise < 1e-3 and abs(cells[-1].load / load - 1) < 1e-2:
            last = cells.pop()
            load = (mass + last.mass) / (mass / load + last.mass / last.load)
            mass += last.mass
        cells.append(Cells(mass, load, noise))
    return tuple(cells)
