"""The true risks of a population, and what they imply: its AUC, R squared and least error."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, logit, ndtr, ndtri, xlogy

from smalln.arrays import Floats
from smalln.errors import PlanError
from smalln.planning.request import Request
from smalln.theory.normal import bayes_error

NODES = np.linspace(-8, 8, 3201)  # of a standard normal score
WEIGHTS = np.exp(-(NODES**2) / 2) / np.exp(-(NODES**2) / 2).sum()
_STEEPEST = 40


@dataclass(frozen=True, eq=False)
class Risks:
    """The logit of the risk is `intercept` + `scale` times a score, which has these `weights`."""

    intercept: float
    scale: float
    scores: Floats
    weights: Floats

    @classmethod
    def of(cls, scale: float, prevalence: float, scores: Floats, weights: Floats) -> Risks:
        reach = 50 + scale * np.abs(scores).max()
        intercept = brentq(
            lambda a: weights @ expit(a + scale * scores) - prevalence, -reach, reach
        )
        return cls(intercept, scale, scores, weights)

    @cached_property
    def logits(self) -> Floats:
        return self.intercept + self.scale * self.scores

    @cached_property
    def values(self) -> Floats:
        return np.asarray(expit(self.logits))

    @property
    def auc(self) -> float:
        return float(ordered_auc(self.values, self.weights))

    @property
    def error(self) -> float:
        return float(self.weights @ np.minimum(self.values, 1 - self.values))

    @property
    def r2(self) -> float:
        """Cox and Snell's."""
        gain = _entropy(self.weights @ self.values) - self.weights @ _entropy(self.values)
        return float(1 - np.exp(-2 * gain))


def ordered_auc(risks: Floats, weights: Floats) -> Floats:
    """Of a score by which the last axis is in ascending order."""
    ill = risks * weights
    well = (1 - risks) * weights
    pairs = (ill * (np.cumsum(well, axis=-1) - well / 2)).sum(axis=-1)
    return np.asarray(pairs / (ill.sum(axis=-1) * well.sum(axis=-1)))


def most_r2(prevalence: float) -> float:
    return float(1 - np.exp(-2 * _entropy(prevalence)))


def strength(request: Request) -> tuple[str, float]:
    """As the AUC, Cox and Snell's R squared or the least error."""
    if request.nagelkerke is not None:
        return "r2", request.nagelkerke * most_r2(request.prevalence)
    if request.r2 is not None:
        if request.r2 >= (most := most_r2(request.prevalence)):
            raise PlanError(
                f"`r2` is Cox and Snell's, which stays below {most:.3f} at this prevalence; for "
                "Nagelkerke's, use `nagelkerke`."
            )
        return "r2", request.r2
    if request.error is not None:
        if request.error >= (blind := min(request.prevalence, 1 - request.prevalence)):
            raise PlanError(f"`error` must be below {blind:g}, which needs no predictor at all.")
        return "error", request.error
    distance = request.distance or (request.effect or 0) * np.sqrt(request.informative)
    return "auc", request.auc or float(ndtr(distance / np.sqrt(2)))


def logistic_risks(request: Request, scores: Floats = NODES, weights: Floats = WEIGHTS) -> Risks:
    """With the strength and prevalence that were asked for. `scores` ascend, with variance 1."""
    name, value = strength(request)

    def miss(scale: float) -> float:
        return float(getattr(Risks.of(scale, request.prevalence, scores, weights), name) - value)

    if miss(1e-4) * miss(_STEEPEST) > 0:
        raise PlanError(f"Such predictors cannot have that `{name}`: it is too near its bound.")
    return Risks.of(brentq(miss, 1e-4, _STEEPEST), request.prevalence, scores, weights)


def binormal_risks(distance: float, prevalence: float) -> Risks:
    """Of two unit normal classes, `distance` apart."""
    scores = np.linspace(-8, 8 + distance, len(NODES))
    densities = np.exp(-(np.subtract.outer([0, distance], scores) ** 2) / 2)
    weights = [1 - prevalence, prevalence] @ (densities / densities.sum(axis=1, keepdims=True))
    return Risks(logit(prevalence) - distance**2 / 2, distance, scores, weights)


def distance_of(request: Request) -> float:
    """The Mahalanobis distance of Gaussian classes with the strength that was asked for."""
    name, value = strength(request)
    if request.distance or request.effect:
        return request.distance or float((request.effect or 0) * np.sqrt(request.informative))
    if name == "auc":
        return float(np.sqrt(2) * ndtri(value))

    def miss(distance: float) -> float:
        if name == "error":
            return float(bayes_error(distance, prior=request.prevalence)) - value
        return binormal_risks(distance, request.prevalence).r2 - value

    if miss(1e-4) * miss(12) > 0:
        raise PlanError(f"Gaussian classes cannot have that `{name}`: it is too near its bound.")
    return float(brentq(miss, 1e-4, 12))


def _entropy(risks: Floats | float) -> Floats:
    return np.asarray(-xlogy(risks, risks) - xlogy(1 - risks, 1 - risks))
