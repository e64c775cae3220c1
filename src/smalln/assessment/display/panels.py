"""An assessment's plots, each on one pair of axes."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import MaxNLocator, PercentFormatter

from smalln.assessment.display import curves
from smalln.assessment.display.clinical_wording import compared_measure
from smalln.assessment.display.curves import SMALL, Panel, fitting, legend
from smalln.assessment.display.phrases import Figure, Figures, explain_pooled, label_pooled
from smalln.assessment.display.tabulation import (
    rows_of_estimate,
    subsample_of,
)
from smalln.assessment.record import (
    Record,
    Value,
)
from smalln.display.figures import COLOURS, GREY, INK, logarithmic
from smalln.display.numbers import percent
from smalln.resampling.measures import MEASURES

_BARS = 15  # the features that get a bar


def panels_of(result: Record) -> Iterator[Panel]:
    measure = result.leading.label
    band = f"pointwise {percent(result.level)} band"
    if result.roc:
        caption = "Each class against all the others, averaged over the classes."
        if result.positive is not None:
            caption = curves.roc_caption(result.positive)
        if result.is_confounded:
            caption += " It is confounded with the batch."
        yield Panel(
            "ROC curve", f"{caption} It pools the scores of all the folds, and has a {band}.", _roc
        )
    if result.calibration:
        yield Panel("Calibration", curves.calibration_caption(band), _calibration)
    if result.decision_curve and (result.threshold is not None or result.added_value):
        yield Panel("Decision curve", curves.decision_caption(band), _decision)
    yield from _forests(result)
    yield Panel(
        "Learning curve",
        f"The {measure} against the number of training rows, with a {band}. It is measured to "
        "the left of the grey line, and forecast to the right.",
        _learning,
    )
    yield Panel(
        "Confusion matrix",
        "The percentage of each true class that is put in each class.",
        _confusion,
        wide=len(result.classes) > 8,
    )
    if result.selection and not result.added_value:
        yield Panel(
            "Number of features",
            f"The cross-validated {measure} when the features are selected within each fit, and "
            "what selecting them on all the rows first would wrongly claim.",
            _by_count,
        )
    if result.selection and result.selection.count:
        yield Panel(
            "Stability of the selection",
            "The strongest of the features that are kept on all the rows, and the share of the "
            "cross-validation's fits that kept each.",
            _stability,
        )
    if len(result.classifiers) > 1:
        yield Panel(
            "The classifiers",
            f"Each one's estimated {measure} on new cases, and on the rows that it was fitted to. "
            "The dotted line is what can be had without the features.",
            _classifiers,
            wide=len(result.classifiers) > 16,
        )


def _measure_axis(axis: Axis, result: Record, limit: Callable[..., Any]) -> None:
    measure = result.leading
    (low, high) = axis.get_view_interval()
    limit((max(low, 0), min(high, 1.005)) if measure.is_higher_better else (0, min(high, 1)))
    axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axis.set_label_text(measure.label)
    if measure.percent:
        axis.set_major_formatter(lambda value, _: percent(value))


def _roc(axes: Axes, result: Record) -> None:
    new = result.validation.roc if result.validation else None
    own = {"cross-validation": result.roc, "new rows": new}
    curves.draw_roc(axes, own, result.headline.measures)


def _calibration(axes: Axes, result: Record) -> None:
    new = result.validation.calibration if result.validation else None
    own = {"cross-validation": result.calibration, "new rows": new}
    curves.draw_calibration(axes, own, result.positive)


def _decision(axes: Axes, result: Record) -> None:
    own = {
        "cross-validation": result.decision_curve,
        "new rows": result.validation.decision_curve if result.validation else None,
        "baseline alone": result.added_value.baseline_curve if result.added_value else None,
    }
    curves.draw_decision(axes, own, result.threshold)


def _forests(result: Record) -> Iterator[Panel]:
    name = compared_measure(result)
    label = MEASURES[name].label
    ordinary = result.headline.measures
    if result.subgroups:
        caption = f"The {label} in each subgroup, with its interval. The rows are in brackets."
        overall = {"all": ordinary}
        yield curves.forest_panel(str(result.by), caption, result.subgroups, overall, name)
    if result.sites and result.across_sites:
        caption = (
            f"The {label} at each site, by a fit on the others, with its interval. The rows are in "
            f"brackets. {explain_pooled(result.across_sites)} Sites mixed is the ordinary "
            "cross-validation."
        )
        figures: dict[str, Figures] = {**label_pooled(result.across_sites), "sites mixed": ordinary}
        yield curves.forest_panel(str(result.site), caption, result.sites, figures, name)


def _learning(axes: Axes, result: Record) -> None:
    """The headline's, and that of its strongest rival."""
    measure = result.leading
    rows = result.rows
    best = result.recommended
    rules = {n: r for n, r in result.classifiers.items() if measure.name in r.measures}
    ranked = sorted(rules, key=lambda n: measure.shown(rules[n].measures[measure.name].estimate))
    shown = list(dict.fromkeys([best, *ranked]))[:2]
    for name, colour in zip(shown, [COLOURS[0], COLOURS[2]], strict=False):
        figures = rules[name].measures[measure.name]
        measured = figures.measured or []
        later = [Value(rows_of_estimate(rules[name], result), figures.estimate, figures.interval)]
        later += [point for point in figures.forecast or [] if point.rows > later[0].rows]
        style: dict[str, Any] = {
            "color": colour,
            "linewidth": 1.8 if name == best else 1,
            "markersize": 3,
        }
        # The space keeps a name that begins with an underscore in the legend.
        label = f" {fitting(rules[name].label, 24)}{subsample_of(rules[name], result)}"
        for points, line, text in [(measured, "o-", label), (later, "--", None)]:
            sizes = [point.rows for point in points]
            axes.plot(sizes, [point.estimate for point in points], line, label=text, **style)
        if name == best:
            _band(axes, [p.rows for p in measured + later], measured + later)
    target = result.target
    if target and target.measure == measure.name:
        # A legend keeps clear of a plotted line, but not of an `axhline`.
        across = np.geomspace(*axes.dataLim.intervalx)
        axes.plot(across, 0 * across + target.value, "-.", color=INK, lw=1, label=" target")
    axes.axvline(rows, color=GREY, linewidth=1)
    axes.set(xlabel="training rows")
    _measure_axis(axes.yaxis, result, axes.set_ylim)
    logarithmic(axes, "x")
    legend(axes, loc="best")


