"""Figures 3.8 and 3.9, and the two windows."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from smalln.display.figures import GREY, INK, logarithmic, panels, series, shared_legend
from smalln.studies.lines import ERROR, draw_series

_LAMBDA = "λ, the window's variance"


def _scatter(axes: Axes, points: pd.DataFrame, size: float) -> None:
    for number, name in enumerate(["first class", "second class"]):
        colour, marker = series(number)
        rows = points[points["line"] == name]
        axes.plot(
            rows["x"],
            rows["y"],
            marker,
            color=colour,
            markersize=size,
            markeredgewidth=0,
            label=name,
        )
    axes.set_aspect("equal")


def boundaries(drawings: pd.DataFrame) -> Figure:
    points = drawings[drawings["panel"] == "example 10"]
    rules = list(points.dropna(subset="error").groupby("line", sort=False))
    figure, axes = panels(len(rules), most_columns=3, sharey=True)
    figure.set_figheight(5.7)
    for panel, (name, rows) in zip(axes, rules, strict=False):
        _scatter(panel, points, 2.8)
        panel.plot(
            rows["x"], rows["y"], ".", color=INK, markersize=1, markeredgewidth=0, rasterized=True
        )
        panel.set(
            title=f"{name}\ntrue error {rows['error'].iloc[0]:.0%}", xlim=(-3, 3), ylim=(-3, 3)
        )
    figure.supxlabel("feature 1", size="medium")
    figure.supylabel("feature 2", size="medium")
    figure.legend(
        handles=axes[0].lines[:2], loc="center", bbox_to_anchor=(0.84, 0.3), markerscale=2
    )
    return figure


def curved(drawings: pd.DataFrame, first_sets: pd.DataFrame) -> Figure:
    figure, (left, right) = panels(2)
    points = drawings[drawings["panel"] == "curved"]
    _scatter(left, points, 2)
    left.set(xlabel="feature 1", ylabel="feature 2", xlim=(-3, 4.5), ylim=(-2.6, 4.2))
    inset = left.inset_axes((0.66, 0.7, 0.33, 0.29), xlim=(1.478, 1.522), ylim=(1.483, 1.517))
    _scatter(inset, points, 2)
    inset.set(xticks=[], yticks=[])
    inset.spines[:].set(visible=True, color=GREY)
    left.indicate_inset_zoom(inset, edgecolor=INK)
    for number, (size, part) in enumerate(first_sets.groupby("n_per_class")):
        (colour, marker), label = series(number + 2), f"{2 * int(str(size)):,} rows"
        right.plot(part["lambda"], part["error"], marker + "-", color=colour, ms=3, label=label)
    lows = first_sets[first_sets["minimum"]]
    right.plot(lows["lambda"], lows["error"], "o", color=INK, fillstyle="none", markersize=9)
    right.set(xlabel=_LAMBDA, ylabel="true error")
    logarithmic(right, "x")
    figure.legend(*right.get_legend_handles_labels(), loc="outside lower right", ncols=3)
    return figure


def windows(errors: pd.DataFrame) -> Figure:
    largest = errors[errors["model"] == "curved"]["n_per_class"].max()
    shown = errors[(errors["model"] != "curved") | (errors["n_per_class"] == largest)]
    groups = list(shown.groupby(["model", "dim"]))
    figure, axes = panels(len(groups), most_columns=3, sharey=True)
    for panel, ((model, dim), rows) in zip(axes, groups, strict=True):
        for number, (name, label) in enumerate([("gaussian", "Gaussian window"), ("box", "box")]):
            draw_series(panel, number, rows[rows["quantity"] == name], label, x="lambda", line=None)
        panel.axhline(rows["bayes_error"].iloc[0], color=INK, linewidth=1, label="Bayes error")
        panel.set(title=f"{model}, {dim} features", xlabel=_LAMBDA)
        logarithmic(panel, "x")
        panel.locator_params(axis="x", numticks=5)
    axes[0].set_ylabel(ERROR)
    shared_legend(figure)
    return figure
