"""Figures 3.2, 3.3 and 3.6, and the models' learning curves."""

import pandas as pd
from matplotlib.figure import Figure

from smalln.display.figures import COLOURS, INK, logarithmic, panels, shared_legend
from smalln.studies.lines import ERROR, ROWS, draw_series

_CLASSES = {"first": (COLOURS[0], "-"), "second": (COLOURS[1], "--")}


def _lines(drawings: pd.DataFrame, panel: str) -> dict[str, pd.DataFrame]:
    rows = drawings[drawings["panel"] == panel]
    return {str(name): line for name, line in rows.groupby("line")}


def ellipses(drawings: pd.DataFrame) -> Figure:
    titles = [title for title in drawings["panel"].unique() if title.startswith("n*")]
    figure, axes = panels(len(titles), most_columns=3, sharey=True)
    figure.set_figheight(2.2)
    for panel, title in zip(axes, titles, strict=True):
        for name, line in _lines(drawings, title).items():
            panel.fill(line["x"], line["y"], color=_CLASSES[name][0], alpha=0.7)
        panel.set(title=title, xlim=(-4, 4), ylim=(-2.2, 2.2), aspect="equal", xlabel="feature 1")
    axes[0].set_ylabel("feature 2")
    return figure


def curves(errors: pd.DataFrame) -> Figure:
    figure, [axes] = panels()
    for number, model in enumerate(["D", "spherical", "E stand-in"]):
        rows = errors[(errors["model"] == model) & (errors["classifier"] == "euclidean")]
        draw_series(axes, number, rows, f"Euclidean, {model}")
    fisher = errors.query("model == 'E' and classifier == 'fisher'")
    draw_series(axes, 3, fisher, "Fisher, any of them")
    axes.set(xlabel=ROWS, ylabel=ERROR)
    logarithmic(axes, "xy")
    shared_legend(figure, 4)
    return figure


def bimodal(drawings: pd.DataFrame, errors: pd.DataFrame) -> Figure:
    figure, (left, right) = panels(2)
    for name, line in _lines(drawings, "bimodal").items():
        colour, dashes = _CLASSES[name]
        left.plot(line["x"], line["y"], dashes, color=colour, linewidth=1.2, label=f"{name} class")
    left.set(xlabel="feature", ylabel="density", ylim=(0, 4.6))
    left.legend(ncols=2, loc="upper center")
    rows = errors[errors["model"] == "bimodal"]
    draw_series(right, 2, rows, "Fisher", line=None)
    right.axhline(rows["asymptotic_error"].iloc[0], color=INK, linewidth=1, label="its asymptote")
    right.set(xlabel=ROWS, ylabel=ERROR, ylim=(0, 0.6))
    logarithmic(right, "x")
    right.legend(ncols=2, loc="upper center")
    return figure


def segments(drawings: pd.DataFrame) -> Figure:
    figure, [axes] = panels()
    figure.set_figheight(2.9)
    points = {name: (line["x"], line["y"]) for name, line in _lines(drawings, "collinear").items()}
    for name, (colour, _) in _CLASSES.items():
        axes.plot(*points[name], color=colour, linewidth=5, label=f"{name} class")
    axes.plot(*points["rows"], "o", color=INK, label="training rows")
    axes.plot(*points["boundary"], color=INK, linewidth=1, label="maximal margin")
    axes.set(aspect="equal", xlabel="feature 1", ylabel="feature 2")
    axes.legend(loc="center left", bbox_to_anchor=(1.05, 0.5))
    return figure
