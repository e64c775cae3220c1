"""Figure 3.4, and the peaking effect."""

import pandas as pd
from matplotlib.figure import Figure

from smalln.display.figures import COLOURS, INK, logarithmic, panels, shared_legend
from smalln.studies.lines import ERROR, ROWS, draw_series


def scissors(errors: pd.DataFrame) -> Figure:
    figure, (left, right) = panels(2)
    model = errors[errors["model"] == "C"]
    pooled = model[model["classifier"] == "pseudo_fisher"]
    draw_series(left, 0, model[model["classifier"] == "euclidean"], "Euclidean")
    draw_series(left, 1, pooled[pooled["formula"].isna()], "pseudo-Fisher", line=None)
    draw_series(left, 2, pooled.dropna(subset="formula"), "Fisher")
    left.set(title="correlated features (model C)", xlabel=ROWS, ylabel=ERROR)
    logarithmic(left, "xy")
    left.legend(loc="lower left")

    rows = errors[errors["model"] == "spherical"]
    draw_series(right, 1, rows, "exact, and simulated", line="exact")
    right.plot(
        rows["n_per_class"],
        rows["formula"],
        "--",
        color=INK,
        linewidth=1,
        label="the book's formulas",
    )
    right.set(
        title="pseudo-Fisher, spherical data", xlabel=ROWS, ylim=(0, 0.5), xticks=range(2, 21, 3)
    )
    right.legend(loc="lower left")
    return figure


def peaking(errors: pd.DataFrame) -> Figure:
    figure, [axes] = panels()
    for number, (size, rows) in enumerate(
        errors.query("model == 'weakening'").groupby("n_per_class")
    ):
        draw_series(axes, number, rows, f"{size} rows per class", x="dim")
        best = rows.nsmallest(1, "exact")
        colour = COLOURS[number % len(COLOURS)]
        axes.plot(best["dim"], best["exact"], "o", color=colour, fillstyle="none", markersize=11)
    axes.set(xlabel="features", ylabel=f"{ERROR} of Fisher's classifier")
    logarithmic(axes, "xy")
    shared_legend(figure, 4)
    return figure
