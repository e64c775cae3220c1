"""Effective capacities side by side."""

import pandas as pd
from matplotlib.figure import Figure

from smalln.display.figures import COLOURS, INK, panels, shared_legend


def classifiers(capacity: pd.DataFrame) -> Figure:
    cells = capacity.groupby(["d", "N"])
    figure, axes_list = panels(len(cells), most_columns=3, sharey=True)
    for axes, ((dim, n), rows) in zip(axes_list, cells, strict=True):
        places, searched = (
            pd.Series(range(len(rows)), rows.index),
            rows["classifier"].str.startswith("best"),
        )
        for number, (chosen, label) in enumerate(
            [(searched, "exhaustive search"), (~searched, "everyday fit")]
        ):
            bars = rows[chosen]
            error = 2 * bars["H_std_error"]
            axes.barh(
                places[chosen], bars["H"], 0.6, xerr=error, color=COLOURS[number], label=label
            )
        counted = rows["H_linear_counted"].iloc[0]
        axes.axvline(
            counted, color=INK, linestyle="--", linewidth=1, label="linear classifiers, counted"
        )
        axes.set_yticks(places, rows["classifier"])
        axes.set(title=f"d = {dim}, N = {n}", xlabel="effective capacity, bits")
        axes.set(xlim=(0, 1.1 * max(capacity["H"].max(), capacity["H_linear_counted"].max())))
        axes.grid(axis="y", visible=False)
    axes_list[0].invert_yaxis()
    shared_legend(figure)
    return figure
