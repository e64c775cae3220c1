"""The answers of `validate` in sentences and tables. The terminal and the page both show these."""

from collections.abc import Iterable, Iterator

from smalln.assessment.display import clinical_methods, phrases
from smalln.assessment.display.clinical_tables import subset_tables
from smalln.assessment.display.phrases import stated, stated_difference
from smalln.assessment.display.references import cited_in
from smalln.assessment.display.wording import classes_of, shares_of
from smalln.assessment.record import Validation, are_reweighted
from smalln.display.numbers import percent
from smalln.display.sentences import joined
from smalln.display.tables import Tabulation
from smalln.resampling.measures import MEASURES
from smalln.validation.record import Record


def overview(result: Record) -> str:
    text = f"{result.rows:,} rows{classes_of(result.classes)}. Nothing was fitted."
    if _is_reweighted(result):
        text += f" The figures are for a population with {shares_of(result.priors)}."
    return text


def summary(result: Record) -> list[tuple[str, str]]:
    """Each question, and its answer."""
    answers: list[tuple[str, Iterable[str]]] = [
        (f"How well does {name!r} predict {result.positive!r}?", _performance(result, risk))
        for name, risk in result.risks.items()
    ]
    first = next(iter(result.risks))
    answers += [
        ("Which is better?", _comparisons(result)),
        (f"Does {first!r} hold in each subgroup?", _subgroups(result)),
        (f"Does {first!r} hold at each site?", _sites(result)),
        ("Are there enough rows?", _precision(result)),
    ]
    said = ((question, " ".join(sentences)) for question, sentences in answers)
    return [(question, answer) for question, answer in said if answer]


def tables(result: Record) -> Iterator[Tabulation]:
    cells = [["measure", *result.risks]]
    for name, measure in MEASURES.items():
        figures = [risk.measures for risk in result.risks.values()]
        if any(name in each for each in figures):
            cells.append([measure.label, *(stated(e, name) if name in e else "" for e in figures)])
    intervals = f"The intervals are at the {percent(result.level)} level."
    note = intervals
    if "brier" in result.measures:
        note += f" A row counts as {result.positive!r} from a risk of {result.threshold or 0.5:g}."
    yield Tabulation("All the measures", cells, note)
    if result.subgroups:
        yield from subset_tables(
            str(result.by), result.subgroups, {"all": result.measures}, intervals
        )
    if result.sites and result.across_sites:
        overall = phrases.label_pooled(result.across_sites) | {"all": result.measures}
        note = f"{phrases.explain_pooled(result.across_sites)} {intervals}"
        yield from subset_tables(str(result.site), result.sites, overall, note)


def methods(result: Record) -> tuple[str, list[str]]:
    """A paragraph for a paper, and its references."""
    paragraph = " ".join(_methods(result))
    return paragraph, cited_in(paragraph)


def _is_reweighted(result: Record) -> bool:
    return are_reweighted(result.priors, result.classes)


def _performance(result: Record, risk: Validation) -> Iterator[str]:
    measures = risk.measures
    yield f"Its AUC is {stated(measures, 'auc', result.level)}."
    is_score = risk.decision_curve is None
    if is_score:
        yield "It is no probability, so it has no calibration and no net benefit."
    events = None if _is_reweighted(result) else result.classes[result.positive]
    yield from phrases.calibration(measures, events, risk.extreme_risks, always=True)
    if "sensitivity" in measures and (is_score or result.threshold is not None):
        yield (
            f"Its sensitivity is {stated(measures, 'sensitivity')} and its specificity "
            f"{stated(measures, 'specificity')}."
        )
    if risk.decision_curve is not None:
        yield from phrases.usefulness(risk.decision_curve, measures, result.threshold)


def _comparisons(result: Record) -> Iterator[str]:
    for pair in result.comparisons:
        low, high = pair.differences["auc"].interval
        if low > 0 or high < 0:
            ahead, behind = (pair.first, pair.second) if low > 0 else (pair.second, pair.first)
            yield f"{ahead!r} ranks the cases better than {behind!r}."
        else:
            yield f"These rows do not show whether {pair.first!r} or {pair.second!r} ranks better."
        gaps = [
            f"{stated_difference(pair.differences, name)} in the {MEASURES[name].label}"
            for name in pair.differences
            if not MEASURES[name].percent
        ]
        yield f"The paired difference, {pair.first!r} less {pair.second!r}, is {joined(gaps)}."


def _subgroups(result: Record) -> Iterator[str]:
    if result.subgroups:
        yield from phrases.across(result.subgroups, "auc", "subgroup", not _is_reweighted(result))


def _sites(result: Record) -> Iterator[str]:
    if result.sites and result.across_sites:
        yield from phrases.across(result.sites, "auc", "site", not _is_reweighted(result))
        yield from phrases.describe_pooled(result.across_sites, "auc")


def _precision(result: Record) -> Iterator[str]:
    precision = result.precision
    if precision is None:
        return
    verdict = "Yes" if result.groups >= precision.rows else "No"
    yield (
        f"{verdict}: the precision that a plan aims for takes {precision.rows:,} independent rows, "
        f"with {precision.events:,} events, and there are {result.groups:,}. That is for "
        f"{precision.aim}."
    )
    if len(precision.criteria) > 1 and precision.criteria["auc"] < precision.rows:
        yield f"The AUC alone needs {precision.criteria['auc']:,}."


def _methods(result: Record) -> Iterator[str]:
    yield from result.preparation
    names = joined([repr(name) for name in result.risks])
    yield (
        f"We evaluated {names} as given, without refitting, on {result.rows:,} rows"
        f"{classes_of(result.classes)}. The positive class was {result.positive!r}."
    )
    yield "Rows that lacked the outcome or any of the risks were left out."
    if result.groups < result.rows:
        yield f"The rows came from {result.groups:,} groups, and all the variances allow for that."
    if _is_reweighted(result):
        yield f"The measures were weighted to a population with {shares_of(result.priors)}."
    yield (
        f"The {percent(result.level)} intervals of the AUC and the rates are score intervals "
        "(Wilson 1927), with the variance of DeLong et al. 1988 for the AUC."
    )
    if any(risk.decision_curve for risk in result.risks.values()):
        yield clinical_methods.CALIBRATION
        if any(risk.extreme_risks for risk in result.risks.values()):
            yield clinical_methods.EXTREME_RISKS
        if any("calibration_slope" in risk.measures for risk in result.risks.values()):
            yield from clinical_methods.describe_slope_interval(result.version)
        yield clinical_methods.DECISION_CURVE
    if result.threshold is not None:
        yield f"A row was classed as positive from a value of {result.threshold:g}."
    if result.comparisons:
        yield (
            "The columns were compared by paired differences, with no adjustment for multiplicity."
        )
    if result.subgroups:
        yield f"The measures were also found in each subgroup by {result.by!r}."
    if result.sites and result.across_sites:
        yield f"They were found at each site ({result.site!r})."
        yield clinical_methods.POOLING[result.across_sites.method]
    if result.precision:
        yield "The rows needed for a precise validation are by the formulas of Riley et al. 2021."
    yield f"The analysis used smalln {result.version}."
