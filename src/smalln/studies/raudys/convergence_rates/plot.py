"""Kappa's approach to 1, and the universal curves."""

import pandas as pd
from matplotlib.figure import Figure

from smalln.display.figures import logarithmic, panels
from smalln.studies.lines import ROWS, draw_series
from smalln.studies.names import RULE_NAMES


def curves(tau: pd.DataFrame, laws: pd.DataFrame) -> Figure:
    figure, (left, right) = panels(2)
    figure.set_figheight(4)
    tau = tau.assign(excess=tau["kappa"] - 1)
    for number, ((name, delta), rows) in enumerate(tau.groupby(["classifier", "delta"])):
        label = f"{RULE_NAMES[str(name)]}, δ = {delta:g}"
        draw_series(left, number, rows, label, line="excess", points=None)
    left.set(xlabel=ROWS, ylabel="κ − 1")
    for number, (law, rows) in enumerate(laws[laws["excess"] > 1e-12].groupby("law")):
        line = "formula" if rows["formula"].notna().all() else None
        draw_series(right, number, rows, str(law).replace("_", " "), "n_total", line, "excess")
    right.set(xlabel="rows in all", ylabel="excess over the asymptote")
    for panel in (left, right):
        logarithmic(panel, "xy")
        panel.legend(
            loc="upper center",
            bbox_to_anchor=(0.45, -0.2),
            ncols=1 + (panel is right),
            fontsize=8.5,
        )
    return figure
