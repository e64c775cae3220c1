"""Profile penalised-likelihood intervals for Firth's logistic regression.

See Heinze and Schemper (2002), Statistics in Medicine 21:2409-2419.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from smalln.arrays import Floats
from smalln.classifiers.likelihood import information, log_likelihood

_MAX_ITERATIONS = 100
_TOLERANCE = 1e-5  # of the root of the likelihood-ratio statistic


@dataclass(frozen=True, eq=False)
class FirthProfile:
    """The penalised likelihood of `y` given `design`, whose maximum is at `coef`."""

    design: Floats
    y: Floats
    sample_weight: Floats
    coef: Floats

    @cached_property
    def covariance(self) -> Floats:
        """The inverse of the information matrix at `coef`."""
        inverse = np.linalg.inv(information(self.design, self.coef, self.sample_weight))
        return np.asarray(inverse, dtype=float)

    def compute_interval(self, index: int, critical_value: float) -> tuple[float, float]:
        """Return the range of coefficient `index` where the likelihood-ratio test does not reject.

        The test statistic is compared with the square of `critical_value`, which is 1.96 for a 95%
        interval from independent samples.
        """
        return (
            self._find_limit(index, critical_value, direction=-1),
            self._find_limit(index, critical_value, direction=1),
        )

    def _find_limit(self, index: int, critical_value: float, direction: int) -> float:
        """Solve for the limit on the side of `direction`, by Newton's method with a bracket.

        The equation is in the root of the likelihood-ratio statistic, which is nearly linear in the
        coefficient. Steps are bounded, so that each fit starts near its maximum.
        """
        maximum = self._evaluate(self.coef)[0]
        std_error = np.sqrt(self.covariance[index, index])
        inner_coef = self.coef  # the last solution inside the interval
        inner, outer = 0.0, np.inf  # distances from the estimate that bracket the limit
        path_slope = direction * self.covariance[index] / std_error**2
        distance = min(critical_value, 1) * std_error
        for _ in range(_MAX_ITERATIONS):
            coef = self._maximize_nuisance(inner_coef + (distance - inner) * path_slope, index)
            value, gradient = self._evaluate(coef)
            root_statistic = np.sqrt(2 * max(maximum - value, 1e-12))
            if abs(root_statistic - critical_value) < _TOLERANCE or outer - inner < _TOLERANCE**2:
                break
            if root_statistic < critical_value:
                path_slope = (coef - inner_coef) / (distance - inner)
                inner, inner_coef = distance, coef
            else:
                outer = distance
            derivative = max(-direction * gradient[index] / root_statistic, 1e-12)
            distance = min(distance + (critical_value - root_statistic) / derivative, 2 * distance)
            if not inner < distance < outer:
                distance = (inner + outer) / 2
        return float(coef[index])

    def _maximize_nuisance(self, initial_coef: Floats, index: int) -> Floats:
        """Maximize over every coefficient but `index`, by BFGS in whitened coordinates."""
        is_free = np.arange(len(initial_coef)) != index
        matrix = information(self.design, initial_coef, self.sample_weight)
        basis = np.zeros((len(initial_coef), is_free.sum()))
        basis[is_free] = np.linalg.inv(np.linalg.cholesky(matrix[np.ix_(is_free, is_free)])).T

        def compute_loss(point: Floats) -> tuple[float, Floats]:
            value, gradient = self._evaluate(initial_coef + basis @ point)
            return -value, -gradient @ basis

        start = np.zeros(basis.shape[1])
        solution = minimize(compute_loss, start, jac=True, method="BFGS", tol=1e-3)
        return np.asarray(initial_coef + basis @ solution.x)

    def _evaluate(self, coef: Floats) -> tuple[float, Floats]:
        """Return the penalised log-likelihood at `coef`, and its gradient."""
        log_odds = self.design @ coef
        risks = expit(log_odds)
        curvature = self.sample_weight * risks * expit(-log_odds)
        matrix = information(self.design, coef, self.sample_weight)
        leverages = curvature * np.vecdot(self.design @ np.linalg.inv(matrix), self.design)
        value = log_likelihood(log_odds, self.y, self.sample_weight)
        residuals = self.sample_weight * (self.y - risks) + leverages * (0.5 - risks)
        return value + float(np.linalg.slogdet(matrix)[1]) / 2, residuals @ self.design
