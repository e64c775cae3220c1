"""The error against the size of the second class."""

import pandas as pd
from matplotlib.figure import Figure

from smalln.display.figures import logarithmic, panels, shared_legend
from smalln.studies.lines import ERROR, draw_series
from smalln.studies.names import RULE_NAMES


def corrections(errors: pd.DataFrame) -> Figure:
    groups = list(errors.groupby(["classifier", "cov_ratio", "n1"]))
    figure, axes = panels(len(groups))
    for panel, ((name, ratio, n1), rows) in zip(axes, groups, strict=True):
        for number, (form, part) in enumerate(rows.groupby("form", sort=False)):
            line = None if form == "printed sign" else "formula"
            draw_series(panel, number, part, str(form), x="n2", line=line)
        title = f"{RULE_NAMES[str(name)]}, N₁ = {n1}" + (f", Σ₂ = {ratio}Σ₁" if ratio != 1 else "")
        panel.set(title=title, xlabel="N₂, rows in the second class", ylabel=ERROR)
        logarithmic(panel, "x")
    shared_legend(figure)
    return figure
