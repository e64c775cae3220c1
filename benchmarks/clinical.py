"""How often the intervals of docs/clinical.md hold the truth. See docs/accuracy.md.

python benchmarks/clinical.py [--pilots 200] [--only PATTERN] [--output FILE]
"""

import argparse
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from cohorts import Cohort, true_auc, true_benefit, true_measures, true_share
from pilots import in_parallel
from printing import show
from scipy.special import expit, logit, ndtr

import smalln
from smalln.resampling import fitting
from smalln.streams import stream

# What is counted, where, and its value in one pilot. An interval's value is whether it covers.
Counts = Iterator[tuple[str, str, float]]

_THRESHOLD = 0.2
_BAND = (0.05, 0.1, 0.3, 0.5)  # the thresholds at which the decision curve is checked
_CURVE = {"low end": 0, "middle": 20, "high end": -1}  # the points of the calibration curve
_NEW = ("calibration_intercept", "observed_expected", "net_benefit")
_COMPARED = ("auc", "brier", "net_benefit")
_EFFECTS = (0.9, 0.7, 0.4)
_COVARIATES = (0.9, 0.8)


def _covers(name: str, measures: Any, truths: dict[str, float], keys: tuple[str, ...]) -> Counts:
    for key in keys:
        if key in measures:
            low, high = measures[key].interval
            yield name or key, key, low <= truths[key] <= high


def _of_one_model(result: Any, measures: Any, given: np.ndarray, true: np.ndarray) -> Counts:
    truths = true_measures(given, true, _THRESHOLD)
    yield from _covers("", measures, truths, _NEW)
    for subgroup in result.subgroups.values():
        yield from _covers("subgroup", subgroup.measures, truths, ("auc", *_NEW))
    band = result.decision_curve
    for threshold in _BAND:
        place = band.threshold.index(threshold)
        benefit = true_benefit(given, true, threshold)
        yield "decision curve", str(threshold), band.low[place] <= benefit <= band.high[place]
    curve = result.calibration
    for name, place in _CURVE.items():
        share = true_share(given, true, curve.x[place])
        yield "calibration curve", name, curve.low[place] <= share <= curve.high[place]


def given_risks(cohort: Cohort, rows: int, slope: float, rng: np.random.Generator) -> Counts:
    """One model is off by this `slope`, and a second knows only the first predictor."""

    def risks(X: pd.DataFrame) -> dict[str, np.ndarray]:
        odds = X.iloc[:, : len(cohort.effects)].to_numpy() @ cohort.effects
        second = cohort.intercept + X["x0"].to_numpy()
        return {"first": expit(cohort.intercept + odds / slope), "second": expit(second)}

    X, y = cohort.pilot(rows, rng)
    result = smalln.validate(y, risks(X), threshold=_THRESHOLD, by=np.arange(rows) % 2)
    new, true = cohort.new_rows(rng)
    first, second = risks(new).values()
    yield from _of_one_model(result, result.measures, first, true)
    yield from _differences(result.comparisons[0].differences, first, second, true)


def _differences(measured: Any, first: np.ndarray, second: np.ndarray, true: np.ndarray) -> Counts:
    ahead, behind = (true_measures(given, true, _THRESHOLD) for given in (first, second))
    truths = {key: ahead[key] - behind[key] for key in _COMPARED}
    yield from _covers("paired difference", measured, truths, _COMPARED)


def _assessed(X: pd.DataFrame, y: np.ndarray, classifier: str, **options: Any) -> Any:
    return smalln.assess(X, y, classifiers=classifier, threshold=_THRESHOLD, threads=1, **options)


def _risks(model: Any, X: pd.DataFrame) -> np.ndarray:
    return model.predict_proba(X)[:, 1]


def cross_validated(cohort: Cohort, rows: int, classifier: str, rng: np.random.Generator) -> Counts:
    X, y = cohort.pilot(rows, rng)
    result = _assessed(X, y, classifier, by=np.arange(rows) % 2)
    new, true = cohort.new_rows(rng)
    yield from _of_one_model(result, result.headline.measures, _risks(result.model(), new), true)
    if result.odds_ratios:
        for term, effect in zip(result.odds_ratios.terms, (*cohort.effects, 0), strict=False):
            yield "odds ratio", term.feature, term.interval[0] <= np.exp(effect) <= term.interval[1]


