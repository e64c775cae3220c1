"""One table's error estimates and error curves."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from smalln.display.figures import COLOURS, INK

_ESTIMATES = {
    "training_error": ("training error", COLOURS[2], "v"),
    "implied_error": ("implied by Nedel'ko's curve", COLOURS[0], "D"),
    "improved_vc_error": ("improved VC estimate", COLOURS[3], "s"),
    "vc_error": ("VC estimate", COLOURS[1], "^"),
}
_HELD_OUT = "held out, with 90% interval"


def errors(rules: pd.DataFrame, curves: pd.DataFrame) -> Figure:
    """A table of many classes has no `rules`, and so no upper panel."""
    count = 1 if rules.empty else 2
    figure = Figure((7.2, 3.2 * count), layout="constrained")
    *upper, lower = figure.subfigures(count, squeeze=False).flat
    axes = lower.subplot_mosaic([["parzen", "knn"]])
    for part in upper:
        axes["rules"] = part.subplots()
        _estimates(axes["rules"], rules)
    for name, title in [("parzen", "Parzen window"), ("knn", "Nearest neighbours")]:
        _curve(axes[name], curves[curves["rule"] == name])
        axes[name].set_title(title)
    axes["parzen"].set(xscale="log", xlabel="smoothing: the kernel's variance")
    axes["knn"].set_xlabel("k")
    axes["knn"].xaxis.set_major_locator(MaxNLocator(integer=True))
    top = 1.08 * curves[["leave_one_out_error", "held_out_high"]].to_numpy().max()
    for name, panel in axes.items():
        panel.set(ylabel="error", ylim=(0, None if name == "rules" else top))
        panel.yaxis.set_major_formatter(PercentFormatter(1))
    axes["knn"].legend(loc="best")
    return figure


def _estimates(axes: Axes, rules: pd.DataFrame) -> None:
    places, held_out = pd.Series(range(len(rules))), rules["held_out_error"]
    for column, (label, colour, marker) in _ESTIMATES.items():
        axes.plot(places - 0.08, rules[column], marker, color=colour, label=label, clip_on=False)
    reach = [held_out - rules["held_out_low"], rules["held_out_high"] - held_out]
    axes.errorbar(places + 0.08, held_out, reach, fmt="o", color=INK, capsize=3, label=_HELD_OUT)
    names = ["linear" if pd.isna(size) else f"tree, L = {size:.0f}" for size in rules["leaves"]]
    axes.set_xticks(places, names, rotation=0 if len(names) < 7 else 45)
    axes.set(title="Classifiers with the fewest training errors", xlim=(-0.5, len(rules) - 0.5))
    axes.grid(axis="x", visible=False)
    handles, labels = axes.get_legend_handles_labels()
    axes.legend(handles[::-1], labels[::-1], loc="center left", bbox_to_anchor=(1, 0.5))


def _curve(axes: Axes, rows: pd.DataFrame) -> None:
    settings = rows["setting"]
    axes.fill_between(
        settings, rows["held_out_low"], rows["held_out_high"], color=INK, alpha=0.12, linewidth=0
    )
    axes.plot(settings, rows["held_out_error"], "o-", color=INK, markersize=3, label=_HELD_OUT)
    axes.plot(
        settings,
        rows["leave_one_out_error"],
        "s--",
        color=COLOURS[4],
        markersize=3,
        label="leave-one-out",
    )
