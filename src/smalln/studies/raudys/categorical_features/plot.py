"""The three approaches side by side."""

import pandas as pd
from matplotlib.figure import Figure

from smalln.display.figures import logarithmic, panels, shared_legend
from smalln.studies.lines import ERROR, ROWS, draw_series


def approaches(errors: pd.DataFrame, check: pd.DataFrame) -> Figure:
    groups = list(check.groupby(["bayes_error", "cells"]))
    figure, axes = panels(len(groups), sharey=True)
    for panel, ((noise, cells), rows) in zip(axes, groups, strict=True):
        exact = errors[(errors["bayes_error"] == noise) & (errors["cells"] == cells)]
        draw_series(panel, 0, rows, "model 3.47", line="expected_error")
        draw_series(panel, 1, exact, "two cells", line="best_case", points=None)
        draw_series(
            panel, 2, exact, "averaged over all problems", line="prior_averaged", points=None
        )
        panel.set(title=f"{cells} cells, Bayes error {noise:g}", xlabel=ROWS)
        logarithmic(panel, "x")
    axes[0].set(ylabel=ERROR, ylim=(0, None))
    shared_legend(figure)
    return figure
