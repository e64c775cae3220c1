"""The two priors, and what the printed Euclidean columns follow."""

import pandas as pd
from matplotlib.figure import Figure

from smalln.display.figures import INK, logarithmic, panels, series, shared_legend
from smalln.studies.lines import KAPPA, ROWS


def priors(compared: pd.DataFrame) -> Figure:
    figure, (left, right) = panels(2)
    for number, (delta, rows) in enumerate(compared.sort_values("n_per_class").groupby("delta")):
        colour, marker = series(number)
        for panel, rule, less in [(left, "random", 0), (right, "euclidean", 1)]:
            part = rows[rows["rule"] == rule]
            panel.plot(part["n_per_class"], part["kappa"] - less, color=colour, linewidth=1.2)
            label = f"δ = {delta:g}"
            panel.plot(
                part["n_per_class"],
                part["printed_kappa"] - less,
                marker,
                color=colour,
                markersize=4,
                label=label,
            )
        part = rows[rows["rule"] == "euclidean_normal"]
        right.plot(part["n_per_class"], part["kappa"] - 1, ":", color=colour, linewidth=1.2)
    right.plot([], [], color=INK, linewidth=1.2, label="as described")
    right.plot([], [], ":", color=INK, linewidth=1.2, label="normal cosine")
    right.legend(handles=right.lines[-2:], loc="lower left")
    left.set(title="random prior", xlabel=ROWS, ylabel=KAPPA)
    right.set(title="Euclidean prior", xlabel=ROWS, ylabel="κ − 1")
    for panel in (left, right):
        logarithmic(panel, "xy")
    shared_legend(figure, 5)
    return figure
