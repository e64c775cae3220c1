"""Each classifier's error against the size of the second class."""

import pandas as pd
from matplotlib.figure import Figure

from smalln.display.figures import logarithmic, panels, shared_legend
from smalln.studies.lines import ERROR, draw_series


def remedies(errors: pd.DataFrame) -> Figure:
    figure, [axes] = panels()
    for number, (name, rows) in enumerate(errors.groupby("classifier", sort=False)):
        draw_series(axes, number, rows, str(name), x="n2", line=None)
    axes.set(xlabel="N₂, rows in the second class", ylabel=ERROR)
    logarithmic(axes, "x")
    shared_legend(figure, 2)
    return figure
