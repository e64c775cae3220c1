"""The bounds against the sample size."""

import pandas as pd
from matplotlib.figure import Figure

from smalln.display.figures import logarithmic, panels, series, shared_legend

_LINES = {
    "rigorous": ("rigorous bound", "-"),
    "vc_bound": ("equation 3.25a", "-"),
    "margin_bound": ("margin bound, Example 6", "-"),
    "zero_error": ("zero-error classifier, spherical data", "--"),
    "model_e": ("Euclidean classifier, n* = 10⁸", "--"),
}


def curves(bounds: pd.DataFrame) -> Figure:
    figure, [axes] = panels()
    for number, (column, (label, dashes)) in enumerate(_LINES.items()):
        colour, marker = series(number)
        axes.plot(
            bounds["n_total"],
            bounds[column],
            marker + dashes,
            color=colour,
            markersize=3.5,
            label=label,
        )
    axes.set(xlabel="training rows in all", ylabel="bound, or expected error")
    logarithmic(axes, "xy")
    shared_legend(figure)
    return figure
