"""The size at which to validate a risk model, by the formulas of Riley and others (2021).

Those for the sensitivity and the specificity are from Whittle and others (2025).
"""

from collections.abc import Callable
from math import asinh, ceil, sinh, sqrt
from typing import NamedTuple

import numpy as np
from scipy.special import logit

from smalln.planning.answer import Answer, Size, largest
from smalln.planning.request import Request
from smalln.planning.risks import NODES, WEIGHTS, Risks, logistic_risks
from smalln.planning.search import GRID

_Z = 1.96
_RATE_WIDTH = 0.1
_RATES = {"sensitivity": True, "specificity": False}  # whether each is of the rows with the outcome
LABELS = {
    "auc": "AUC",
    "slope": "calibration slope",
    "oe": "ratio of observed to expected events",
    "net_benefit": "standardised net benefit",
    "sensitivity": "sensitivity",
    "specificity": "specificity",
}


class _Precision(NamedTuple):
    """The 95% interval's `width` that is asked for, the rows for it, and its width by the rows."""

    width: float
    rows: int
    at: Callable[[int], float]


def validation(request: Request, effort: float, curve: bool) -> Answer:
    best = logistic_risks(request)
    share = request.prevalence
    risks = best
    if request.logit_mean is not None and request.logit_sd is not None:
        risks = Risks(request.logit_mean, request.logit_sd, NODES, WEIGHTS)
    found = {
        "auc": _of_auc(best.auc, share, request.auc_width),
        "slope": _of_variance(_slope_variance(risks), request.slope_width),
        "oe": _of_ratio(share, request.oe_width),
    }
    expected = {
        name: getattr(request, name) or _rate(risks, request.threshold or share, ill)
        for name, ill in _RATES.items()
    }
    rates = {}
    if request.threshold:
        rates = dict(expected)
        variance = _benefit_variance(share, request.threshold, **rates)
        found["net_benefit"] = _of_variance(variance, request.net_benefit_width)
    for name, ill in _RATES.items():
        width = getattr(request, f"{name}_width")
        if getattr(request, name) or width:
            rates[name] = rate = expected[name]
            variance = rate * (1 - rate) / (share if ill else 1 - share)
            found[name] = _of_variance(variance, width or _RATE_WIDTH)
    sizes = {
        name: Size(f"a 95% interval of width {own.width:g} for the {LABELS[name]}", own.rows)
        for name, own in found.items()
    }
    rows = request.rows or max(own.rows for own in found.values())
    shown = sorted({rows, *(size for size in GRID if rows / 10 <= size <= 3 * rows)})
    points = [{"rows": n} | {f"{k}_width": own.at(n) for k, own in found.items()} for n in shown]
    details = {"logit_mean": risks.intercept, "logit_sd": risks.scale, **rates}
    details |= {f"{name}_width": own.width for name, own in found.items()}
    at = [points[shown.index(rows)]]
    return Answer(best.auc, best.error, sizes, largest(sizes), points, at, details)


def _of_variance(variance: float, width: float) -> _Precision:
    """`variance` is that of one row."""
    rows = ceil(variance / (width / 2 / _Z) ** 2)
    return _Precision(width, rows, lambda n: 2 * _Z * sqrt(variance / n))


def _of_ratio(share: float, width: float) -> _Precision:
    """The standard error of its logarithm is rounded up to four decimals, as in pmvalsampsize."""
    std_error = ceil(asinh(width / 2) / _Z * 1e4) / 1e4
    variance = (1 - share) / share
    rows = ceil(variance / std_error**2)
    return _Precision(width, rows, lambda n: 2 * sinh(_Z * sqrt(variance / n)))


def _of_auc(auc: float, share: float, width: float) -> _Precision:
    """Newcombe's variance, which is (a + b n) / n ** 2."""
    scale = auc * (1 - auc) / share / (1 - share)
    pairs = (1 - auc) / (2 - auc) + auc / (1 + auc)
    a = scale * (1 - pairs)
    b = scale * pairs / 2
    wanted = (width / 2 / _Z) ** 2
    rows = ceil((b + sqrt(b**2 + 4 * a * wanted)) / 2 / wanted)
    return _Precision(width, rows, lambda n: 2 * _Z * sqrt(a + b * n) / n)


def _slope_variance(risks: Risks) -> float:
    weights = risks.weights * risks.values * (1 - risks.values)
    none, first, second = (weights @ risks.logits**power for power in range(3))
    return float(none / (none * second - first**2))


def _benefit_variance(
    share: float, threshold: float, sensitivity: float, specificity: float
) -> float:
    """That of one row, for the net benefit over the prevalence."""
    cost = (1 - share) / share * threshold / (1 - threshold)
    of_cases = sensitivity * (1 - sensitivity) / share
    of_others = cost**2 * specificity * (1 - specificity) / (1 - share)
    return of_cases + of_others + cost**2 * (1 - specificity) ** 2 / (share * (1 - share))


def _rate(risks: Risks, threshold: float, ill: bool) -> float:
    weights = risks.weights * (risks.values if ill else 1 - risks.values)
    below = np.interp(logit(threshold), risks.logits, np.cumsum(weights) - weights / 2)
    below /= weights.sum()
    return float(1 - below if ill else below)
