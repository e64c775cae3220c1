"""The error against k, at each sample size."""

import pandas as pd
from matplotlib.figure import Figure

from smalln.display.figures import INK, logarithmic, panels, shared_legend
from smalln.studies.lines import ERROR, draw_series


def curves(errors: pd.DataFrame, best: pd.DataFrame) -> Figure:
    groups = list(errors.groupby(["model", "dim"], sort=False))
    figure, axes = panels(len(groups))
    figure.set_figheight(3.9)
    for panel, ((model, dim), rows) in zip(axes, groups, strict=True):
        for number, (size, part) in enumerate(rows.groupby("n_per_class")):
            draw_series(panel, number, part, f"{size} rows per class", x="k", line=None)
        own = best[best["model"] == model]
        panel.plot(own["k"], own["simulated"], "o", color=INK, fillstyle="none", markersize=10)
        panel.axhline(rows["bayes_error"].iloc[0], color=INK, linewidth=1, label="Bayes error")
        panel.set(title=f"{model}, {dim} features", xlabel="k", ylabel=ERROR)
        logarithmic(panel, "x")
    shared_legend(figure)
    return figure
