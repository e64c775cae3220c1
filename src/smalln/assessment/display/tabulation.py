"""An assessment's tables. The terminal and the page both show these."""

from collections.abc import Iterable, Iterator, Mapping

from smalln.assessment.display import clinical_tables
from smalln.assessment.display.equation import tabulate_equation
from smalln.assessment.display.phrases import Figures
from smalln.assessment.record import (
    MeasureAssessment,
    Record,
    RuleAssessment,
    Selection,
    Value,
)
from smalln.display.numbers import bare, cell, percent, signed_span, span, written
from smalln.display.tables import Tabulation
from smalln.resampling.evaluation import Estimated
from smalln.resampling.measures import MEASURES, Loss, losses

_FACTORS = (2, 4, 10)
_CONFOUNDED = "! is confounded with the batch."
_NOTABLE = 0.01  # a difference in the AUC
_MOST_LINES, _MOST_NAMES = 30, 200  # of features


def later_points(figures: MeasureAssessment, rows: int) -> list[Value]:
    return [point for point in figures.forecast or [] if point.rows / rows in _FACTORS]


def rows_of_estimate(rule: RuleAssessment, result: Record) -> int:
    """Those that its figures are for. Before version 0.3, a subsample's were extrapolated."""
    return int(result.rows if rule.repeats is None else rule.rows_used)


def subsample_of(rule: RuleAssessment, result: Record) -> str:
    """What follows a classifier's name, wherever its figure stands."""
    rows = rows_of_estimate(rule, result)
    return f" ({rows:,} rows)" if rows < result.rows else ""


def auc_remarks(result: Record, aucs: Iterable[MeasureAssessment]) -> Iterator[str]:
    """What a reader of these AUCs should know."""
    if any(auc.estimate < 0.5 for auc in aucs):
        yield (
            "An AUC under one half is bad luck and no reversed signal: where there is little to "
            "learn, a difference that a fit finds by chance runs the other way in the rows that "
            "were held out."
        )
    between = result.auc_between_groups
    auc = result.headline.measures.get("auc")
    if (
        between is not None
        and auc is not None
        and abs(between - (auc.cross_validated or 0)) >= _NOTABLE
    ):
        figures = (written(value, MEASURES["auc"]) for value in (between, auc.cross_validated or 0))
        yield (
            f"Between rows of different groups, the {result.headline.label} classifier's AUC is "
            f"{next(figures)}. The usual mean over the folds is {next(figures)}, but that also "
            "compares rows of one group with each other."
        )


def comparison(result: Record) -> Tabulation:
    """The leading measure comes first. Where the classes are equal, two errors are one."""
    first = result.leading
    rules = result.classifiers.values()
    shown = {first.name: first} | losses()
    paired = any(rule.differences for rule in rules)
    if paired:
        shown = {first.name: first}
    elif len(set(result.priors.values())) == 1:
        decisive = [name for name, measure in shown.items() if measure.of_decisions]
        shown = {name: measure for name, measure in shown.items() if name not in decisive[1:]}
    measures = [m for name, m in shown.items() if any(name in rule.measures for rule in rules)]
    headings = [_heading(measure) + _mark(result, measure.name) for measure in measures]
    cells = [["classifier", "training", *headings, *(["difference"] if paired else [])]]
    for name, rule in _named(result):
        leading = rule.measures.get(first.name)
        training = bare(leading.training or 0, first) if leading else ""
        values = [_cell(rule.measures, measure) for measure in measures]
        if paired:
            values.append(_difference(rule.differences or {}, first))
        if _is_moved(rule):
            as_measured = {
                key: each.measured[-1] if each.measured else each
                for key, each in rule.measures.items()
            }
            cells.append([name, training, *(_cell(as_measured, measure) for measure in measures)])
            name = f"{rule.label}, corrected"
            training = ""
        cells.append([name, training, *values])
    title = f"The classifiers now, with {percent(result.level)} intervals"
    return Tabulation(title, cells, " ".join(_comparison_notes(result, measures, paired)))


