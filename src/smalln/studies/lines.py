"""Learning curves: a formula as a line, and simulations as markers."""

import pandas as pd
from matplotlib.axes import Axes

from smalln.display.figures import series

ROWS = "rows per class"
ERROR = "expected error"
KAPPA = "κ: expected over asymptotic error"


def draw_series(
    axes: Axes,
    number: int,
    rows: pd.DataFrame,
    label: str,
    x: str = "n_per_class",
    line: str | None = "formula",
    points: str | None = "simulated",
    joined: bool = True,
) -> None:
    """Without a `line` column, a thin line joins the markers, if they are `joined`."""
    rows, (colour, marker) = rows.sort_values(x), series(number)
    if line:
        axes.plot(rows[x], rows[line], color=colour, linewidth=1.3, label=None if points else label)
    if points:
        axes.errorbar(
            rows[x],
            rows[points],
            2 * rows[f"{points}_std_error"],
            fmt=marker if line or not joined else f"{marker}:",
            color=colour,
            markersize=3.5,
            linewidth=1,
            label=label,
        )
