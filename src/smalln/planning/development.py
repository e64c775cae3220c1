"""The size at which to develop a logistic model: by Riley's criteria, and by simulation."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

import numpy as np
from scipy.special import ndtri

from smalln.errors import PlanError
from smalln.planning.answer import Answer, Point, Size, largest
from smalln.planning.cohort import Cohort
from smalln.planning.request import Request
from smalln.planning.riley import riley_sizes
from smalln.planning.risks import binormal_risks, logistic_risks, most_r2, strength
from smalln.planning.search import Outcomes, Simulation, Surplus, mean_below, spread

SLOPE = 0.9
USUAL_RANGE = (0.85, 1.15)  # of the slope
MOST_PREDICTORS, MOST_NUMBERS = 200, 2_000_000  # in a simulated sample
_WORK, _REPLICATES = 5e9, (60, 16_000)  # of one criterion; the work is about in nanoseconds
_ROOM = 4  # times that, since the search starts from Riley's size and may end well above it
_OFTEN = 0.01  # separated


def development(request: Request, effort: float, curve: bool) -> Answer:
    """`effort` scales the replicates."""
    slope = request.slope or SLOPE
    (name, value) = strength(request)
    best = logistic_risks(request)
    distance = np.sqrt(2) * ndtri(best.auc)
    r2 = value if name == "r2" else binormal_risks(distance, request.prevalence).r2
    riley = riley_sizes(r2, request.predictors, request.prevalence, slope)
    sizes = {"riley": Size("Riley's three criteria", start := max(riley.values()))}
    details = {"riley": riley, "r2": r2, "nagelkerke": r2 / most_r2(request.prevalence)}
    answer = Answer(best.auc, best.error, sizes, "riley", details=details)
    if not request.simulate:
        return answer
    most = MOST_NUMBERS // (request.predictors + 1)
    if request.predictors > MOST_PREDICTORS or max(start, request.rows or 0) > most:
        return replace(answer, warnings=[_past_the_limit(request, start)])

    cohort = Cohort(request)
    simulation = _simulation(request, cohort, effort, _ROOM * most)
    for key, aim, surplus in _criteria(request, cohort):
        sizes[key] = simulation.least_size(aim, surplus, start)
    answer = replace(answer, auc=cohort.risks.auc, error=cohort.risks.error, binding=largest(sizes))
    if not curve:
        return answer
    needed = [size.rows for size in sizes.values() if size.rows and not size.why]
    rows = request.rows or max(needed)
    at = _point(request, rows, simulation.outcomes(rows, 0.25))
    points = {
        n: _point(request, n, simulation.outcomes(n))
        for n in simulation.around(start, rows, max(needed))
    }
    points |= {start: _point(request, start, simulation.outcomes(start, 0.25)), rows: at}
    separated = (
        f"With {rows:,} rows, {at['separated']:.0%} of the samples are separated: a predictor or a "
        "sum of them splits the classes, and coefficients are infinite. They are counted, with the "
        "poor calibration that they have. Consider the `penalty` ridge."
    )
    warnings = [separated] if at["separated"] >= _OFTEN else []
    return replace(answer, curve=[points[n] for n in sorted(points)], at=[at], warnings=warnings)


def _past_the_limit(request: Request, riley: int) -> str:
    count = request.predictors
    limit = (
        f"A simulation takes at most {MOST_PREDICTORS} `predictors` and {MOST_NUMBERS:,} numbers "
        f"in a sample, and {max(riley, request.rows or 0):,} rows of {count:,} are more"
    )
    asked = [request.slope, request.slope_range, request.auc_margin, request.error_margin]
    if any([*asked, request.rows, request.penalty != "none"]):
        raise PlanError(f"{limit}; for Riley's formula alone, turn `simulate` off.")
    return f"{limit}, so this is Riley's formula alone, which falls short above an AUC of 0.8."


def _simulation(request: Request, cohort: Cohort, effort: float, most: int) -> Simulation:
    width = request.predictors + 1
    rare = min(request.prevalence, 1 - request.prevalence)

    def afforded(rows: int) -> int:
        cost = rows * (200 + width * (30 + width / 2)) * (1 + 2 * (request.penalty == "ridge"))
        return int(effort * np.clip(_WORK / (cost + 1e6 * bool(request.binary)), *_REPLICATES))

    least = min(max(ceil(3 / rare), 2 * width, 10), most - 1)
    return Simulation(cohort.outcomes, afforded, least, most, request.seed, "development")


def _criteria(request: Request, cohort: Cohort) -> Iterator[tuple[str, str, Surplus]]:
    slope = request.slope or SLOPE

    def median(outcomes: Outcomes) -> tuple[float, float]:
        """A penalty can overshoot, so a slope above 1 counts as its reciprocal."""
        values = outcomes["calibration_slope"]
        reach = min(1 / np.sqrt(len(values)), 0.25)  # two standard errors of its rank
        low, middle, high = np.quantile(values, [0.5 - reach, 0.5, 0.5 + reach]).tolist()
        scale = max(middle, 1) ** 2
        return middle / scale - slope, (high - low) / 4 / scale

    def in_range(outcomes: Outcomes) -> tuple[float, float]:
        chance = _chance(request, outcomes)
        count = len(outcomes["auc"])
        return chance - request.chance, float(
            np.sqrt(request.chance * (1 - request.chance) / count)
        )

    upper = f" to {1 / slope:.2f}" if request.penalty == "ridge" else ""
    yield "slope", f"a median calibration slope of {slope:g}{upper}", median
    ends = request.slope_range
    if ends:
        aim = f"a slope of {ends[0]:g} to {ends[1]:g} in {100 * request.chance:g}% of studies"
        yield "slope_range", aim, in_range
    margin = request.auc_margin
    if margin:
        aim = f"a mean AUC within {margin:g} of the best"
        yield "auc", aim, mean_below("auc", cohort.risks.auc - margin, sign=-1)
    margin = request.error_margin
    if margin:
        aim = f"a mean error within {margin:g} of the best"
        yield "error", aim, mean_below("error", cohort.risks.error + margin)


def _chance(request: Request, outcomes: Outcomes) -> float:
    (low, high) = request.slope_range or USUAL_RANGE
    values = outcomes["calibration_slope"]
    return float(((low <= values) & (values <= high)).mean())


def _point(request: Request, rows: int, outcomes: Outcomes) -> Point:
    slopes = outcomes["calibration_slope"]
    return {
        "rows": rows,
        **spread("auc", outcomes["auc"], outcomes["auc"].mean()),
        **spread("calibration_slope", slopes, float(np.median(slopes))),
        **spread("error", outcomes["error"], outcomes["error"].mean()),
        "slope_in_range": _chance(request, outcomes),
        "separated": float(outcomes["separated"].mean()),
        "replicates": len(slopes),
    }
