"""The printed values against each reading of the kernel."""

import pandas as pd
from matplotlib.figure import Figure

from smalln.display.figures import INK, logarithmic, panels, series, shared_legend


def kernels(gaps: pd.DataFrame) -> Figure:
    groups = list(gaps.groupby("lambda"))
    figure, axes = panels(len(groups), sharey=True)
    for panel, (value, rows) in zip(axes, groups, strict=True):
        for number, (factor, part) in enumerate(rows.groupby("variance_factor", sort=False)):
            colour, marker = series(number)
            x = part["rows_per_feature"] * 1.12 ** (number - 1)
            panel.plot(
                x,
                part["gap"],
                marker,
                color=colour,
                markersize=3.5,
                label=f"kernel variance {factor:g} λ",
            )
        panel.axhline(0, color=INK, linewidth=1)
        ends = rows["rows_per_feature"].min() / 1.5, rows["rows_per_feature"].max() * 1.5
        panel.set(title=f"λ = {value:g}", xlabel="rows per class and feature", xlim=ends)
        logarithmic(panel, "x")
    axes[0].set_ylabel("printed less simulated κ, in %")
    shared_legend(figure)
    return figure
