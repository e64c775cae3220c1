"""Figure 3.5."""

import pandas as pd
from matplotlib.figure import Figure

from smalln.display.figures import GREY, INK, logarithmic, panels, shared_legend
from smalln.studies.lines import draw_series


def against_lambda(errors: pd.DataFrame, runs: pd.DataFrame) -> Figure:
    figure, [axes] = panels()
    given, runs = (
        table.assign(share=table["lambda"] / (1 + table["lambda"])).sort_values("share")
        for table in (errors[errors["choice"] == "given"], runs)
    )
    minima = []
    for number, (size, rows) in enumerate(given.groupby("n_per_class")):
        draw_series(axes, number, rows, f"{size} rows per class, on average", x="share")
        minima.append(rows.nsmallest(1, "simulated")[["share", "simulated"]].iloc[0].tolist())
    for run, rows in runs.groupby("run"):
        label = None if run else f"one training set of {rows['n_per_class'].iloc[0]} per class"
        axes.plot(rows["share"], rows["error"], color=GREY, linewidth=0.8, label=label)
        minima.append(rows.nsmallest(1, "error")[["share", "error"]].iloc[0].tolist())
    limit = given.drop_duplicates("share")
    axes.plot(
        limit["share"],
        limit["asymptotic_error"],
        "--",
        color=INK,
        linewidth=1,
        label="with unlimited rows",
    )
    axes.plot(
        *zip(*minima, strict=True),
        "x",
        color=INK,
        markersize=8,
        label="the best λ of a curve",
        zorder=5,
    )
    axes.set(xlabel="regularisation, λ / (1 + λ): Fisher at 0, Euclidean at 1", ylabel="true error")
    logarithmic(axes, "y")
    shared_legend(figure, 2)
    return figure
