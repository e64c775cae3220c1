"""Figure 2."""

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from smalln.display.figures import COLOURS, panels
from smalln.studies.nedelko.curve_plot import draw_curve


def against_curve(bias: pd.DataFrame, curve: pd.DataFrame) -> Figure:
    figure, [axes] = panels()
    draw_curve(axes, curve, bias["k"].max())
    axes.plot(
        bias["k"],
        bias["S_formula"],
        "o",
        color=COLOURS[0],
        fillstyle="none",
        markersize=9,
        label="k nearest neighbours, formula",
    )
    axes.errorbar(
        bias["k"],
        bias["S"],
        2 * bias["S_std_error"],
        fmt=".",
        color=COLOURS[1],
        label="k nearest neighbours, simulated",
    )
    axes.set_xlabel("M′ for the multinomial classifier; k for nearest neighbours")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend()
    return figure
