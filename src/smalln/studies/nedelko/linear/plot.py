"""Figure 3, and what the printed S_F measures."""

import pandas as pd
from matplotlib.figure import Figure

from smalln.display.figures import INK, panels, series, shared_legend
from smalln.studies.nedelko.curve_plot import BIAS, against_curve

_RULES = {
    "S": "best linear classifier",
    "S_F": "Fisher, best threshold",
    "S_midpoint": "Fisher, midpoint threshold",
    "S_one_feature": "best threshold on one fixed feature",
}


def best_rule(bias: pd.DataFrame, curve: pd.DataFrame) -> Figure:
    return against_curve(bias, curve, "d", "d = {}")


def fisher(readings: pd.DataFrame) -> Figure:
    shown = readings.dropna(subset="printed_S_F") if readings["printed_S_F"].count() else readings
    figure, [axes] = panels()
    for number, (column, label) in enumerate(_RULES.items()):
        colour, marker = series(number)
        places = [place + 0.14 * (number - 1.5) for place in range(len(shown))]
        error = 2 * shown[f"{column}_std_error"]
        axes.errorbar(places, shown[column], error, fmt=marker, color=colour, label=label)
    ticks = range(len(shown))
    ends = [[tick + side for tick in ticks] for side in (-0.35, 0.35)]
    axes.hlines(shown["printed_S_F"], ends[0], ends[1], color=INK, label="printed $S_F$")
    axes.set_xticks(ticks, [f"d = {d}\nN = {n}" for d, n in shown[["d", "N"]].to_numpy()], size=8.5)
    axes.set(ylabel=BIAS, ylim=(0, 0.52))
    axes.grid(axis="x", visible=False)
    shared_legend(figure)
    return figure
