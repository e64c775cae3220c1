"""Measured biases against Nedel'ko's multinomial curve, as in his Figures 2 to 4."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

from smalln.display.figures import INK, panels, series, shared_legend

M_PRIME = "M′, rows per bit of capacity"
BIAS = "bias S: true less training error"


def draw_curve(axes: Axes, curve: pd.DataFrame, largest: float) -> None:
    shown = curve[curve["M_prime"] <= 1.15 * largest]
    axes.plot(
        shown["M_prime"], shown["S"], color=INK, linewidth=1.2, label="multinomial classifier"
    )
    axes.set(xlabel=M_PRIME, ylabel=BIAS, ylim=(0, 0.52))


def against_curve(bias: pd.DataFrame, curve: pd.DataFrame, group: str, label: str) -> Figure:
    """Markers for each value of `group` on the curve, and their distance from it."""
    figure, (left, right) = panels(2)
    draw_curve(left, curve, bias["M_prime"].max())
    right.axhline(0, color=INK, linewidth=1.2)
    for number, (value, rows) in enumerate(bias.groupby(group)):
        colour, marker = series(number)
        for axes, height in [(left, rows["S"]), (right, rows["S"] - rows["S_curve"])]:
            axes.errorbar(
                rows["M_prime"],
                height,
                2 * rows["S_std_error"],
                fmt=marker,
                color=colour,
                markersize=4,
                linewidth=1,
                label=label.format(value),
            )
    right.set(xlabel=M_PRIME, ylabel="S less the multinomial curve")
    for axes in (left, right):
        axes.set_xscale("log")
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 3, 4, 6)))
        axes.xaxis.set(major_formatter=StrMethodFormatter("{x:g}"), minor_formatter=NullFormatter())
    right.set_xlim(left.get_xlim())
    shared_legend(figure, 6)
    return figure
