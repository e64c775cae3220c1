"""Which rules, on which populations, can be simulated exactly without building training sets."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from scipy.special import logit

from smalln import classifiers
from smalln.arrays import Floats
from smalln.checks import choice, number
from smalln.classifiers.moments import NormalRule
from smalln.classifiers.training import is_ours
from smalln.populations.base import Population
from smalln.populations.gaussian import Gaussians
from smalln.priors import class_priors
from smalln.simulation import angles, quadratic, statistics
from smalln.simulation.statistics import Setting

_BATCH = 500_000  # numbers drawn at a time


@dataclass(frozen=True)
class Shortcut:
    """`draw` gives errors for a number of replicates, each of which takes about `cost` numbers.

    They are rules' true errors if `conditional`; otherwise only their mean has a meaning.
    """

    draw: Callable[[int, np.random.Generator], Floats]
    cost: int
    conditional: bool = True

    def errors(self, count: int, rng: np.random.Generator) -> Floats:
        batch = max(_BATCH // self.cost, 1)
        return np.concatenate(
            [self.draw(min(batch, count - n), rng) for n in range(0, count, batch)]
        )


def find(
    rule: Any, population: Population, sizes: tuple[int, int], spread: bool
) -> Shortcut | None:
    """None also where the rule is undefined: its own `fit` then says why."""
    if not (is_ours(rule) and isinstance(rule, NormalRule) and isinstance(population, Gaussians)):
        return None
    c, dim, degrees = classifiers, population.dim, sum(sizes) - 2
    unbiased = getattr(rule, "unbiased", False)
    choice("unbiased", unbiased, (True, False))
    priors = class_priors(rule.priors, shares=np.divide(sizes, sum(sizes)))
    setting = Setting(population, *sizes, float(logit(priors[1])), unbiased)

    if isinstance(rule, c.QuadraticClassifier):
        defined = min(sizes) >= dim + (3 if unbiased else 1)
        if defined and not spread and population._variance_ratio is not None:
            return Shortcut(partial(quadratic.errors, setting), 10 + dim, conditional=False)
        return None
    euclidean = isinstance(rule, c.EuclideanClassifier)
    if euclidean and population._spherical and (degrees or not setting.odds):
        return Shortcut(partial(angles.euclidean_errors, setting), 30)
    if not population._common or not degrees:
        return None
    fisher = isinstance(rule, c.FisherClassifier | c.PseudoFisherClassifier)
    if fisher and degrees >= dim:
        return Shortcut(partial(angles.fisher_errors, setting), 30)
    if euclidean:
        return Shortcut(partial(statistics.euclidean_errors, setting), 3 * dim)
    if isinstance(rule, c.DiagonalClassifier) and population._independent:
        return Shortcut(partial(statistics.diagonal_errors, setting), 3 * dim)
    if isinstance(rule, c.PseudoFisherClassifier):
        if population._spherical and not setting.odds:
            return Shortcut(partial(angles.pseudo_fisher_errors, setting), 30)
        return Shortcut(partial(statistics.pseudo_fisher_errors, setting), degrees * dim)
    if isinstance(rule, c.RegularisedClassifier) and not isinstance(rule.regularisation, str):
        given = np.array(rule.regularisation, dtype=object)
        ridges = np.array([r if r == np.inf else number("regularisation", r) for r in given.flat])
        if ridges.min() > 0 or degrees >= dim:
            curve = regularised_curve(setting, ridges.astype(float))
            return Shortcut(
                lambda count, rng: curve.draw(count, rng).reshape(count, *given.shape), curve.cost
            )
    return None


def regularised_curve(setting: Setting, ridges: Floats) -> Shortcut:
    """Each replicate's errors at every lambda, from one factorisation.

    The cost sets the batches, and so the random numbers: it must not depend on the lambdas.
    """
    dim = setting.population.dim
    cost = dim * (min(setting.degrees, dim) + 1)
    return Shortcut(partial(statistics.regularised_errors, setting, ridges), cost)
