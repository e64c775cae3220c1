"""Figure 3.10."""

import pandas as pd
from matplotlib.figure import Figure

from smalln.display.figures import COLOURS, panels

_NEAR = 0.008


def probabilities(cells: pd.DataFrame) -> Figure:
    """A marker's area is the number of cells that share its place; the book adds noise instead."""
    figure, (left, right) = panels(2)
    places = cells.value_counts(["first", "second"]).reset_index()
    left.scatter(places["first"], places["second"], 10, COLOURS[0], linewidths=0)
    near = places[(places["first"] <= _NEAR) & (places["second"] <= _NEAR)]
    right.scatter(near["first"], near["second"], 6 + 2 * near["count"], COLOURS[5], linewidths=0)
    for first, second, count in near[near["count"] >= 20].to_numpy():
        right.annotate(f"{count:.0f}", (first, second), ha="center", va="center", size=7.5)
    right.set(xlim=(-_NEAR / 8, _NEAR * 1.05), ylim=(-_NEAR / 8, _NEAR * 1.05))
    for panel, title in [(left, "all cells"), (right, "near zero, with the number of cells")]:
        panel.set(
            title=title, xlabel="probability in the first class", ylabel="in the second class"
        )
    return figure
