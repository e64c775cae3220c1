"""A plan's learning curves."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from smalln.display.figures import GREY, INK, ShownFigure, logarithmic, series
from smalln.planning.validation import LABELS

Record = dict[str, Any]


def figure_of(plan: Record) -> Figure:
    curve = pd.DataFrame(plan["curve"])
    wide = plan["purpose"] == "develop" and plan["curve"]
    figure = ShownFigure((7.2, 3.6 if wide else 4.2), layout="constrained")
    axes = figure.subplots(1, 1 + bool(wide), squeeze=False)[0].tolist()
    if curve.empty:
        sizes = {
            n: rows for n, rows in plan["details"].get("riley", plan["criteria"]).items() if rows
        }
        axes[0].barh([n.replace("_", " ") for n in sizes], list(sizes.values()), color=series(0)[0])
        axes[0].set(xlabel="rows that the criterion asks for")
        return figure
    {"develop": _model, "validate": _widths}.get(plan["purpose"], _errors)(axes, curve, plan)
    for panel in axes:
        panel.axvline(plan["rows"], color=INK, lw=1, label=f"{plan['rows']:,} rows")
        riley = plan["criteria"].get("riley", plan["rows"])
        if riley != plan["rows"]:
            panel.axvline(riley, color=series(1)[0], lw=1, ls="-.", label=f"Riley's {riley:,}")
        panel.set(xlabel="rows")
        logarithmic(panel, "x")
    entries = {
        n: line for a in axes for line, n in zip(*a.get_legend_handles_labels(), strict=True)
    }
    figure.legend(list(entries.values()), list(entries), loc="outside lower center", ncols=3)
    return figure


def points_of(plan: Record) -> pd.DataFrame:
    """All that the figure draws."""
    lines = plan["criteria"] | plan["details"].get("riley", {}) | {"plan": plan["rows"]}
    marks = [{"mark": name, "rows": rows} for name, rows in lines.items()]
    marks += [{"mark": "best possible"} | plan["best"], {"mark": "aim"} | _aims(plan)]
    return pd.DataFrame([*plan["curve"], *marks], dtype=object)


def _aims(plan: Record) -> dict[str, float]:
    details = plan["details"]
    if plan["purpose"] == "develop":
        return {"calibration_slope": plan["assumptions"]["slope"] or 0.9}
    if plan["purpose"] == "validate":
        return {name: value for name, value in details.items() if name.endswith("_width")}
    return {"error": details.get("target_error") or plan["best"]["error"] + details["error_margin"]}


def _band(panel: Axes, curve: pd.DataFrame, name: str) -> None:
    colour, marker = series(0)
    ends = curve[f"{name}_low"], curve[f"{name}_high"]
    panel.fill_between(curve["rows"], *ends, color=colour, alpha=0.2, lw=0, label="80% of studies")
    panel.plot(curve["rows"], curve[name], color=colour, marker=marker, ms=3, label="simulated")


def _model(axes: list[Axes], curve: pd.DataFrame, plan: Record) -> None:
    _band(axes[0], curve, "calibration_slope")
    axes[0].axhline(_aims(plan)["calibration_slope"], color=GREY, ls="--", lw=1, label="aim")
    low, high = axes[0].get_ylim()
    axes[0].set(ylabel="median calibration slope", ylim=(max(low, 0), min(high, 2)))
    _band(axes[1], curve, "auc")
    axes[1].axhline(plan["best"]["auc"], color=GREY, ls=":", lw=1, label="best possible")
    axes[1].set(ylabel="mean AUC on new cases")


def _widths(axes: list[Axes], curve: pd.DataFrame, plan: Record) -> None:
    for number, name in enumerate(plan["criteria"]):
        colour, marker = series(number)
        label = "observed / expected" if name == "oe" else LABELS[name]
        axes[0].plot(curve["rows"], curve[f"{name}_width"], color=colour, label=label)
        axes[0].plot(plan["criteria"][name], _aims(plan)[f"{name}_width"], marker, color=colour)
    axes[0].set(ylabel="95% interval's width (points: the aims)")
    logarithmic(axes[0], "y")


def _errors(axes: list[Axes], curve: pd.DataFrame, plan: Record) -> None:
    [panel] = axes
    if plan["purpose"] == "signature":
        _band(panel, curve, "error")
        panel.plot(curve["rows"], curve["formula_error"], color=series(2)[0], label="formula")
    for number, (name, own) in enumerate(
        curve.groupby("classifier", sort=False) if "classifier" in curve else []
    ):
        (colour, marker) = series(number)
        label = plan["sizes"][name]["aim"]
        panel.plot(own["rows"], own["error"], color=colour, marker=marker, ms=3.5, label=label)
    panel.axhline(_aims(plan)["error"], color=GREY, ls="--", lw=1, label="aim")
    panel.axhline(plan["best"]["error"], color=GREY, ls=":", lw=1, label="best possible")
    panel.set(ylabel="mean error on new cases")
