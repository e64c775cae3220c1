"""Figure 3.7."""

import pandas as pd
from matplotlib.figure import Figure

from smalln.display.figures import INK, logarithmic, panels, series, shared_legend
from smalln.studies.lines import ERROR


def paths(path: pd.DataFrame, errors: pd.DataFrame) -> Figure:
    figure, (left, right) = panels(2)
    for number, (variance, rows) in enumerate(path.groupby("initial_variance")):
        colour, marker = series(number)
        shown = rows[rows["margin"] > 0] if (rows["margin"] > 0).any() else rows
        label = (
            f"start of variance {rows['initial_variance'].max():g}" if variance else "start at zero"
        )
        left.plot(
            shown["margin"], shown["error"], marker + "-", color=colour, markevery=[0], label=label
        )
        left.plot(shown["margin"].iloc[-1], shown["error"].iloc[-1], "x", color=INK, zorder=5)
        mean = errors[errors["initial_variance"] == variance]
        low, high = (mean["simulated"] + s * mean["simulated_std_error"] for s in (-2, 2))
        right.plot(mean["iteration"], mean["simulated"], color=colour)
        right.fill_between(mean["iteration"], low, high, color=colour, alpha=0.25, linewidth=0)
    left.set(title="one training set", xlabel="margin", ylabel="true error")
    right.set(title="mean over training sets", xlabel="iteration", ylabel=ERROR)
    logarithmic(right, "xy")
    shared_legend(figure)
    return figure
