"""`expected_error`: a rule's formula, for the data that it holds for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from smalln.arrays import Floats
from smalln.theory import domains
from smalln.theory.exact import exact_error
from smalln.theory.formulas import INDEPENDENT, Formula, formula_of
from smalln.theory.multinomial import multinomial_bayes_error
from smalln.theory.spectrum import Spectrum


def expected_error(
    classifier: str,
    *,
    delta: ArrayLike | None = None,
    dim: ArrayLike | None = None,
    n_per_class: ArrayLike | None = None,
    n1: ArrayLike | None = None,
    n2: ArrayLike | None = None,
    prior: ArrayLike | None = None,
    population: Any = None,
    exact: bool = False,
    **options: Any,
) -> float | Floats:
    """A classifier's true error, averaged over training sets, by the formulas of Raudys' chapter 3.

    Numbers broadcast. docs/formulas.md gives each classifier's equation and where to trust it.

    Parameters
    ----------
    classifier
        "euclidean", "diagonal", "fisher", "pseudo_fisher", "regularised", "block_diagonal",
        "tree_covariance", "quadratic", "zero_error", "parzen" or "multinomial".
    delta, dim
        Spherical Gaussian classes of unit variance, `delta` apart, with `dim` features.
    n_per_class, n1, n2
        The training rows of each class: one size for both, or one for each.
    prior
        The probability of the first class, which the classifier is told; by default one half.
    population
        One of `smalln.populations`, instead of `delta`, `dim` and `prior`.
    exact
        Use quadrature, not the approximation; for the Euclidean and both Fisher classifiers.
    **options
        The classifier's settings, such as `unbiased=True`, `regularisation=`, `block_size=`,
        `weight_prior=`, `margin=` or `smoothing=`. By default the regularisation is the best one.

    Returns
    -------
    float or array
        The expected error.

    Raises
    ------
    ValueError
        Outside the formula's domain.

    Examples
    --------
    >>> import smalln
    >>> errors = smalln.expected_error("fisher", delta=2.56, dim=50, n_per_class=[50, 100])
    >>> print(errors.round(3))
    [0.214 0.151]
    """
    curve = learning_curve(classifier, problem(delta, dim, prior, population), exact, options)
    return curve.error(*domains.given_sizes(n_per_class, n1, n2))


@dataclass(frozen=True, eq=False)
class Problem:
    """Spherical Gaussian classes, unless one of the optional fields says otherwise."""

    delta: Floats
    dim: Floats
    prior: Floats
    spectrum: Spectrum | None = None  # a common covariance that is not the identity
    independent: bool = True  # that covariance is diagonal
    variance_ratio: float = 1
    probabilities: Floats | None = None  # of cells


@dataclass(frozen=True)
class Curve:
    """A rule's error as a function of the class sizes, and its limit as a function of n2 / n1."""

    error: Callable[[Floats, Floats], float | Floats]
    limit: Callable[[float], float | Floats]


def problem(
    delta: ArrayLike | None, dim: ArrayLike | None, prior: ArrayLike | None, population: Any
) -> Problem:
    if population is None:
        if delta is None or dim is None:
            raise ValueError("Give delta and dim, or a population.")
        return Problem(
            domains.at_least("delta", delta, 0),
            domains.at_least("dim", dim, 1),
            domains.probabilities("prior", 0.5 if prior is None else prior),
        )
    if delta is not None or dim is not None or prior is not None:
        raise ValueError("A population has its own delta, dim and prior; do not give them too.")
    if not hasattr(population, "_problem"):
        raise TypeError(f"population must be one of smalln.populations, got {population!r}.")
    found: Problem = population._problem()
    return found


def learning_curve(name: str, data: Problem, exact: bool, options: dict[str, Any]) -> Curve:
    entry = _checked(name, data, options)
    if data.probabilities is not None:
        table = data.probabilities
        return Curve(
            lambda n1, n2: entry.spherical(table, n1, n2, prior=data.prior),
            lambda _: multinomial_bayes_error(table, prior=data.prior),
        )

    def formula(n1: Floats, n2: Floats) -> float | Floats:
        if data.spectrum and entry.general:
            return entry.general(data.spectrum, data.delta, n1, n2, data.prior, **options)
        more = {"variance_ratio": data.variance_ratio} if data.variance_ratio != 1 else {}
        return entry.spherical(data.delta, data.dim, n1, n2, prior=data.prior, **more | options)

    def limit(ratio: float) -> float | Floats:
        return formula(np.array(entry.vast), np.array(entry.vast * ratio))

    if not exact:
        return Curve(formula, limit)
    if any(options.values()) or (data.prior != 0.5).any():
        raise ValueError("exact=True is for equal priors and no options; use simulate_error.")
    if data.spectrum and entry.exact:
        return Curve(partial(entry.exact, data.spectrum), limit)
    delta = data.delta + 0 * data.prior
    return Curve(lambda n1, n2: exact_error(name, delta, data.dim, n1, n2), limit)


def _checked(name: str, data: Problem, options: dict[str, Any]) -> Formula:
    entry = formula_of(name)
    known = (data.spectrum and entry.general_options) or entry.option_names
    if unknown := [key for key in options if key not in known]:
        raise TypeError(
            f"The formula for {name!r} has no option {unknown[0]!r}; "
            f"it takes {', '.join(known) or 'none'}."
        )
    if entry.cells != (data.probabilities is not None):
        raise ValueError(
            "The formula for 'multinomial', and no other, takes a population of cells, such as "
            "smalln.populations.unfavourable_cells(0.1, 100)."
        )
    if data.variance_ratio != 1 and not entry.unequal_covariances:
        raise ValueError(f"The formula for {name!r} needs equal covariances; use simulate_error.")
    if data.spectrum and entry.needs and not (data.independent and entry.needs == INDEPENDENT):
        raise ValueError(f"The formula for {name!r} needs {entry.needs}; use simulate_error.")
    return entry
