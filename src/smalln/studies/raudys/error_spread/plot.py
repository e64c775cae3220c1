"""Figure 3.1."""

import pandas as pd
from matplotlib.figure import Figure

from smalln.display.figures import COLOURS, INK, panels, shared_legend


def histograms(histogram: pd.DataFrame, moments: pd.DataFrame) -> Figure:
    figure, axes = panels(len(moments), most_columns=3)
    for panel, row in zip(axes, moments.to_dict("records"), strict=True):
        bins = histogram[histogram["n_per_class"] == row["n_per_class"]]
        edges, middles = [*bins["low"], bins["high"].iloc[-1]], (bins["low"] + bins["high"]) / 2
        panel.stairs(bins["simulated"], edges, fill=True, color=COLOURS[5], label="simulated")
        panel.plot(middles, bins["formula"], color=COLOURS[1], label="large-sample theory")
        panel.axvline(
            row["bayes_error"], color=INK, linewidth=1, label="Bayes and asymptotic error"
        )
        panel.axvline(row["exact"], color=INK, linewidth=1, linestyle="--", label="expected error")
        panel.set(title=f"{row['n_per_class']} rows per class", xlabel="conditional error")
        panel.locator_params(axis="x", nbins=4)
    axes[0].set_ylabel("density")
    shared_legend(figure, 4)
    return figure
