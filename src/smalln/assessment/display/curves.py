"""Plots of any model's risks: its ROC, calibration and decision curves, and a forest plot."""

import textwrap
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes

from smalln.assessment.display.phrases import Figure, Figures
from smalln.assessment.record import Subset
from smalln.display.figures import COLOURS, GREY, INK
from smalln.display.numbers import percent
from smalln.display.sentences import shortened
from smalln.resampling.diagrams import Calibration, Diagram
from smalln.resampling.evaluation import DecisionCurve
from smalln.resampling.measures import MEASURES

SMALL = 8  # a font's size
_HISTOGRAM = 0.18  # of the axes' height


class Panel(NamedTuple):
    """`draw` gets the axes and the result. A `wide` one needs the width of two."""

    title: str
    caption: str
    draw: Callable[[Axes, Any], None]
    wide: bool = False


def fitting(text: str, width: int = 18, lines: int = 2) -> str:
    """A user's text, in a few short lines. If it is too long for those, its middle is left out."""
    text = shortened("".join(c if c.isprintable() else " " for c in text), width * lines)
    parts = textwrap.wrap(text, width)
    if len(parts) > lines:
        parts = [text[start : start + width] for start in range(0, len(text), width)]
    return "\n".join(parts)


def legend(axes: Axes, **place: Any) -> None:
    for text in axes.legend(fontsize=SMALL, handlelength=1.4, **place).get_texts():
        text.set_parse_math(False)


def roc_caption(positive: str) -> str:
    return (
        f"How many of {positive!r} are found, against how many others are wrongly flagged, as the "
        "threshold moves."
    )


def calibration_caption(band: str) -> str:
    return (
        f"The observed share against the predicted probability, as a smooth curve with a {band}. "
        "On the diagonal, the probabilities can be taken at their word. The bars show where they "
        "lie."
    )


def decision_caption(band: str) -> str:
    return (
        "The net benefit of acting from each risk: the cases found for each person, less the false "
        f"alarms at that risk's odds. It has a {band}. A model is of use where it lies above both "
        "treating all and treating none."
    )


def _label(name: str) -> str:
    """The space keeps a name that begins with an underscore in the legend."""
    return f" {fitting(name, 24, 1)}"


def _curves(axes: Axes, curves: Mapping[str, Diagram | None], start: list[float]) -> None:
    axes.plot([0, 1], [0, 1], ":", color=GREY, linewidth=1)
    for (name, curve), colour in zip(curves.items(), COLOURS, strict=False):
        if curve is not None:
            line = "o" if len(curve.x) == 1 else "-"
            axes.plot(start + curve.x, start + curve.y, line, color=colour, label=_label(name))
            axes.fill_between(curve.x, curve.low, curve.high, color=colour, alpha=0.15, lw=0)


def draw_roc(axes: Axes, curves: Mapping[str, Diagram | None], measures: Figures) -> None:
    _curves(axes, curves, [0.0])
    if "sensitivity" in measures:
        point = 1 - measures["specificity"].estimate, measures["sensitivity"].estimate
        axes.plot(*point, "o", color=INK, label=" at the threshold", clip_on=False)
    axes.set(xlim=(0, 1), ylim=(0, 1.005), xlabel="1 - specificity", ylabel="sensitivity")
    legend(axes, loc="lower right")


def draw_calibration(
    axes: Axes, curves: Mapping[str, Calibration | None], positive: str | None
) -> None:
    """The axes end where the risks do. The histograms stand under the curves."""
    _curves(axes, curves, [])
    drawn = [curve for curve in curves.values() if curve is not None]
    right = max((curve.edges or [1])[-1] for curve in drawn)
    top = min(max(right, *(max(curve.high) for curve in drawn)), 1)
    floor = -_HISTOGRAM * top
    tallest = max(max(curve.histogram or [0]) for curve in drawn)
    for curve, colour in zip(curves.values(), COLOURS, strict=False):
        if curve is not None and curve.histogram:
            heights = floor * (1 - 0.9 * np.array(curve.histogram) / tallest)
            axes.stairs(heights, curve.edges, baseline=floor, color=colour, fill=True, alpha=0.45)
    axes.set_ylim(0, top)
    axes.set_yticks([tick for tick in axes.get_yticks() if 0 <= tick <= top + 1e-9])
    axes.set(xlim=(0, right), ylim=(floor if tallest else 0, 1.005 * top))
    if positive is None:
        axes.set(xlabel="probability of the predicted class", ylabel="share that is right")
    else:
        axes.set_xlabel(fitting(f"predicted probability of {positive}", 38), parse_math=False)
        axes.set_ylabel("observed share")
    legend(axes, loc="upper left")


def draw_decision(
    axes: Axes, curves: Mapping[str, DecisionCurve | None], threshold: float | None
) -> None:
    """It ends a little beyond the last threshold at which a model is of use."""
    drawn = [curve for curve in curves.values() if curve is not None]
    first = drawn[0]
    prevalence = first.threshold[0] + first.treat_all[0] * (1 - first.threshold[0])
    ends = [curve.useful[1] for curve in drawn if curve.useful]
    right = min(1.2 * max(*ends, 2 * prevalence, threshold or 0), 0.8)
    right = max(right, min(1.1 * (threshold or 0), 1))
    for (name, curve), colour in zip(curves.items(), COLOURS, strict=False):
        if curve is not None:
            axes.plot(curve.threshold, curve.net_benefit, color=colour, label=_label(name))
            axes.fill_between(
                curve.threshold, curve.low, curve.high, color=colour, alpha=0.15, lw=0
            )
    axes.plot(first.threshold, first.treat_all, "--", color=GREY, label=" treat all")
    axes.plot([0, 1], [0, 0], color=INK, linewidth=1, label=" treat none")
    if threshold is not None:
        axes.axvline(threshold, color=GREY, linewidth=1)
    axes.set(xlim=(0, right), ylim=(-0.25 * prevalence, 1.35 * prevalence))
    axes.set(xlabel="risk at which to act", ylabel="net benefit")
    legend(axes, loc="upper right")


def forest_panel(
    column: str,
    caption: str,
    subsets: Mapping[str, Subset],
    overall: Mapping[str, Figures],
    name: str,
) -> Panel:
    """Of the measure with this `name`. `overall` are figures to put under the subsets'."""
    figures: list[tuple[str, Figure | None]] = [
        (f"{fitting(label, 18, 1)} ({each.rows:,})", each.measures.get(name))
        for label, each in subsets.items()
    ]
    figures += [(label, measures.get(name)) for label, measures in overall.items()]

    def draw(axes: Axes, result: object) -> None:
        for place, (_, figure) in enumerate(figures):
            if figure is not None:
                marker, colour = ("o", COLOURS[0]) if place < len(subsets) else ("D", INK)
                axes.plot(figure.interval, [place, place], color=colour, linewidth=1)
                axes.plot(figure.estimate, place, marker, color=colour, clip_on=False)
        labels = [label for label, _ in figures]
        axes.set_yticks(range(len(figures)), labels, parse_math=False, fontsize=SMALL)
        axes.set(ylim=(len(figures) - 0.5, -0.5), xlabel=MEASURES[name].label)
        if MEASURES[name].percent:
            axes.xaxis.set_major_formatter(lambda value, _: percent(value))
        axes.yaxis.grid(visible=False)

    return Panel(f"By {fitting(column, 24, 1)}", caption, draw, wide=len(figures) > 16)