def _comparison_notes(result: Record, measures: list[Loss], paired: bool) -> Iterator[str]:
    first = result.leading
    rules = result.classifiers.values()
    yield f"* is {'prespecified' if result.primary else 'recommended'}."
    if result.is_confounded:
        yield _CONFOUNDED
    if _is_moved(result.headline):
        yield "The correction is for its having been chosen."
    yield f"Training is the {first.label} on the rows that it was fitted to."
    if any(subsample_of(rule, result) for rule in rules):
        yield "A number of rows in brackets is that of the subsample that it was measured on."
    if losses()["auc"] in measures:
        aucs = [rule.measures["auc"] for rule in rules if "auc" in rule.measures]
        answered = [result.headline.measures["auc"]] if first.of_pairs else None
        said = list(auc_remarks(result, answered)) if answered else []
        yield from (remark for remark in auc_remarks(result, aucs) if remark not in said)
    if paired:
        yield f"The difference is the {first.label} less that of *, on the same splits."
    for name, why in result.unavailable.items():
        yield f"Not assessed: {name}. {why}"


def every_table(result: Record) -> list[Tabulation]:
    return [
        *clinical_tables.asked_for(result),
        comparison(result),
        *details(result),
        *capacity(result),
    ]


def details(result: Record) -> Iterator[Tabulation]:
    rule = result.headline
    yield from clinical_tables.details(result)
    if result.positive is not None or result.validation:
        yield _in_detail(result, rule)
    if len(result.classes) > 2:
        yield _by_class(rule)
    if result.signal or result.at:
        yield _later(result)
    if result.selection and not result.added_value:
        yield _by_count(result, result.selection)
    if result.selection and result.selection.count:
        yield _kept(result.selection)
    has_equation = result.transform != "rank" and len(result.classes) <= 5
    if result.fitted and result.fitted.terms and has_equation:
        yield tabulate_equation(result, result.fitted)


def capacity(result: Record) -> Iterator[Tabulation]:
    cells = [["classifier", "rows per bit", "implied bias", "measured bias"]]
    for name, rule in _named(result):
        if rule.implied_bias is not None:
            bits = "no fit" if rule.m_prime is None else f"{rule.m_prime:.1f}"
            measured = rule.true_error - rule.training_error
            cells.append([name, bits, bare(rule.implied_bias), bare(measured)])
    if len(cells) > 1:
        yield Tabulation(
            "Capacity on these rows, and the training error's bias in points",
            cells,
            "Capacity is measured by fitting random labels; at 1 row per bit a classifier fits "
            "anything. The implied bias is from Nedel'ko's curve. It is an estimate, not a bound.",
        )


def _named(result: Record) -> Iterator[tuple[str, RuleAssessment]]:
    for name, rule in result.classifiers.items():
        label = rule.label + subsample_of(rule, result)
        yield f"{label} *" if name == result.recommended else label, rule


def _is_moved(rule: RuleAssessment) -> bool:
    measures = rule.measures.values()
    return any(figures.uncorrected not in (None, figures.estimate) for figures in measures)


def _mark(result: Record, name: str) -> str:
    figures = result.headline.measures.get(name)
    return " !" if figures and figures.confounded else ""


def _heading(measure: Loss) -> str:
    return measure.label + (", %" if measure.percent else "")


def _cell(measures: Figures, measure: Loss) -> str:
    figure = measures.get(measure.name)
    return cell(figure.estimate, figure.interval, measure) if figure else ""


def _difference(differences: Mapping[str, Estimated], measure: Loss) -> str:
    difference = differences.get(measure.name)
    if difference is None:
        return ""
    low, high = difference.interval
    return f"{bare(difference.estimate, measure)} ({signed_span(low, high, measure)})"


