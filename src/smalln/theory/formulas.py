"""Which formula gives each rule's expected error, and what data it holds for."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any

import numpy as np

from smalln.arrays import Floats
from smalln.theory.euclidean import diagonal_error, euclidean_error
from smalln.theory.exact import exact_euclidean_error
from smalln.theory.fisher import block_diagonal_error, fisher_error, pseudo_fisher_error
from smalln.theory.multinomial import multinomial_error
from smalln.theory.parzen import parzen_error
from smalln.theory.quadratic import quadratic_error
from smalln.theory.regularised import best_on_spectrum, spectrum_error
from smalln.theory.spectrum import Spectrum
from smalln.theory.zero_error import zero_error_rule_error

Error = Callable[..., float | Floats]

SPHERICAL, INDEPENDENT = "spherical classes of variance 1", "independent features"


@dataclass(frozen=True)
class Formula:
    """One rule's expected error.

    Attributes
    ----------
    spherical : For spherical Gaussian classes; or, for a rule of `cells`, their probabilities.
    needs : What it asks of a common covariance; None if it takes any.
    general, exact : The formula and the exact error for a `Spectrum`, where that changes them.
    options, general_options : Those of `spherical` and `general`, if not the former's keywords.
    vast, least_dim : The rows that stand for infinity, and the fewest features that it holds for.
    """

    spherical: Error
    needs: str | None = SPHERICAL
    general: Error | None = None
    exact: Error | None = None
    options: tuple[str, ...] | None = None
    general_options: tuple[str, ...] | None = None
    unequal_covariances: bool = False
    cells: bool = False
    vast: float = 1e40
    least_dim: int = 1

    @property
    def option_names(self) -> tuple[str, ...]:
        if self.options is not None:
            return self.options
        parameters = inspect.signature(self.spherical).parameters.values()
        return tuple(p.name for p in parameters if p.kind is p.KEYWORD_ONLY and p.name != "prior")


def _euclidean(
    spectrum: Spectrum, delta: Floats, n1: Floats, n2: Floats, prior: Floats, **options: Any
) -> float | Floats:
    return spectrum_error(spectrum, np.inf, n1, n2, prior, **options)


def _diagonal(
    spectrum: Spectrum, delta: Floats, n1: Floats, n2: Floats, prior: Floats, **options: Any
) -> float | Floats:
    fourth = {"delta4": ((spectrum.squares / spectrum.values) ** 2).sum() / delta**2}
    return diagonal_error(delta, spectrum.counts.sum(), n1, n2, prior=prior, **fourth | options)


def _regularised(
    spectrum: Spectrum, delta: Floats, n1: Floats, n2: Floats, prior: Floats, **options: Any
) -> float | Floats:
    if (ridge := options.get("regularisation")) is None:
        ridge = best_on_spectrum(spectrum, n1, n2, prior)
    return spectrum_error(spectrum, ridge, n1, n2, prior)


def _spherical_regularised(
    delta: Floats, dim: Floats, n1: Floats, n2: Floats, **options: Any
) -> float | Floats:
    return _regularised(Spectrum.spherical(delta, dim), delta, n1, n2, **options)


_FORMULAS = {
    "euclidean": Formula(
        euclidean_error, None, _euclidean, exact_euclidean_error, general_options=("unbiased",)
    ),
    "diagonal": Formula(diagonal_error, INDEPENDENT, _diagonal),
    "fisher": Formula(fisher_error, None),
    "pseudo_fisher": Formula(pseudo_fisher_error),
    "regularised": Formula(_spherical_regularised, None, _regularised, options=("regularisation",)),
    "block_diagonal": Formula(block_diagonal_error),
    "tree_covariance": Formula(euclidean_error, options=()),  # equation 3.16
    "quadratic": Formula(quadratic_error, None, unequal_covariances=True),
    "zero_error": Formula(zero_error_rule_error, vast=1e12, least_dim=2),  # it needs the digits
    "parzen": Formula(parzen_error),
    "multinomial": Formula(multinomial_error, cells=True),
}


def formula_of(name: str) -> Formula:
    if not isinstance(name, str) or name not in _FORMULAS:
        close = get_close_matches(str(name).lower(), _FORMULAS, n=1, cutoff=0.75)
        hint = f"Did you mean {close[0]!r}?" if close else "simulate_error measures any rule."
        raise ValueError(f"There are formulas for {', '.join(_FORMULAS)}; got {name!r}. {hint}")
    return _FORMULAS[name]
