"""Each method's held-out error, beside that of cross-validation."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from smalln.display.figures import INK, panels, series, shared_legend
from smalln.studies.names import RULE_NAMES

_METHODS = ("curve", "improved_vc", "vc", "training_error", "cart")


def excess(choices: pd.DataFrame) -> Figure:
    figure, [axes] = panels()
    figure.set_figheight(1.6 + 0.4 * (choices["method"] == "vc").sum())
    axes.axvline(0, color=INK, linewidth=1.2)
    for number, method in enumerate(_METHODS):
        rows, (colour, marker) = choices[choices["method"] == method], series(number)
        axes.errorbar(
            100 * rows["excess"],
            np.arange(len(rows)) + 0.16 * (number - 2),
            xerr=200 * rows["excess_std_error"],
            fmt=marker,
            color=colour,
            markersize=3.5,
            linewidth=1,
            label=RULE_NAMES[method],
        )
    axes.set_yticks(range(len(rows)), rows["data"] + ", N = " + rows["N"].astype(str))
    axes.set(xlabel="held-out error less that of cross-validation's choice, in points")
    axes.set(ylabel="table and training rows")
    axes.invert_yaxis()
    axes.grid(axis="y", visible=False)
    shared_legend(figure, 5)
    return figure
