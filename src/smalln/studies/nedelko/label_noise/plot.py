"""The bias against the training error, as the noise grows."""

import pandas as pd
from matplotlib.figure import Figure

from smalln.display.figures import INK, panels, shared_legend
from smalln.studies.lines import draw_series


def curves(bias: pd.DataFrame) -> Figure:
    cells = [rows for _, rows in bias.groupby(["L", "d", "N"])]
    figure, all_axes = panels(len(cells), most_columns=3)
    for axes, rows in zip(all_axes, cells, strict=True):
        curve, first = rows.sort_values("empirical_risk"), rows.iloc[0]
        axes.plot(curve["empirical_risk"], curve["S_curve"], color=INK, label="worst-case curve")
        for number, (boundary, some) in enumerate(rows.groupby("boundary")):
            draw_series(axes, number, some, str(boundary), "empirical_risk", None, "S")
        family = f"{first['L']} leaves" if first["L"] else "linear"
        axes.set(title=f"{family}, d = {first['d']}, N = {first['N']}")
        axes.set(xlabel="training error", ylabel="bias S")
        axes.set_ylim(bottom=min(0, rows["S"].min()))
    shared_legend(figure)
    return figure
