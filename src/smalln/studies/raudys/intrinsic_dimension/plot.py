"""The error against the intrinsic dimensionality."""

import pandas as pd
from matplotlib.figure import Figure

from smalln.display.figures import INK, logarithmic, panels, shared_legend
from smalln.studies.lines import ERROR, draw_series
from smalln.studies.names import RULE_NAMES


def dimensions(errors: pd.DataFrame) -> Figure:
    groups = list(
        errors.sort_values("intrinsic_dim", kind="stable").groupby("classifier", sort=False)
    )
    figure, axes = panels(len(groups), most_columns=3, sharey=True)
    labels = {"alone": "r features", "embedded": f"among {errors['dim'].max()} features"}
    for panel, (name, rows) in zip(axes, groups, strict=True):
        for number, (data, label) in enumerate(labels.items()):
            part = rows[rows["data"] == data]
            beside = part.assign(x=part["intrinsic_dim"] * 1.05 ** (2 * number - 1))
            draw_series(panel, number, beside, label, x="x", line=None)
        panel.plot(
            rows["intrinsic_dim"],
            rows["formula"],
            color=INK,
            linewidth=1,
            label="theory for r features",
        )
        panel.set(title=RULE_NAMES[str(name)], xlabel="intrinsic dimensionality r")
    for panel in axes:
        logarithmic(panel, "xy")
    axes[0].set_ylabel(ERROR)
    shared_legend(figure)
    return figure