def _in_detail(result: Record, rule: RuleAssessment) -> Tabulation:
    validation = result.validation
    positive = result.positive
    columns: dict[str, Figures] = {"estimate": rule.measures}
    if validation:
        columns["on the new rows"] = validation.measures
    cells = [["measure", *columns]]
    for name, measure in MEASURES.items():
        figures = [column.get(name) for column in columns.values()]
        values = [
            f"{written(figure.estimate, measure)} ({span(figure.interval, measure)})"
            if figure
            else ""
            for figure in figures
        ]
        if any(figures):
            cells.append([measure.label + _mark(result, name), *values])
    note = f"The intervals are at the {percent(result.level)} level."
    if result.is_confounded:
        note += f" {_CONFOUNDED}"
    if _is_moved(rule):
        measured = [
            f"{loss.label} {written(rule.measures[name].uncorrected or 0, loss)}"
            for name, loss in losses().items()
            if name in rule.measures
        ]
        note += f" Before the correction for the choice, it measured: {', '.join(measured)}."
    if positive is not None:
        later = (
            f", and {written(validation.priors[positive])} on the new rows" if validation else ""
        )
        role = "The positive class is" if result.positive_known else "Sensitivity refers to"
        note += (
            f" {role} {positive!r}, and the predictive values are for a prevalence "
            f"of {written(result.priors[positive])}{later}."
        )
    if "calibration_slope" in rule.measures:
        note += " A calibration slope below 1 means that the probabilities are too extreme."
    return Tabulation(f"The {rule.label} classifier in detail", cells, note)


def _by_class(rule: RuleAssessment) -> Tabulation:
    cells = [["class", "most often taken for", "rows", "missed, %"]]
    for label, point in rule.class_errors.items():
        wrong = {other: share for other, share in rule.confusion[label].items() if other != label}
        worst = max(wrong, key=wrong.__getitem__)
        taken = f"{worst} ({written(wrong[worst])})" if wrong[worst] >= 0.01 else ""
        cells.append([label, taken, f"{point.rows:,}", cell(point.error, point.interval)])
    note = "The figure and the JSON have the whole confusion matrix."
    return Tabulation(f"The {rule.label} classifier, class by class", cells, note, texts=2)


def _later(result: Record) -> Tabulation:
    rows = result.rows
    measure = result.leading
    sizes = result.at or [factor * rows for factor in _FACTORS]
    cells = [["classifier", "now", *(f"{size:,} rows" for size in sizes)]]
    for name, rule in _named(result):
        figures = rule.measures.get(measure.name)
        if figures:
            later = [
                _cell({measure.name: p}, measure) for p in figures.forecast or [] if p.rows in sizes
            ]
            cells.append([name, bare(figures.estimate, measure), *later])
    title = f"The {measure.label} with other numbers of rows{', in %' if measure.percent else ''}"
    return Tabulation(title, cells, "All but the first column are forecasts, not measurements.")


def _by_count(result: Record, selection: Selection) -> Tabulation:
    rule = result.headline
    measure = result.leading
    cells = [["features", "fits that kept so many", "selected in each fit", "selected on all rows"]]
    for each in selection.by_count:
        claimed = each.on_all_rows.get(measure.name)
        values = (
            _cell(each.inside, measure),
            bare(claimed.estimate, measure) if claimed else "",
        )
        cells.append([f"{each.count:,}", f"{each.share:.0%}", *values])
    return Tabulation(
        f"The {measure.label} by the number of features{', in %' if measure.percent else ''}",
        cells,
        f"These are cross-validated figures of the {rule.label} classifier. The last column is "
        "what the mistake of selecting first would claim; do not report it. The best of the "
        "column before it is flattering too, for having been picked.",
        texts=0,
    )


def _kept(selection: Selection) -> Tabulation:
    features = selection.features
    cells = [["feature", "rank on all rows", "fits that kept it"]]
    cells += [
        [each.name, str(rank), f"{each.share:.0%}"]
        for rank, each in enumerate(features[:_MOST_LINES], 1)
    ]
    if len(features) <= _MOST_LINES:
        often = [each for each in selection.others[:5] if each.share >= 0.5]
        cells += [[each.name, "not kept", f"{each.share:.0%}"] for each in often]
    note = (
        f"The {selection.fits} fits share most of their rows, so a new study would agree less "
        "with this list than they do."
    )
    rest = [f"{each.name} ({each.share:.0%})" for each in features[_MOST_LINES:_MOST_NAMES]]
    if rest:
        more = ", and more that the JSON lists" if len(features) > _MOST_NAMES else ""
        note += f" After those in the table come {', '.join(rest)}{more}."
    return Tabulation("The features that were kept", cells, note)