def sites(cohort: Cohort, count: int, rows: int, rng: np.random.Generator) -> Counts:
    """The sites differ in their level and in their effects. The pooled truth is at new sites."""

    def site() -> Cohort:
        effects = np.array(cohort.effects) * np.exp(rng.normal(0, 0.25))
        return replace(cohort, intercept=rng.normal(cohort.intercept, 0.5), effects=tuple(effects))

    own = [site() for _ in range(count)]
    frames, outcomes = zip(*(each.pilot(rows, rng) for each in own), strict=True)
    X = pd.concat(frames, ignore_index=True)
    y = np.concatenate(outcomes)
    places = np.repeat(np.arange(count), rows)
    result = _assessed(X, y, "plain_logistic", site=[f"site {place}" for place in places])

    without_first = _assessed(X[places > 0], y[places > 0], "plain_logistic").model()
    new, true = own[0].new_rows(rng)
    truths = true_measures(_risks(without_first, new), true, _THRESHOLD)
    yield from _covers("site", result.sites["site 0"].measures, truths, ("auc", *_NEW))
    model = result.model()
    elsewhere = [site().draw(1000, rng) for _ in range(40)]
    truths = pd.DataFrame(
        true_measures(_risks(model, X), true, _THRESHOLD) for X, true in elsewhere
    )
    means = truths.mean().to_dict()
    means["observed_expected"] = np.exp(np.log(truths["observed_expected"]).mean())
    yield from _covers("pooled over sites", result.across_sites.measures, means, ("auc", *_NEW))
    for key in ("auc", "calibration_intercept", "observed_expected"):
        if interval := result.across_sites.measures[key].prediction_interval:
            yield "prediction for a new site", key, truths[key].between(*interval).mean()


def _check_slope(measures: Any, true_slope: float) -> Counts:
    """Count each tail's misses among the pilots that report a slope."""
    slope = measures.get("calibration_slope")
    yield "slope is reported", "", slope is not None
    if slope is not None:
        yield "slope's interval is too low", "", slope.interval[1] < true_slope
        yield "slope's interval is too high", "", slope.interval[0] > true_slope


def check_given_slope(cohort: Cohort, row_count: int, rng: np.random.Generator) -> Counts:
    """Validate the true risks, whose slope is 1."""
    risks = cohort.draw(row_count, rng)[1]
    y = (rng.random(row_count) < risks).astype(int)
    if np.bincount(y, minlength=2).min() >= 5:
        yield from _check_slope(smalln.validate(y, risks).measures, 1)


def check_cross_validated_slope(
    distance: float, row_count: int, dim: int, rng: np.random.Generator
) -> Counts:
    """Assess spherical normal classes, for which a linear score's true slope has a closed form."""
    y, shift = np.arange(row_count) % 2, np.full(dim, distance / dim**0.5)
    X = rng.standard_normal((row_count, dim)) + np.outer(y, shift)
    result = smalln.assess(X, y, classifiers="regularised", threads=1)
    weights = np.array([term.coefficients["1"] for term in result.fitted.terms])
    yield from _check_slope(result.headline.measures, weights @ shift / (weights @ weights))


def check_matched_pairs(pair_count: int, rng: np.random.Generator) -> Counts:
    """Assess pairs whose two rows are correlated by 0.9, against the AUC of unrelated rows."""
    groups, y = np.divmod(np.arange(2 * pair_count), 2)
    shift = np.full(3, 3**-0.5)
    X = 0.9**0.5 * rng.standard_normal((pair_count, 3))[groups] + np.outer(y, shift)
    X += 0.1**0.5 * rng.standard_normal(X.shape)
    result = smalln.assess(X, y, groups=groups, classifiers="regularised", threads=1)
    weights = np.array([term.coefficients["1"] for term in result.fitted.terms])
    truth = ndtr(weights @ shift / np.linalg.norm(weights) / 2**0.5)
    measures = result.headline.measures
    yield "optimism of the AUC", "", measures["auc"].estimate - truth
    yield "optimism of the usual AUC", "", measures["auc"].cross_validated - truth
    yield from _covers("AUC between groups", measures, {"auc": truth}, ("auc",))


def batches(cohort: Cohort, rows: int, agreement: float, rng: np.random.Generator) -> Counts:
    """A batch moves every feature, and is the row's class with the chance `agreement`."""
    X, y = cohort.pilot(rows, rng)
    plates = np.where(rng.random(rows) < agreement, y, 1 - y)
    X += np.outer(plates, rng.normal(0, 0.5, cohort.dim))
    result = _assessed(X, y, "regularised", batch=plates)
    yield "batch is marked", "", result.is_confounded
    yield "signal is claimed", "", result.signal
    if result.batch.verdict == "confounded":
        new, true = cohort.new_rows(rng)
        truths = {"auc": true_auc(result.model().decision_function(new), true)}
        yield from _covers("AUC within batches", result.headline.measures, truths, ("auc",))


