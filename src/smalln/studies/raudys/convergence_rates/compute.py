"""An experiment for each universal learning curve. Each measures the excess over the asymptote."""

import numpy as np
import pandas as pd
from numpy.polynomial.hermite_e import hermegauss

from smalln.arrays import Floats
from smalln.classifiers.logistic import RidgeLogistic
from smalln.kernels.cone.draw import Cone
from smalln.populations.models import collinear, spherical
from smalln.studies.trials import Trials

_DELTA, _TEACHER_WEIGHTS, _LOGISTIC_FEATURES, _SWEEPS = 1.68, 10, 2, 100
_NODES, _WEIGHTS = hermegauss(60)


def trials(totals: list[int], seed: int, block: int, size: int) -> pd.DataFrame:
    trials = Trials("rates", seed, block, size)
    for n in totals:
        for law, rule, model in [
            ("deterministic", "maximal_margin", collinear(1, gap=0)),
            ("empty_zone", "maximal_margin", collinear(1, gap=0.02)),
            ("noisy_teacher", "minimum_error", spherical(_DELTA, 1)),
            ("stochastic", "fisher", spherical(_DELTA, 5)),
        ]:
            cell = {"law": law, "n_total": n, "asymptote": model.bayes_error()}
            trials.simulate(cell, rule, model, n1=n // 2, n2=n - n // 2)
        for law, weights, excess in [
            ("entropic", _LOGISTIC_FEATURES + 1, _excess_log_loss),
            ("statistical_mechanics", _TEACHER_WEIGHTS, _student_error),
        ]:
            cell = {"law": law, "n_total": n, "asymptote": 0, "weights": weights}
            rng = trials.rng(cell)
            trials.add(cell, [excess(n, rng) for _ in range(size)])
    return trials.table()


def _excess_log_loss(n: int, rng: np.random.Generator) -> float:
    """Of logistic regression on Gaussian classes, for which it is the right model."""
    model, first = (
        spherical(_DELTA, _LOGISTIC_FEATURES),
        int(np.clip(rng.binomial(n, 0.5), 1, n - 1)),
    )
    fit = RidgeLogistic(penalty=1e-8).fit(*model.sample(n1=first, n2=n - first, seed=rng))
    means = model._means()

    def loss(weights: Floats, intercept: float) -> float:
        scores = (means @ weights + intercept)[:, None] + np.linalg.norm(weights) * _NODES
        return float((np.logaddexp(0, scores * [[1], [-1]]) @ _WEIGHTS).mean() / _WEIGHTS.sum())

    return loss(fit.coef_[0], fit.intercept_[0]) - loss(means[1] - means[0], 0)


def _student_error(n: int, rng: np.random.Generator) -> float:
    """Of a random hyperplane through 0 that fits normal rows, which another one has labelled."""
    X = rng.standard_normal((n, _TEACHER_WEIGHTS))
    rows = np.column_stack([np.zeros(n), X * np.sign(X[:, :1])])  # no intercept acts on them
    teacher, zeros = np.eye(rows.shape[1])[1], np.zeros(rows.shape[1])
    weights = Cone(rows, 0, zeros, zeros + 1, 0).draw(teacher, _SWEEPS, rng)[1:]
    return float(np.arccos(weights[0] / np.linalg.norm(weights)) / np.pi)