def _band(axes: Axes, places: list[int], points: Sequence[Figure]) -> None:
    low, high = ([point.interval[end] for point in points] for end in (0, 1))
    axes.fill_between(places, low, high, color=COLOURS[0], alpha=0.15, linewidth=0)


def _confusion(axes: Axes, result: Record) -> None:
    confusion = result.headline.confusion
    shares = np.array([list(row.values()) for row in confusion.values()])
    count = len(shares)
    names = [fitting(name, 14, 3 if count <= 3 else 2 if count <= 12 else 1) for name in confusion]
    size = SMALL + (count <= 4) if count <= 15 else 6
    axes.pcolormesh(np.arange(count), np.arange(count), shares, cmap="Blues", vmin=0, vmax=1)
    for row, column in np.argwhere(shares >= 0.005 * (count > 4)).tolist():
        colour = "white" if shares[row, column] > 0.6 else INK
        text = f"{100 * shares[row, column]:.0f}"
        axes.text(column, row, text, ha="center", va="center", color=colour, fontsize=size)
    style: dict[str, Any] = {"parse_math": False, "fontsize": min(size, SMALL)}
    widest = max(len(line) for name in names for line in name.split("\n"))
    axes.set_xticks(range(count), names, rotation=90 * (widest > max(28 / count, 2)), **style)
    axes.set_yticks(range(count), names, **style)
    axes.set(xlabel="put in this class, %", ylabel="true class", ylim=(count - 0.5, -0.5))
    axes.grid(visible=False)


def _by_count(axes: Axes, result: Record) -> None:
    name = result.measure
    selection = result.selection
    assert selection is not None
    lines = [
        ({each.count: each.inside for each in selection.by_count}, "o-", "selected in each fit"),
        (
            {each.count: each.on_all_rows for each in selection.by_count},
            "s--",
            "on all rows (wrong)",
        ),
    ]
    for (by_count, line, label), colour in zip(lines, COLOURS, strict=False):
        counts = [count for count, measures in by_count.items() if name in measures]
        points = [by_count[count][name] for count in counts]
        values = [point.estimate for point in points]
        axes.plot(counts, values, line, color=colour, label=label, markersize=3.5, clip_on=False)
        if colour == COLOURS[0]:  # the wrong figures need no band
            _band(axes, counts, points)
    axes.axvline(selection.count, color=GREY, linewidth=1, label="number kept")
    counts = [each.count for each in selection.by_count]
    axes.set(xlabel="features kept", xscale="log", xlim=(counts[0] / 1.3, counts[-1] * 1.3))
    axes.set_xticks(
        counts, [str(count) for count in counts], fontsize=SMALL, rotation=90 * (len(counts) > 9)
    )
    axes.minorticks_off()
    _measure_axis(axes.yaxis, result, axes.set_ylim)
    legend(axes, loc="best")


def _stability(axes: Axes, result: Record) -> None:
    assert result.selection is not None
    features = result.selection.features[:_BARS]
    names = [fitting(each.name, 22, 2 if len(features) <= 10 else 1) for each in features]
    axes.barh(range(len(names)), [each.share for each in features], 0.7, color=COLOURS[0])
    axes.set_yticks(range(len(names)), names, parse_math=False, fontsize=SMALL)
    axes.set(xlim=(0, 1), ylim=(max(len(names), 4) - 0.5, -0.5), xlabel="fits that kept it")
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.yaxis.grid(visible=False)


def _classifiers(axes: Axes, result: Record) -> None:
    measure = result.leading
    rules = {n: r for n, r in result.classifiers.items() if measure.name in r.measures}
    figures = [rule.measures[measure.name] for rule in rules.values()]
    places = range(len(rules))
    reach = [[abs(each.interval[end] - each.estimate) for each in figures] for end in (0, 1)]
    label = f"held out, with {percent(result.level)} interval"
    estimates = [each.estimate for each in figures]
    training = np.array([each.training for each in figures])
    axes.errorbar(estimates, places, xerr=reach, fmt="o", color=INK, ms=4, lw=1, label=label)
    axes.plot(training, places, "s", color=COLOURS[1], ms=4, clip_on=False, label="training")
    baseline = measure.baseline(np.array(list(result.priors.values())))
    axes.axvline(measure.shown(baseline), color=GREY, linestyle=":")
    lines = 2 if len(rules) <= 8 else 1
    labels = [
        fitting(rule.label, 20, lines) + subsample_of(rule, result) for rule in rules.values()
    ]
    axes.set_yticks(places, labels, parse_math=False, fontsize=SMALL)
    axes.get_yticklabels()[list(rules).index(result.recommended)].set_fontweight("bold")
    axes.set(ylim=(len(rules) - 0.5, -0.5))
    _measure_axis(axes.xaxis, result, axes.set_xlim)
    legend(axes, loc="lower right", bbox_to_anchor=(1, 0.98), ncols=2, columnspacing=1)
