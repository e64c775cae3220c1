"""Table 3.1 as curves."""

import pandas as pd
from matplotlib.figure import Figure

from smalln.display.figures import logarithmic, panels, shared_legend
from smalln.studies.lines import KAPPA, ROWS, draw_series
from smalln.studies.names import RULE_NAMES


def curves(kappa: pd.DataFrame) -> Figure:
    rules = list(kappa.groupby("classifier", sort=False))
    figure, axes = panels(len(rules), most_columns=3, sharey=True)
    for panel, (name, rows) in zip(axes, rules, strict=True):
        for number, (delta, part) in enumerate(rows.groupby("delta")):
            draw_series(panel, number, part, f"δ = {delta:g}", line="kappa_formula", points="kappa")
        panel.set(title=RULE_NAMES[str(name)], xlabel=ROWS)
    for panel in axes:
        panel.sharex(axes[0])
        logarithmic(panel, "xy")
    axes[0].set_ylabel(KAPPA)
    shared_legend(figure, 5)
    return figure
