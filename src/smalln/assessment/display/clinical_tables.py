"""The tables of a paper: participants, odds ratios, added value, subgroups and sites."""

from collections.abc import Iterator, Mapping, Sequence

from smalln.assessment.display.phrases import (
    Figures,
    explain_pooled,
    label_pooled,
    stated,
    stated_difference,
)
from smalln.assessment.record import (
    AddedValue,
    Characteristic,
    OddsRatios,
    Record,
    Subset,
    Summary,
)
from smalln.display.numbers import percent
from smalln.display.tables import Tabulation
from smalln.resampling.measures import MEASURES

_MOST_CLASSES = 5  # that get a column each
_MOST_RATIOS = 60
_TRANSFORMED_UNITS = {
    "log": "Units are those after the transform: one unit of log(x) multiplies x by 2.718.",
    "rank": "Units are those after the transform: one unit of rank(x) spans all the values of x.",
}
# The measures of a subgroup, in tables that fit a terminal. Each is shown if it has any.
_TOGETHER = (
    ("auc", "observed_expected"),
    ("calibration_slope", "calibration_intercept"),
    ("sensitivity", "specificity"),
    ("error", "brier", "net_benefit"),
)


def asked_for(result: Record) -> Iterator[Tabulation]:
    """Those that stand with the answers."""
    for tables in _of_subsets(result):
        yield from tables[:1]
    if result.odds_ratios is not None:
        yield _odds_ratios(result, result.odds_ratios)


def details(result: Record) -> Iterator[Tabulation]:
    if result.participants and len(result.classes) <= _MOST_CLASSES:
        yield _participants(result, result.participants)
    if result.added_value is not None:
        yield _added_value(result.added_value, result.level)
    for tables in _of_subsets(result):
        yield from tables[1:]


def subset_tables(
    column: str, subsets: Mapping[str, Subset], overall: Mapping[str, Figures], note: str
) -> list[Tabulation]:
    """`overall` are lines to put under those of the subsets."""
    has_events = any(each.events is not None for each in subsets.values())
    tables = []
    for together in _TOGETHER:
        names = [n for n in together if any(n in each.measures for each in subsets.values())]
        if not names:
            continue
        counts = ["rows", "events"] if has_events else ["rows"]
        labels = [MEASURES[name].label for name in names]
        cells = [[column, *counts, *labels]]
        for label, each in subsets.items():
            sizes = [f"{each.rows:,}", f"{each.events or 0:,}"][: len(counts)]
            cells.append([label, *sizes, *_cells(each.measures, names)])
        for label, measures in overall.items():
            cells.append([label, *[""] * len(counts), *_cells(measures, names)])
        title = f"By {column}: {', '.join(labels)}"
        tables.append(Tabulation(title, cells, note))
    return tables


def _cells(measures: Figures, names: Sequence[str]) -> list[str]:
    return [stated(measures, name) if name in measures else "" for name in names]


def _of_subsets(result: Record) -> Iterator[list[Tabulation]]:
    intervals = f"The intervals are at the {percent(result.level)} level."
    ordinary = result.headline.measures
    if result.subgroups:
        note = f"These are the held-out scores of the same cross-validation. {intervals}"
        yield subset_tables(str(result.by), result.subgroups, {"all": ordinary}, note)
    if result.sites and result.across_sites:
        overall: dict[str, Figures] = {**label_pooled(result.across_sites), "sites mixed": ordinary}
        note = (
            f"Each site is judged by a fit on the others. {explain_pooled(result.across_sites)} "
            f"Sites mixed is the ordinary cross-validation. {intervals}"
        )
        yield subset_tables(str(result.site), result.sites, overall, note)


def _participants(result: Record, features: list[Characteristic]) -> Tabulation:
    sizes = dict(result.classes)
    if result.predicted:
        sizes["new rows"] = sum(result.predicted.values())
    cells = [["feature", *sizes], ["rows", *(f"{size:,}" for size in sizes.values())]]
    for feature in features:
        summaries = [*feature.classes.values(), *filter(None, [feature.new_rows])]
        cells.append([feature.feature, *(_summary(s, feature.is_indicator) for s in summaries)])
        if any(summary.missing for summary in summaries):
            cells.append(["  missing", *(f"{summary.missing:,}" for summary in summaries)])
    note = (
        "An amount has its mean and standard deviation, and a category its count and its share of "
        "the rows that are not missing. A feature with under 5 values in a class is not described."
    )
    if len(features) < result.features:
        note += f" These are {len(features):,} of the {result.features:,} features."
    return Tabulation("The participants, by class", cells, note)


def _summary(summary: Summary, is_indicator: bool) -> str:
    if summary.mean is None:
        return ""
    if is_indicator:
        return f"{round(summary.mean * summary.present):,} ({summary.mean:.0%})"
    return f"{summary.mean:z.4g} ({summary.deviation:.3g})"


def _odds_ratios(result: Record, ratios: OddsRatios) -> Tabulation:
    cells = [["feature", "against", "odds ratio", f"{percent(result.level)} interval"]]
    for term in ratios.terms[:_MOST_RATIOS]:
        interval = " to ".join(f"{end:.4g}" for end in term.interval or ())
        cells.append(
            [term.feature, term.reference or "1 unit lower", f"{term.estimate:.4g}", interval]
        )
    method = "Firth's penalty, since the classes separate" if ratios.firth else "no penalty"
    note = f"They are the odds of {result.positive!r}, by logistic regression with {method}."
    if result.selection:
        note += (
            " The features were selected for their size, so they are too large, and no interval "
            "would hold."
        )
    else:
        is_profile = ratios.interval_method == "profile"
        kind = "by the profile penalised likelihood" if is_profile else "Wald's"
        grouped = ", and allow for the groups" if result.groups < result.rows else ""
        note += f" The intervals are {kind}{grouped}."
    if result.missing_cells:
        note += " A missing cell got its feature's mean, and the intervals do not allow for that."
    if result.transform:
        note += f" {_TRANSFORMED_UNITS[result.transform]}"
    if len(ratios.terms) > _MOST_RATIOS:
        note += f" These are the first {_MOST_RATIOS} of {len(ratios.terms):,}."
    return Tabulation("Odds ratios, on all the rows", cells, note, texts=2)


def _added_value(added: AddedValue, level: float) -> Tabulation:
    cells = [["measure", "baseline alone", "with the rest", "paired difference"]]
    for name in added.differences:
        arms = (stated(arm.measures, name) for arm in (added.baseline, added.with_rest))
        cells.append([MEASURES[name].label, *arms, stated_difference(added.differences, name)])
    note = (
        f"Both are logistic, on the same folds. The net benefit is at a risk of "
        f"{added.threshold:.2g}, and the intervals are at the {percent(level)} level."
    )
    return Tabulation("What the other features add", cells, note)
