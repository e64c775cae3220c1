"""Figure 1, and the worst case at each training error."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from smalln.display.figures import COLOURS, GREY, INK, panels, shared_legend

_RISK = "expected training error"


def peak(curve: pd.DataFrame) -> Figure:
    figure, [axes] = panels()
    shown = curve[curve["M"] <= 21]
    axes.plot(shown["M"], shown["vc"], "--", color=COLOURS[1], label="VC estimate τ")
    axes.plot(shown["M"], shown["S"], color=INK, label="exact worst case S")
    axes.set(xlabel="M, rows per cell", ylabel="largest bias", xlim=(0, 20), ylim=(0, 0.62))
    axes.set_xticks(range(0, 21, 2))
    axes.legend()
    return figure


def by_risk(worst: pd.DataFrame) -> Figure:
    figure, axes_list = panels(worst["M"].nunique(), sharey=True)
    for axes, (load, rows) in zip(axes_list, worst.groupby("M"), strict=True):
        risks = rows["empirical_risk"]
        axes.plot(risks, rows["S"], color=INK, label="exact worst case S")
        axes.plot(risks, rows["vc"], "--", color=COLOURS[1], label="VC estimate τ")
        axes.plot(risks, rows["improved_vc"], "-.", color=COLOURS[0], label="improved VC estimate")
        axes.set(title=f"M = {load:g}", xlabel=_RISK, ylabel="bias", xlim=(0, 0.5))
    axes_list[0].set_ylim(bottom=0)
    shared_legend(figure)
    return figure


def distribution(worst: pd.DataFrame) -> Figure:
    kinds = {
        "small cells of pure noise": COLOURS[1],
        "small cells of one class": COLOURS[5],
        "one large cell": GREY,
    }
    kind = np.select([np.isinf(worst["load"]), worst["noise"] < 0.25], [2, 1], 0)
    figure, axes_list = panels(worst["M"].nunique(), sharey=True)
    for axes, (load, rows) in zip(axes_list, worst.assign(kind=kind).groupby("M"), strict=True):
        rising = rows.iloc[: rows["S"].argmax() + 1]
        masses = rising.pivot_table("mass", "empirical_risk", "kind", "sum")
        masses = masses.reindex(columns=range(len(kinds))).fillna(0)
        axes.stackplot(masses.index, masses.T.to_numpy(), labels=kinds, colors=list(kinds.values()))
        axes.set(title=f"M = {load:g}", xlabel=_RISK, ylabel="share of the probability")
        axes.margins(0)
    shared_legend(figure)
    return figure
