"""The size that each classifier needs on Gaussian classes: by Raudys' formula, or by simulation."""

import warnings
from collections.abc import Callable
from contextlib import suppress
from math import ceil
from typing import Any

import numpy as np
from scipy.special import ndtr

from smalln.classifiers.entry import Classifier
from smalln.classifiers.menu import menu
from smalln.classifiers.training import failure
from smalln.errors import PlanError
from smalln.planning.answer import Answer, Point, Size
from smalln.planning.request import Request
from smalln.planning.risks import distance_of
from smalln.planning.search import GRID, Outcomes, Simulation, mean_below, spread
from smalln.populations.structured import gaussian
from smalln.simulation.errors import simulate_error
from smalln.theory.domains import TooFewRowsError
from smalln.theory.expected import expected_error
from smalln.theory.planning import required_sample_size

MARGIN = 0.02
MOST_FEATURES = 1000
MOST_SIMULATED = 2000
_REPLICATES = 120
_FEWEST = 6
_TEST_SIZE = 1000


def comparison(request: Request, effort: float, curve: bool) -> Answer:
    if request.predictors > MOST_FEATURES:
        raise PlanError(
            f"`classifiers` are compared on at most {MOST_FEATURES:,} `predictors`; for more, say "
            "how many are `informative`."
        )
    try:
        entries = menu(None if request.classifiers in [(), ("all",)] else request.classifiers)
    except ValueError as error:
        raise PlanError(str(error)) from None
    distance = distance_of(request)
    share = request.prevalence
    source: Any = gaussian(
        distance,
        request.predictors,
        priors=np.array([share, 1 - share]),
        informative=request.predictors - request.noise,
        rho=request.correlation,
        block=request.predictors - request.noise,
    )
    best = source.bayes_error()
    target = request.target_error or best + (request.error_margin or MARGIN)
    if target <= best:
        raise PlanError(f"No size reaches an error of {target:g}: the best possible is {best:.3f}.")
    if target >= (blind := min(share, 1 - share)) and not request.rows:
        raise PlanError(
            f"An error of {target:.3g} needs no data, since naming the likelier class gives "
            f"{blind:g}; ask for a lower `target_error`, down to {best:.3f}."
        )
    sizes = {}
    points = {}
    for name, entry in entries.items():
        found = _by_formula(entry, source, target) or _simulated(
            entry, source, target, request, effort
        )
        sizes[name], points[name] = found
    reached = {name: size.rows for name, size in sizes.items() if size.rows}
    binding = min(reached, key=reached.__getitem__, default=None)
    rows = request.rows or (reached[binding] if binding else 0)
    shown = [n for n in GRID[::2] if n * blind >= 3 and n <= max(MOST_SIMULATED, 2 * rows)]
    lines, at = (
        [
            {"rows": size, "classifier": name} | point
            for name in (entries if curve and rows else ())
            for size in own
            if (point := points[name](size))
        ]
        for own in (sorted({*shown, rows}), [rows])
    )
    details = {"distance": distance, "target_error": target}
    auc = float(ndtr(distance / np.sqrt(2)))
    return Answer(auc, best, sizes, binding, lines, sorted(at, key=lambda p: p["error"]), details)


Found = tuple[Size, Callable[[int], Point]]  # and the error at a size, if it is defined there


def _by_formula(entry: Classifier, source: Any, target: float) -> Found | None:
    """A formula is for a rule with nothing to tune, and for some populations only."""
    if entry.rule is None or {"regularisation", "smoothing"} & entry.rule().get_params().keys():
        return None
    share = source.prior

    def point(rows: int) -> Point:
        with suppress(TooFewRowsError):
            sizes = {"n1": rows * share, "n2": rows * (1 - share)}
            return {"error": float(expected_error(entry.name, population=source, **sizes))}
        return {}

    try:
        limit = point(10**9)["error"]
    except ValueError, TypeError, KeyError:
        return None
    if limit >= target:
        return Size(entry.label, None, why=f"its error never falls below {limit:.3f}"), point
    ratio = (1 - share) / share
    first = required_sample_size(entry.name, target_error=target, population=source, ratio=ratio)
    return Size(entry.label, ceil(int(first) / share)), point


def _simulated(
    entry: Classifier, source: Any, target: float, request: Request, effort: float
) -> Found:
    """The classifier is as in `assess`."""

    def run(rows: int, count: int, rng: np.random.Generator) -> Outcomes:
        first = round(rows * source.prior)
        sizes: Any = {"n1": first, "n2": rows - first}
        estimator = entry.estimator(source._setting(list(sizes.values())))
        settings = sizes | {"population": source, "replicates": count, "test_size": _TEST_SIZE}
        with warnings.catch_warnings(action="ignore"):
            return {"error": simulate_error(estimator, seed=rng, **settings).errors}

    def point(rows: int) -> Point:
        if not least <= rows <= MOST_SIMULATED:
            return {}
        errors = simulation.outcomes(rows, *([0.75] if rows == request.rows else []))["error"]
        return spread("error", errors, errors.mean()) | {
            "std_error": float(errors.std(ddof=1) / np.sqrt(len(errors))),
            "replicates": len(errors),
        }

    least = max(ceil(3 / min(source.prior, 1 - source.prior)), 10)
    if least >= MOST_SIMULATED:
        why = f"the limit of {MOST_SIMULATED:,} rows has too few events"
        return Size(entry.label, None, 0, True, why), point
    replicates = round(effort * entry.effort * _REPLICATES * min(100 / request.predictors, 1))
    limits = least, MOST_SIMULATED, request.seed, entry.name, _FEWEST
    simulation = Simulation(run, lambda _: replicates, *limits)
    try:
        start = 10 * request.predictors
        return simulation.least_size(entry.label, mean_below("error", target), start), point
    except Exception as error:  # such as a rule that needs separable classes
        why = f"it cannot be fitted ({failure(error).private.rstrip('.')})"
        return Size(entry.label, None, 0, True, why), lambda rows: {}
