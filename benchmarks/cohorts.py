"""Cohorts with known risks, and the true measures of any model's risks in them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.optimize import brentq
from scipy.special import expit, logit

_NEW_ROWS = 20_000
_NEAREST = 600  # new rows, whose mean is the true calibration curve at a risk


@dataclass(frozen=True)
class Cohort:
    """A logistic model of standard normal predictors, named x0, x1 and so on.

    Attributes
    ----------
    effects : The log odds ratios of the first predictors. The other ones of `dim` have none.
    """

    intercept: float
    effects: tuple[float, ...]
    dim: int

    def draw(self, rows: int, rng: np.random.Generator) -> tuple[pd.DataFrame, np.ndarray]:
        """The predictors, and the true risks."""
        X = rng.standard_normal((rows, self.dim))
        risks = expit(self.intercept + X[:, : len(self.effects)] @ self.effects)
        return pd.DataFrame(X).add_prefix("x"), risks

    def pilot(self, rows: int, rng: np.random.Generator) -> tuple[pd.DataFrame, np.ndarray]:
        """The predictors, and the outcomes."""
        X, risks = self.draw(rows, rng)
        return X, (rng.random(rows) < risks).astype(int)

    def new_rows(self, rng: np.random.Generator) -> tuple[pd.DataFrame, np.ndarray]:
        return self.draw(_NEW_ROWS if self.dim < 100 else _NEW_ROWS // 10, rng)


def true_measures(given: np.ndarray, true: np.ndarray, threshold: float) -> dict[str, float]:
    """Of the `given` risks. Each row is an event by its `true` risk, and otherwise none."""
    has_odds = (given > 0) & (given < 1)
    odds = logit(given[has_odds])
    return {
        "auc": true_auc(given, true),
        "brier": np.mean(true * (1 - true) + (true - given) ** 2),
        "calibration_intercept": brentq(
            lambda a: np.mean(true[has_odds] - expit(odds + a)), -30, 30
        ),
        "observed_expected": true.sum() / given.sum(),
        "net_benefit": true_benefit(given, true, threshold),
    }


def true_auc(scores: np.ndarray, true: np.ndarray) -> float:
    places = np.unique(scores, return_inverse=True)[1]
    events = np.bincount(places, true)
    others = np.bincount(places, 1 - true)
    return events @ (others.cumsum() - others / 2) / (events.sum() * others.sum())


def true_benefit(given: np.ndarray, true: np.ndarray, threshold: float) -> float:
    return np.mean((given >= threshold) * (true - threshold) / (1 - threshold))


def true_share(given: np.ndarray, true: np.ndarray, risk: float) -> float:
    """Of events, among the rows that are given this risk."""
    nearest = np.argpartition(np.abs(given - risk), _NEAREST)[:_NEAREST]
    line = np.polynomial.Polynomial.fit(given[nearest], true[nearest], 1)
    return line(risk)
