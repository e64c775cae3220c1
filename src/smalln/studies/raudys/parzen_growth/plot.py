"""The excess against the sample size, and the needed size against the features."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from smalln.display.figures import logarithmic, panels, shared_legend
from smalln.studies.lines import ROWS, draw_series


def curves(excess: pd.DataFrame, needed: pd.DataFrame) -> Figure:
    figure, (left, right) = panels(2)
    dim = excess["dim"].quantile(0.5, interpolation="lower")
    shown = excess[excess["dim"] == dim]
    for number, (value, rows) in enumerate(shown.groupby("lambda")):
        label, own = f"λ = {value:g}", needed[needed["lambda"] == value]
        draw_series(left, number, rows[rows["excess"] > 0], label, line=None, points="excess")
        draw_series(right, number, own, label, x="dim", line=None, points="n_per_class")
    left.set(title=f"{dim:g} features", xlabel=ROWS, ylabel="κ − 1")
    right.set(title=f"to reach κ = {needed['kappa'].max():g}", xlabel="features", ylabel=ROWS)
    right.xaxis.set_major_locator(MaxNLocator(integer=True))
    logarithmic(left, "xy" if (shown["excess"] > 0).any() else "")
    logarithmic(right, "y" if needed["n_per_class"].count() else "")
    shared_legend(figure, 5)
    return figure
