"""The bias, and its ratio to the curve, for each family."""

import pandas as pd
from matplotlib.figure import Figure

from smalln.display.figures import INK, logarithmic, panels, shared_legend
from smalln.studies.lines import draw_series
from smalln.studies.nedelko.curve_plot import BIAS, M_PRIME


def ratios(bias: pd.DataFrame) -> Figure:
    families = list(bias.groupby("L"))
    figure, (both, *others) = panels(1 + len(families))
    curve, dims = bias.sort_values("M_prime"), sorted(set(bias["d"]))
    both.plot(curve["M_prime"], curve["S_curve"], color=INK, linewidth=1.2, label="the curve")
    for number, dim in enumerate(dims):
        rows = bias[bias["d"] == dim]
        draw_series(both, number, rows, f"d = {dim}", "M_prime", None, "S", joined=False)
    both.set(title="all families", xlabel=M_PRIME, ylabel=BIAS)
    logarithmic(both, "xy")
    span = min(bias["ratio"].min(), 0.9) - 0.04, max(bias["ratio"].max(), 1.1) + 0.04
    for axes, (leaves, cells) in zip(others, families, strict=True):
        axes.axhspan(0.9, 1.1, color="#eeeeee", zorder=0)
        axes.axhline(1, color=INK, linewidth=1.2)
        for dim, rows in cells.groupby("d"):
            draw_series(axes, dims.index(dim), rows, "", "M_prime", None, "ratio")
        title = f"trees of {leaves!s} leaves" if leaves else "linear classifiers"
        axes.set(title=title, xlabel=M_PRIME, ylabel="S over the curve", ylim=span)
        axes.set_xlim(both.get_xlim())
        logarithmic(axes, "x")
    shared_legend(figure, 4)
    return figure
