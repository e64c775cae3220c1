"""The size at which "select, then classify" nears its best, by formula and by simulation."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from math import ceil

import numpy as np
from scipy.special import ndtr, stdtr, stdtrit

from smalln.errors import PlanError
from smalln.planning.answer import Answer, Point, Size, largest
from smalln.planning.request import Request
from smalln.planning.risks import distance_of
from smalln.planning.search import Outcomes, Simulation, mean_below, spread

MARGIN = 0.05
MOST_FEATURES = 200_000
MOST_ROWS = 1_000_000
_LEVELS = np.geomspace(1e-12, 1, 600)  # of the t-test
_UNKNOWN = 20  # Dobbin and Simon guard against any number of informative features up to this
_WORK = 2e7
_REPLICATES = (80, 4000)


def signature(request: Request, effort: float, curve: bool) -> Answer:
    """The error is the mean of the two classes' errors."""
    if request.predictors > MOST_FEATURES or (request.rows or 0) > MOST_ROWS:
        raise PlanError(f"The limits are {MOST_FEATURES:,} `predictors` and {MOST_ROWS:,} `rows`.")
    distance = distance_of(request)
    margin = request.error_margin or MARGIN
    effect = distance / np.sqrt(request.informative)
    best = float(ndtr(-distance / 2))
    if best + margin >= 0.5:
        raise PlanError(
            f"Guessing is already within the `error_margin` of {margin:g}, since the best possible "
            f"error is {best:.3f}."
        )
    least = ceil(3 / min(request.prevalence, 1 - request.prevalence))
    aim = f"an error within {margin:g} of the best"
    start = _find_formula_size(request, [request.informative], effect, margin, least)
    if start > MOST_ROWS:
        raise PlanError(f"No size up to the limit of {MOST_ROWS:,} rows gives {aim}.")
    replicates = round(effort * np.clip(_WORK / request.predictors, *_REPLICATES))
    run = partial(_outcomes, request, effect)
    simulation = Simulation(run, lambda _: replicates, least, MOST_ROWS, request.seed, "signature")
    ours = {"simulation": simulation.least_size(aim, mean_below("error", best + margin), start)}
    ours = {"formula": Size(f"{aim} (smalln's formula)", start)} | ours
    sizes = {
        "dobbin_simon": _compute_dobbin_simon_size(request, request.informative, effect, margin)
    }
    sizes |= ours
    unknown = _compute_dobbin_simon_size(request, min(_UNKNOWN, request.predictors), effect, margin)
    details = {"effect": effect, "error_margin": margin, "dobbin_simon_any_number": unknown.rows}
    answer = Answer(float(ndtr(distance / np.sqrt(2))), best, sizes, largest(ours), details=details)
    if not curve:
        return answer

    def point(rows: int, outcomes: Outcomes) -> Point:
        return {
            "rows": rows,
            **spread("error", outcomes["error"], outcomes["error"].mean()),
            "formula_error": formula_error(request, request.informative, effect, rows),
            **{name: float(outcomes[name].mean()) for name in ("auc", "kept", "found")},
            "replicates": len(outcomes["error"]),
        }

    rows = max(request.rows or max(size.rows or 0 for size in ours.values()), least)
    points = {n: point(n, simulation.outcomes(n, 0.1)) for n in simulation.around(start, rows)}
    points[rows] = point(rows, simulation.outcomes(rows, 0.25))
    return replace(answer, curve=[points[n] for n in sorted(points)], at=[points[rows]])


def formula_error(request: Request, informative: int, effect: float, rows: int) -> float:
    """With a t-test at the best level. Unequal classes count as equal ones of the same power."""
    balanced = 4 * request.prevalence * (1 - request.prevalence) * rows
    half = effect / 2
    found = informative * stdtr(rows - 2, half * np.sqrt(balanced) + stdtrit(rows - 2, _LEVELS / 2))
    kept = found + _LEVELS * (request.predictors - informative)
    return float(ndtr(-half * found / np.sqrt(np.maximum(kept, 1e-300))).min())


def _compute_dobbin_simon_size(
    request: Request, max_informative: int, effect: float, margin: float
) -> Size:
    """Return the size by sections 4.2 and 4.4 of Dobbin and Simon (2007).

    It meets the `margin` for any number of informative features from 1 to `max_informative`, and
    gives the rarer class as many rows as each of two equal classes needs.
    """
    aim = f"an error within {margin:g} of the best (Dobbin and Simon)"
    # Beyond the first counts, which are all tried, the size changes slowly with the count.
    sparse_counts = np.geomspace(1, max_informative, 30).round().astype(int).tolist()
    counts = sorted({*range(1, min(max_informative, _UNKNOWN) + 1), *sparse_counts})
    balanced = _find_formula_size(replace(request, prevalence=0.5), counts, effect, margin, least=3)
    fractions = (request.prevalence, 1 - request.prevalence)
    rows = sum(ceil(round(balanced / 2 * each / min(fractions), 9)) for each in fractions)
    if balanced > MOST_ROWS:
        return Size(aim, None, why=f"it would take over {MOST_ROWS:,} rows")
    return Size(aim, rows)


def _find_formula_size(
    request: Request, informative_counts: Sequence[int], effect: float, margin: float, least: int
) -> int:
    """Return the least size from `least` that meets `margin` for all the `informative_counts`."""
    size = least
    for count in informative_counts:
        max_error = ndtr(-effect / 2 * np.sqrt(count)) + margin

        def is_enough(rows: int, count: int = count, max_error: float = max_error) -> bool:
            return formula_error(request, count, effect, rows) <= max_error

        if not is_enough(size):
            size += bisect_left(range(size, MOST_ROWS + 1), True, key=is_enough)
    return size


def _outcomes(
    request: Request, effect: float, rows: int, count: int, rng: np.random.Generator
) -> Outcomes:
    """The diagonal discriminant on the features with the largest t, as many as are best on average.

    Only the features' means and variances are drawn, and each rule's error is exact.
    """
    ill = int(np.clip(round(rows * request.prevalence), 1, rows - 1))
    noise = 1 / np.sqrt([[rows - ill], [ill]])
    true = effect * (np.arange(request.predictors) < request.informative)
    most = min(request.predictors, max(1000, 10 * request.informative))
    kept = np.unique(np.geomspace(1, most, 40).round().astype(int))
    sums = np.empty((4, count, len(kept)))
    for replicate in range(count):
        means = noise * rng.standard_normal((2, len(true))) + np.outer([-0.5, 0.5], true)
        gaps = means[1] - means[0]
        variances = rng.chisquare(rows - 2, len(true)) / (rows - 2)
        sizes = -(gaps**2) / variances
        top = np.argpartition(sizes, most - 1)[:most]
        top = top[sizes[top].argsort()]
        w = gaps[top] / variances[top]
        parts = [w * true[top] / 2, w * means[:, top].mean(axis=0), w**2, true[top] > 0]
        sums[:, replicate] = np.cumsum(parts, axis=1)[:, kept - 1]
    half, offset = sums[:2] / np.sqrt(sums[2])
    errors = (ndtr(-half - offset) + ndtr(offset - half)) / 2
    best = errors.mean(axis=0).argmin()
    found = {"error": errors[:, best], "auc": ndtr(np.sqrt(2) * half[:, best])}
    return found | {"kept": np.full(count, kept[best]), "found": sums[3, :, best]}
