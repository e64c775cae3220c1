"""Maps of the formulas' errors: a row of panels for each formula, a column for each distance."""

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import BoundaryNorm
from matplotlib.figure import Figure

from smalln.display.figures import GREY, INK

_LEVELS = [-50, -20, -10, -5, -2, 2, 5, 10, 20, 50]
_NORM = BoundaryNorm(_LEVELS, 256, extend="both")
_COLOURS = ScalarMappable(_NORM, colormaps["RdBu_r"])


def means(gaps: pd.DataFrame) -> Figure:
    return _maps(gaps, ("3.6,", "3.7,", "3.8,", "3.15,", "3.16,"))


def fisher(gaps: pd.DataFrame) -> Figure:
    return _maps(gaps, ("3.10,", "3.11,", "3.12,", "3.20,", "3.21,"))


def others(gaps: pd.DataFrame) -> Figure:
    return _maps(gaps, ("3.17,", "in place", "3.19,", "3.37,"))


def _maps(gaps: pd.DataFrame, starts: tuple[str, ...]) -> Figure:
    equations = [e for start in starts for e in gaps["equation"].unique() if e.startswith(start)]
    deltas, dims, ratios = (
        sorted(gaps[key].unique()) for key in ("delta", "dim", "rows_per_feature")
    )
    rows = max(len(equations), 1)
    figure = Figure((7.2, 1.1 + rows * (0.35 + 0.22 * len(dims))), layout="constrained")
    axes = figure.subplots(rows, len(deltas), sharex=True, sharey=True, squeeze=False)
    for panels, equation in zip(axes, equations, strict=False):
        for panel, delta in zip(panels, deltas, strict=True):
            _map(
                panel, gaps[(gaps["equation"] == equation) & (gaps["delta"] == delta)], dims, ratios
            )
            panel.set_title(f"{equation}; δ = {delta:g}", size=8, pad=3)
        panels[0].set_ylabel("features", size=8)
    for panel in axes[-1]:
        panel.set_xlabel("rows per class and feature", size=8)
    label = "formula less simulation, in % of the simulation"
    figure.colorbar(
        _COLOURS, ax=axes, location="bottom", aspect=50, shrink=0.7, pad=0.02, label=label
    )
    return figure


def _map(axes: Axes, cells: pd.DataFrame, dims: list[int], ratios: list[float]) -> None:
    values = np.full((len(dims), len(ratios)), np.nan)
    for dim, ratio, gap, std_error in cells[
        ["dim", "rows_per_feature", "gap", "gap_std_error"]
    ].to_numpy():
        row, column = dims.index(dim), ratios.index(ratio)
        values[row, column] = 100 * gap
        text = f"{round(100 * gap)}".replace("-", "−") if gap < 10 else f"×{gap + 1:.0f}"
        clear = abs(gap) > 2 * std_error
        colour = "white" if abs(gap) > 0.2 else INK if clear else GREY
        style = "normal" if clear else "italic"
        label = axes.text(column, row, text, ha="center", va="center", size=7, color=colour)
        label.set(style=style, in_layout=False)
    axes.imshow(values, cmap=_COLOURS.cmap, norm=_NORM, aspect="auto", origin="lower")
    axes.set_xticks(range(len(ratios)), [f"{ratio:g}" for ratio in ratios])
    axes.set_yticks(range(len(dims)), map(str, dims))
    axes.tick_params(labelsize=7.5, length=0)
    axes.grid(visible=False)