def baseline(cohort: Cohort, rows: int, select: Any, rng: np.random.Generator) -> Counts:
    X, y = cohort.pilot(rows, rng)
    covariates = ["x0", "x1"]
    result = _assessed(X, y, "logistic", baseline=covariates, select=select)
    alone = _assessed(X[covariates], y, "plain_logistic").model()
    new, true = cohort.new_rows(rng)
    first = _risks(result.model(), new)
    second = _risks(alone, new[covariates])
    added = result.added_value
    yield "gain is claimed", "", added.gain
    yield "measured gain in AUC", "", added.differences["auc"].estimate
    yield "true gain in AUC", "", true_auc(first, true) - true_auc(second, true)
    yield from _differences(added.differences, first, second, true)


def _cohort(prevalence: float, dim: int, effects: tuple[float, ...] = _EFFECTS) -> Cohort:
    """With about this prevalence, by the probit approximation."""
    spread = np.sqrt(1 + np.pi / 8 * np.sum(np.square(effects)))
    return Cohort(logit(prevalence) * spread, effects, dim)


def conditions() -> Iterator[tuple[str, Callable[..., Counts], int]]:
    """Each with its multiple of the pilots. A rare claim of a gain takes more to measure."""
    for prevalence, rows in [(0.15, 100), (0.15, 400), (0.4, 60), (0.4, 200)]:
        size = f"{rows} rows, prevalence {prevalence}"
        cohort = _cohort(prevalence, 5)
        for slope in (1, 0.5):
            yield (
                f"given risks: {size}, slope {slope}",
                partial(given_risks, cohort, rows, slope),
                1,
            )
        for name, dim in [("plain_logistic", 5), ("regularised", 20)]:
            trial = partial(cross_validated, _cohort(prevalence, dim), rows, name)
            yield f"cross-validation: {size}, {name}", trial, 1
        yield f"given slope: {size}", partial(check_given_slope, cohort, rows), 5
    for distance in (0, 1.5, 2.8, 4):
        for rows, dim in [(50, 5), (180, 20)]:
            trial = partial(check_cross_validated_slope, distance, rows, dim)
            yield f"cross-validated slope: distance {distance}, {rows} by {dim}", trial, 1
    for count in (6, 10, 20, 40):
        yield f"matched pairs: {count}", partial(check_matched_pairs, count), 1
    for count, rows in [(2, 100), (4, 50), (10, 40)]:
        yield f"sites: {count} of {rows} rows", partial(sites, _cohort(0.35, 5), count, rows), 1
    for name, effects in [("noise", (0.0,)), ("signal", _EFFECTS)]:
        for agreement in (0.5, 0.75, 0.9):
            trial = partial(batches, _cohort(0.5, 30, effects), 100, agreement)
            yield f"batches: {name}, agreement {agreement}", trial, 1
    for name, effects in [("null", _COVARIATES), ("signal", (*_COVARIATES, 1, 1))]:
        for dim, select in [(12, None), (2002, [2, 10, 50])]:
            trial = partial(baseline, _cohort(0.4, dim, effects), 120, select)
            yield f"baseline: {name}, {dim - 2} other features", trial, 2


def counted(title: str, trial: Callable[..., Counts], seed: int) -> list[tuple]:
    fitting.CURVE_SHARES = ()  # nothing here reads a forecast or a capacity
    fitting._LABELINGS = 0
    return [(title, seed, *count) for count in trial(stream(seed, title))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pilots", type=int, default=200, help="for each condition")
    parser.add_argument(
        "--only", default="", help="the conditions whose title matches this pattern"
    )
    parser.add_argument("--output", type=Path, default=Path("build/clinical.csv"))
    options = parser.parse_args()
    tasks = [
        (title, trial, seed)
        for title, trial, multiple in conditions()
        if re.search(options.only, title)
        for seed in range(multiple * options.pilots)
    ]
    lines = [line for lines in in_parallel(counted, tasks) for line in lines]
    counts = pd.DataFrame(lines, columns=["condition", "seed", "what", "where", "value"])
    counts = counts.astype({"value": float})
    means = counts.groupby(["condition", "what", "where"], sort=False)["value"]
    table = means.agg(["mean", "sem", "size"]).reset_index()
    options.output.parent.mkdir(parents=True, exist_ok=True)
    table.to_csv(options.output, index=False)

    intervals = table[table["where"] != ""]
    family = intervals["condition"].str.replace(":.*", "", regex=True).rename("family")
    show(
        "Covered, in %",
        intervals.groupby([family, "what"], sort=False)["mean"].agg(["mean", "min"]),
    )
    show("Covered under 90%", intervals[intervals["mean"] < 0.9])
    show("Verdicts and gains, in %", table[table["where"] == ""].drop(columns="where"))


if __name__ == "__main__":
    main()
