"""Kappa against the dimension."""

import pandas as pd
from matplotlib.figure import Figure

from smalln.display.figures import logarithmic, panels, shared_legend
from smalln.studies.lines import KAPPA, draw_series
from smalln.studies.names import RULE_NAMES


def costs(kappa: pd.DataFrame) -> Figure:
    figure, [axes] = panels()
    for number, (name, rows) in enumerate(kappa.groupby("classifier", sort=False)):
        draw_series(axes, number, rows, RULE_NAMES[str(name)], x="dim", line=None, points="kappa")
    axes.set(xlabel="features, with the rows in proportion", ylabel=KAPPA)
    logarithmic(axes, "xy")
    shared_legend(figure, 4)
    return figure
