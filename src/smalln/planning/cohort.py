"""A population with a logistic risk: it gives samples, and the true performance of their models."""

from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.interpolate import CubicSpline
from scipy.special import expit, logit, ndtr, ndtri

from smalln.arrays import Floats
from smalln.planning.logistic import fitted
from smalln.planning.request import Request
from smalln.planning.risks import NODES, WEIGHTS, Risks, logistic_risks, ordered_auc
from smalln.planning.search import Outcomes

_BATCH = 400_000  # numbers of the samples that are fitted at a time
_DEFINING, _TESTING = 2**16, 2**12  # people who stand for a population with binary predictors


class Cohort:
    """The predictors have variance 1, and all but the noise have equal coefficients.

    Those are cut from, or are, normal variables with one `correlation`. The noise is independent.
    """

    def __init__(self, request: Request) -> None:
        self._request = request
        count = request.predictors
        spaced = np.arange(1, count + 1) * request.noise // count
        self._signal = np.diff(spaced, prepend=0) == 0
        if request.binary:
            scores = np.sort(self._signal @ self._people(_DEFINING))
            self._unit = float(scores.std())
            weights = np.full(_DEFINING, 1 / _DEFINING)
            self.risks = logistic_risks(request, scores / self._unit, weights)
        else:
            live = self._signal.sum()
            self._unit = np.sqrt(live + request.correlation * live * (live - 1))
            self.risks = logistic_risks(request)
        self._truth = np.append(self.risks.intercept, self._signal * self.risks.scale / self._unit)

    def outcomes(self, rows: int, count: int, rng: np.random.Generator) -> Outcomes:
        """Every sample counts. One that is separated keeps the fit's last step, as in R's glm.

        Each batch has its own stream, so the threads change nothing.
        """
        batch = max(
            _BATCH // max(rows * len(self._truth), _TESTING * bool(self._request.binary)), 1
        )
        counts = [min(batch, count - start) for start in range(0, count, batch)]
        with ThreadPoolExecutor(self._request.threads) as pool:
            parts = list(pool.map(partial(self._batch, rows), counts, rng.spawn(len(counts))))
        names = "calibration_slope", "auc", "error", "separated"
        return dict(zip(names, np.concatenate(parts, axis=1), strict=True))

    def _batch(self, rows: int, count: int, rng: np.random.Generator) -> list[Any]:
        X = np.empty((count, len(self._truth), rows), dtype=np.float32)
        X[:, 0] = 1
        X[:, 1:] = self._predictors(count, rows, rng)
        odds = self._truth.astype(np.float32) @ X
        with np.errstate(over="ignore"):
            y = 1.0 * (rng.random(odds.shape, np.float32) * (1 + np.exp(-odds)) < 1)
        models, separated = fitted(X, y, self._truth, ridge=self._request.penalty == "ridge")
        is_alike = np.ptp(y, axis=1) == 0
        models[is_alike, 1:] = 0
        judged = self._on_people if self._request.binary else self._by_quadrature
        return [*judged(models), separated | is_alike]

    def _predictors(self, count: int, rows: int, rng: np.random.Generator) -> NDArray[np.float32]:
        request = self._request
        X = _normal((count, request.predictors, rows), rng)
        if request.correlation:
            shared = np.sqrt(request.correlation) * _normal((count, 1, rows), rng)
            X[:, self._signal] = np.sqrt(1 - request.correlation) * X[:, self._signal] + shared
        share = request.binary_share
        cut = slice(request.binary)
        X[:, cut] = ((X[:, cut] > -ndtri(share)) - share) / np.sqrt(share * (1 - share))
        return X

    def _people(self, count: int) -> Floats:
        """The same whatever the seed, since they define the population."""
        return np.asarray(self._predictors(1, count, np.random.default_rng(0))[0], dtype=float)

    @cached_property
    def _tested(self) -> tuple[Floats, Floats, Risks]:
        X = self._people(_TESTING)
        scores = self._signal @ X / self._unit
        weights = np.full(_TESTING, 1 / _TESTING)
        best = Risks(self.risks.intercept, self.risks.scale, np.sort(scores), weights)
        return X, expit(best.intercept + best.scale * scores), best

    def _on_people(self, models: Floats) -> list[Floats]:
        """The losses from the best model are measured there, and are taken from its true values."""
        X, risks, best = self._tested
        scores = models[:, 1:] @ X
        lengths = scores.std(axis=1)
        standard = scores / np.where(lengths, lengths, 1)[:, None]
        gains = self._gains(standard, np.broadcast_to(risks, scores.shape), best.weights)
        auc = ordered_auc(risks[scores.argsort(axis=1)], best.weights) - best.auc + self.risks.auc
        error = np.where(scores + models[:, :1] > 0, 1 - risks, risks).mean(axis=1)
        slopes = gains / np.where(lengths, lengths, np.inf)
        return [slopes, np.where(lengths, auc, 0.5), error - best.error + self.risks.error]

    def _by_quadrature(self, models: Floats) -> list[Floats]:
        """A model's score and the true one are normal, so only their correlation matters."""
        w = models[:, 1:]
        rho = self._request.correlation
        live = w[:, self._signal]
        lengths = np.sqrt(
            (w**2).sum(axis=1) + rho * (live.sum(axis=1) ** 2 - (live**2).sum(axis=1))
        )
        lengths = np.where(lengths, lengths, 1e-100)
        cosines = (live.sum(axis=1) * self._unit / self._signal.sum() / lengths).clip(-1, 1)
        gains, auc = self._by_angle(np.arccos(cosines)).T
        sines = np.sqrt(np.maximum(1 - cosines**2, 1e-8))
        # The nodes need be no closer than the decision and the risk take to change.
        gap = min(sines.min(), 1 / self.risks.scale) / (NODES[1] - NODES[0])
        every = int(np.clip(gap, 4, 40))
        z = NODES[::every]
        weights = WEIGHTS[::every] * every
        risks = self.risks.values[::every]
        called = ndtr(((models[:, 0] / lengths)[:, None] + np.outer(cosines, z)) / sines[:, None])
        error = (called * (1 - 2 * risks) + risks) @ weights
        return [np.where(lengths > 1e-100, gains / lengths, 0), auc, error]

    @cached_property
    def _by_angle(self) -> CubicSpline:
        """The calibration slope of a score with variance 1, and its AUC."""
        angles = np.pi * np.linspace(0, 1, 41) ** 2
        z = NODES[::8]
        weights = WEIGHTS[::8] * 8
        # The rest of the true score is averaged out, on nodes as close as the risk needs.
        every = int(np.clip(0.5 / self.risks.scale / (NODES[1] - NODES[0]), 8, 80))
        seen = np.outer(np.cos(angles), z)[..., None]
        unseen = np.outer(np.sin(angles), NODES[::every])[:, None]
        risks = expit(self.risks.intercept + self.risks.scale * (seen + unseen))
        risks = risks @ (WEIGHTS[::every] * every)
        auc = ordered_auc(risks, weights)
        gains = self._gains(np.broadcast_to(z, risks.shape), risks, weights)
        return CubicSpline(angles, np.column_stack([gains, auc - auc[0] + self.risks.auc]))

    def _gains(self, scores: Floats, risks: Floats, weights: Floats) -> Floats:
        """The slope of the true risks' logistic regression on each row of scores."""
        start = np.array([logit(self._request.prevalence), 0])
        return fitted(np.stack([np.ones(scores.shape), scores], axis=1), risks, start, weights)[0][
            :, 1
        ]


def _normal(shape: tuple[int, ...], rng: np.random.Generator) -> NDArray[np.float32]:
    """By Box and Muller's transform, which in single precision beats NumPy's own method."""
    size = prod(shape)
    bits = rng.bit_generator.random_raw(-(-size // 2)).view(np.uint32).reshape(2, -1)
    bits >>= 8  # a float's 24
    values = bits.view(np.int32).astype(np.float32)
    radii, angles = values
    radii += 1
    radii *= np.float32(2**-24)
    np.log(radii, out=radii)
    radii *= -2
    np.sqrt(radii, out=radii)
    angles *= np.float32(2 * np.pi * 2**-24)
    cosines = np.cos(angles)
    np.sin(angles, out=angles)
    angles *= radii
    radii *= cosines
    return values.ravel()[:size].reshape(shape)
