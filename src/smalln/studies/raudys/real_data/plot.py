"""Measured against predicted kappa."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from smalln.display.figures import INK, logarithmic, panels, series, shared_legend

_TITLES = {"euclidean": "Euclidean", "pseudo_fisher": "Fisher, or pseudo-Fisher where it must"}


def against_theory(kappa: pd.DataFrame) -> Figure:
    figure, axes = panels(2)
    for panel, (name, title) in zip(axes, _TITLES.items(), strict=True):
        ours = kappa[kappa["classifier"] == name]
        for number, data in enumerate(kappa["data"].unique()):
            rows, (colour, marker) = ours[ours["data"] == data], series(number)
            errors = 2 * rows["kappa_std_error"]
            panel.errorbar(
                rows["kappa_theory"], rows["kappa"], errors, fmt=marker, color=colour, label=data
            )
        ends = [1, np.nanmax([1.5, *ours["kappa"], *ours["kappa_theory"]])]
        panel.plot(ends, ends, color=INK, linewidth=1)
        panel.set(title=title, xlabel="κ for spherical Gaussian classes", ylabel="measured κ")
        logarithmic(panel, "xy")
    shared_legend(figure)
    return figure
