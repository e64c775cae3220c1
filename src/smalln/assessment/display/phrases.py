"""Sentences on a set of measures, whether cross-validation gave them or a fixed model's test."""

from collections.abc import Iterator, Mapping

from smalln.assessment.record import MeasureAssessment, Subset, Value
from smalln.display.numbers import percent, signed_span, span, written
from smalln.display.sentences import counted, joined
from smalln.resampling.calibration import ExtremeRisks
from smalln.resampling.evaluation import DecisionCurve, Estimated
from smalln.resampling.measures import MEASURES
from smalln.resampling.pooling import PooledMeasures

Figure = MeasureAssessment | Estimated | Value  # anything with an estimate and its interval
Figures = Mapping[str, Figure]  # by the measure

_MOST_NAMED = 4  # subgroups or sites in a sentence


def stated(measures: Figures, name: str, level: float | None = None) -> str:
    figure = measures[name]
    measure = MEASURES[name]
    opening = f"{percent(level)} interval " if level else ""
    return f"{written(figure.estimate, measure)} ({opening}{span(figure.interval, measure)})"


def stated_difference(differences: Figures, name: str) -> str:
    low, high = differences[name].interval
    return f"{differences[name].estimate:+z.3f} ({signed_span(low, high, MEASURES[name])})"


def calibration(
    measures: Figures, events: int | None, extreme_risks: ExtremeRisks | None, always: bool
) -> Iterator[str]:
    """The level of the risks is told `always`, or else where it is wrong.

    `events` were observed, unless the rows were weighted to other priors.
    """
    if "calibration_slope" in measures:
        yield (
            f"The calibration slope is {stated(measures, 'calibration_slope')}, where 1 is ideal, "
            f"and the Brier score is {stated(measures, 'brier')}."
        )
        low, high = measures["calibration_slope"].interval
        if high < 1:
            yield "So the risks are too extreme." if high > 0 else "So the risks run the wrong way."
        if low > 1:
            yield "So the risks are too timid."
    elif "brier" in measures:
        yield (
            f"The Brier score is {stated(measures, 'brier')}. The calibration slope cannot be "
            "estimated, since the classes overlap in too few rows or the risks hardly vary."
        )
    verdict = _level_of_risks(measures)
    if "observed_expected" in measures and (always or verdict):
        counts = "" if events is None else f"There were {_against_expected(measures, events)}. "
        intercept = ""
        if "calibration_intercept" in measures:
            figure = stated(measures, "calibration_intercept")
            intercept = f", and the calibration intercept is {figure}, where 0 is"
        yield (
            f"{counts}Observed over expected is {stated(measures, 'observed_expected')}, where 1 "
            f"is ideal{intercept}."
        )
    if verdict:
        yield f"So the risks are {verdict} on the whole, and need recalibrating."
    if extreme_risks is not None:
        yield (
            f"Of the {extreme_risks.total:,} predicted risks, {extreme_risks.count:,} "
            f"{'was' if extreme_risks.count == 1 else 'were'} 0 or 1, and "
            f"{extreme_risks.wrong:,} of those {'was' if extreme_risks.wrong == 1 else 'were'} "
            "wrong. Such risks have no log odds, and are excluded from the calibration slope, "
            "intercept and curve."
        )


def _level_of_risks(measures: Figures) -> str:
    """Empty unless an interval leaves out the ideal."""
    if "observed_expected" not in measures:
        return ""
    ratio = measures["observed_expected"].interval
    intercept = measures.get("calibration_intercept")
    low, high = (0, 0) if intercept is None else intercept.interval
    if ratio[0] > 1 or low > 0:
        return "too low"
    return "too high" if ratio[1] < 1 or high < 0 else ""


def _against_expected(measures: Figures, events: int) -> str:
    expected = events / measures["observed_expected"].estimate
    digits = int(expected < 10)
    return f"{counted(events, 'event')} where {expected:,.{digits}f} were expected"


