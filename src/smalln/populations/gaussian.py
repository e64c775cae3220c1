"""Two Gaussian classes."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, logit, ndtr

from smalln import classifiers
from smalln.arrays import Floats
from smalln.checks import number
from smalln.classifiers.base import Rule
from smalln.classifiers.training import affine_form, verdicts
from smalln.populations.base import Population
from smalln.populations.normal import Normal
from smalln.priors import class_priors
from smalln.theory import domains
from smalln.theory.expected import Problem
from smalln.theory.normal import bayes_error
from smalln.theory.quadrature import legendre
from smalln.theory.spectrum import Spectrum, decomposed

_DRAWS = 200_000  # for the distribution of the posterior, with unequal covariances


class Gaussians(Population):
    """Two Gaussian classes.

    Parameters
    ----------
    mean1, mean2
        The means of the classes 0 and 1.
    covariance
        A matrix, its diagonal, or one variance for all features.
    covariance2
        That of the second class, if it differs.
    prior
        The probability of the first class.

    Examples
    --------
    >>> from smalln import populations
    >>> model = populations.Gaussians([0, 0], [2, 1], [[1, 0.5], [0.5, 1]])
    >>> round(model.delta, 3), round(model.bayes_error(), 3)
    (2.0, 0.159)
    """

    def __init__(
        self,
        mean1: ArrayLike,
        mean2: ArrayLike,
        covariance: ArrayLike = 1,
        covariance2: ArrayLike | None = None,
        *,
        prior: float = 0.5,
    ) -> None:
        super().__init__(prior)
        first, second = (np.array(domains.finite("A mean", m), ndmin=1) for m in (mean1, mean2))
        if first.ndim != 1 or first.shape != second.shape or not first.size:
            raise ValueError(
                f"The means must be vectors of one length, got {first.shape} and {second.shape}."
            )
        self.dim = len(first)
        shape = decomposed(covariance, self.dim)
        self._common = covariance2 is None or np.array_equal(covariance, covariance2)
        other = shape if self._common or covariance2 is None else decomposed(covariance2, self.dim)
        self._classes = Normal(first, *shape), Normal(second, *other)

    @property
    def delta(self) -> float:
        """The Mahalanobis distance between the means, by the first class's covariance."""
        return self._spectrum.delta

    @property
    def effective_delta(self) -> float:
        """delta* of Raudys' equation 3.7, by the first class's covariance."""
        return self._spectrum.effective_delta

    @property
    def effective_dim(self) -> float:
        """n* of Raudys' equation 3.7, by the first class's covariance."""
        return self._spectrum.effective_dim

    def bayes_error(self) -> float:
        """The least error that any rule can have (Raudys, equation 3.1)."""
        if self._common:
            return float(bayes_error(self.delta, prior=self.prior))
        return self._smoothed_error(0, -logit(self.prior))

    @cached_property
    def _spectrum(self) -> Spectrum:
        first, second = self._classes
        squares = first.along_axes(second.mean - first.mean) ** 2
        return Spectrum(first.values, np.ones(self.dim), squares)

    @property
    def _independent(self) -> bool:
        return self._classes[0].axes is None

    @property
    def _spherical(self) -> bool:
        return self._common and self._independent and not np.ptp(self._classes[0].values)

    @cached_property
    def _variance_ratio(self) -> float | None:
        """The second covariance over the first, if it is a multiple of it."""
        if self._common:
            return 1.0
        plain = all(normal.axes is None for normal in self._classes)
        first, second = (c.values if plain else c.covariance for c in self._classes)
        ratio = self._classes[1].values.sum() / self._classes[0].values.sum()
        return ratio if np.abs(second - ratio * first).max() <= 1e-12 * second.max() else None

    def _problem(self) -> Problem:
        if self._variance_ratio is None:
            return super()._problem()
        standard = self._independent and (self._classes[0].values == 1).all()
        return Problem(
            np.array(self.delta),
            np.array(float(self.dim)),
            np.array(self.prior),
            None if standard else self._spectrum,
            self._independent,
            self._variance_ratio,
        )

    def _draw(self, label: int, size: int, rng: np.random.Generator) -> Floats:
        return self._classes[label].draw(size, rng)

    def _linear_errors(self, weights: Floats, intercepts: Floats | float) -> Floats:
        first, second = self._classes
        # Each class's own tail, so that a tiny error keeps its digits.
        wrong = (
            first.linear_chance(weights, intercepts),
            second.linear_chance(-weights, -intercepts),
        )
        return self.prior * wrong[0] + (1 - self.prior) * wrong[1]

    def _exact_error(self, rule: Any, rng: np.random.Generator) -> float | None:
        first, second = (normal.curved_chance(rule) for normal in self._classes)
        if first is None or second is None:
            return super()._exact_error(rule, rng)
        return float(self._mixed(first, second))

    def _exact_auc(self, rule: Any, rng: np.random.Generator) -> float | None:
        """That of a linear rule which ranks by its hyperplane."""
        rows = self._sample((100, 100), rng)[0]
        if (plane := affine_form(rule, lambda: rows)) is None or not plane[0].any():
            return None
        ranking = verdicts(rule, rows, np.arange(2)).ranking
        if ranking is None or (np.diff(ranking[np.argsort(rows @ plane[0]), 1]) <= 0).any():
            return None
        first, second = self._classes
        variance = sum(c.along_axes(plane[0]) ** 2 @ c.values for c in self._classes)
        return float(ndtr(plane[0] @ (second.mean - first.mean) / np.sqrt(variance)))

    def _means(self) -> Floats:
        return np.array([normal.mean for normal in self._classes])

    def _covariances(self) -> Floats:
        return np.array([normal.covariance for normal in self._classes])

    def _posteriors(self) -> tuple[Floats, Floats]:
        if self._common:
            edges = np.linspace(-9, 9, 73)
            z, weights = (values.ravel() for values in legendre(edges[:-1], edges[1:], 8))
            weights = weights * np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi)
            odds = [self.delta * (z + side * self.delta / 2) for side in (-1, 1)]
        else:
            rng, (first, second) = np.random.default_rng(0), self._classes
            batches = [(label, _DRAWS // 100) for label in (0, 1) for _ in range(100)]
            rows = (self._draw(*batch, rng) for batch in batches)
            odds = [second.log_density(X) - first.log_density(X) for X in rows]
            weights = np.full(_DRAWS, 1 / _DRAWS)
        chances = expit(np.concatenate(odds) - logit(self.prior))
        return chances, np.outer([self.prior, 1 - self.prior], weights).ravel()

    def _known_limit(self, rule: Rule) -> float | None:
        c = classifiers
        if isinstance(rule, c.MinimumErrorClassifier) and self._common:
            return self.bayes_error()
        if isinstance(rule, c.ZeroErrorClassifier) and self._spherical and self.prior == 0.5:
            return self.bayes_error()  # the limit of equation 3.33
        if not hasattr(rule, "priors"):
            return None
        odds = logit(class_priors(rule.priors)[1])
        if isinstance(rule, c.ParzenClassifier):  # equation 3.38
            plain = rule.window == "gaussian" and rule.metric == "euclidean"
            smoothing = number("smoothing", rule.smoothing, strict=True)
            return self._smoothed_error(smoothing, odds) if plain else None
        if not self._common:
            return None
        full = c.FisherClassifier, c.PseudoFisherClassifier, c.QuadraticClassifier
        sparse = c.DiagonalClassifier, c.BlockDiagonalClassifier, c.TreeCovarianceClassifier
        if isinstance(rule, full + sparse * self._independent):
            return self._smoothed_error(0, odds)
        if isinstance(rule, c.EuclideanClassifier | c.RegularisedClassifier):
            unit, ridge = self._classes[0].values.mean(), getattr(rule, "regularisation", np.inf)
            ridge = 1e30 * unit if ridge == np.inf else number("regularisation", ridge)
            return self._smoothed_error(ridge, odds / (1 + ridge / unit))
        return None

    def _smoothed_error(self, added: float, odds: float) -> float:
        """The error of comparing the two densities, with `added` on each covariance's diagonal."""
        means = self._means()
        wider = [Normal(c.mean, c.values + added, c.axes) for c in self._classes]
        if self._common:
            weights = wider[0].along_axes(means[1] - means[0]) / wider[0].values
            weights = weights if wider[0].axes is None else wider[0].axes @ weights
            return float(self._linear_errors(weights, odds - weights @ means.mean(axis=0)))
        whitenings = np.array([normal.root.T / normal.values for normal in wider])
        intercept = odds + np.log(wider[0].values / wider[1].values).sum() / 2
        first, second = (c.quadratic_chance(means, whitenings, intercept) for c in self._classes)
        return float(self._mixed(first, second))