def usefulness(curve: DecisionCurve, measures: Figures, threshold: float | None) -> Iterator[str]:
    if threshold is not None:
        treat_all = curve.treat_all[curve.threshold.index(threshold)]
        yield (
            f"Acting from a risk of {threshold:g} has a net benefit of "
            f"{stated(measures, 'net_benefit')}, against "
            f"{written(treat_all, MEASURES['net_benefit'])} for treating all and 0 for treating "
            "none."
        )
    if curve.useful is None:
        yield "At no threshold does it beat both treating all and treating none."
        return
    clearly = "but at none of them do the intervals show it"
    if curve.clearly_useful is not None:
        clearly = f"and the intervals show it {_thresholds(curve.clearly_useful)}"
    yield (
        f"It beats both treating all and treating none at thresholds {_thresholds(curve.useful)}, "
        f"{clearly}."
    )


def _thresholds(run: tuple[float, float]) -> str:
    first, last = run
    return f"around {first:g}" if first == last else f"from {first:g} to {last:g}"


def across(subsets: Mapping[str, Subset], name: str, noun: str, own_shares: bool) -> Iterator[str]:
    """One measure in each of some subgroups or sites, and where the risks are off."""
    measure = MEASURES[name]
    having = {label: each.measures for label, each in subsets.items() if name in each.measures}
    if 0 < len(having) <= _MOST_NAMED:
        figures = [f"{stated(each, name)} for {label!r}" for label, each in having.items()]
        yield f"The {measure.label} is {joined(figures)}."
    elif having:
        least, *_, most = sorted(having, key=lambda label: having[label][name].estimate)
        yield (
            f"The {measure.label} runs from {stated(having[least], name)} for {least!r} to "
            f"{stated(having[most], name)} for {most!r}."
        )
    if len(having) < len(subsets):
        lacking = counted(len(subsets) - len(having), noun)
        yield f"It cannot be measured for {lacking} with too few rows of a class."
    off = [(label, each) for label, each in subsets.items() if _level_of_risks(each.measures)]
    for label, each in off[:_MOST_NAMED]:
        name = "calibration_intercept"
        if name in each.measures:
            evidence = f"the calibration intercept is {stated(each.measures, name)}"
        else:
            evidence = f"observed over expected is {stated(each.measures, 'observed_expected')}"
        if own_shares and each.events is not None:
            evidence = f"there were {_against_expected(each.measures, each.events)}, and {evidence}"
        yield f"For {label!r} the risks are {_level_of_risks(each.measures)}: {evidence}."
    if len(off) > _MOST_NAMED:
        yield f"They are off for {len(off) - _MOST_NAMED} more, too."


def describe_pooled(pooled: PooledMeasures, name: str) -> Iterator[str]:
    """Yield the sentences on the measure `name`, as `pooled` over the sites."""
    if name not in pooled.measures:
        return
    measure = MEASURES[name]
    yield f"Pooled over the sites, the {measure.label} is {stated(pooled.measures, name)}."
    prediction_interval = pooled.measures[name].prediction_interval
    if prediction_interval is not None:
        yield f"The prediction interval for a new site is {span(prediction_interval, measure)}."
    elif pooled.method == "random_effects":
        yield "Two sites tell little of how sites differ, so there is no prediction interval."


def label_pooled(pooled: PooledMeasures) -> dict[str, dict[str, Estimated]]:
    """Return the lines for a table or a forest plot: the mean, and any prediction intervals."""
    predictions = {
        name: Estimated(figure.estimate, figure.prediction_interval)
        for name, figure in pooled.measures.items()
        if figure.prediction_interval is not None
    }
    means: dict[str, Estimated] = dict(pooled.measures)
    return {"pooled": means} | ({"new site": predictions} if predictions else {})


def explain_pooled(pooled: PooledMeasures) -> str:
    """Return the note on the lines of `label_pooled`."""
    if pooled.method != "random_effects":
        return "Pooled is the sites' mean, by their rows."
    note = "Pooled is the mean of a random-effects meta-analysis"
    has_predictions = len(label_pooled(pooled)) > 1
    return note + (", and new site has its prediction interval." if has_predictions else ".")
