"""The one style of every figure."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

# Okabe and Ito's palette, which colour-blind readers can tell apart. Markers differ as well.
COLOURS: tuple[str, ...] = (
    "#0072B2",
    "#D55E00",
    "#009E73",
    "#CC79A7",
    "#E69F00",
    "#56B4E9",
    "#000000",
)
COLOURS += ("#882255", "#999933", "#808080")  # for still more series, from Tol's
INK = "#222222"
GREY = "#808080"
_MARKERS = "os^Dv<>P"

_STYLE = {
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 10,
    "font.size": 9.5,
    "grid.color": "#e8e8e8",
    "legend.frameon": False,
    "lines.markersize": 5,
    "pdf.fonttype": 42,  # journals refuse Type 3 fonts
    "savefig.dpi": 200,
    "svg.fonttype": "none",
    "svg.hashsalt": "smalln",
}


class ShownFigure(Figure):
    """A notebook shows it even if pyplot has not been imported."""

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        with house_style():
            return rendered(self, "png"), {"width": round(100 * self.get_figwidth())}


@contextmanager
def house_style() -> Iterator[None]:
    """Draw and save inside this; it also shuts out the user's own Matplotlib settings."""
    with matplotlib.style.context(["default", _STYLE]):
        yield


def panels(
    count: int = 1, *, most_columns: int = 2, sharey: bool = False
) -> tuple[Figure, list[Axes]]:
    columns = min(count, most_columns)
    rows = -(-count // columns)
    figure = Figure((7.2, 4.2 if count == 1 else 0.8 + 2.6 * rows), layout="constrained")
    axes = np.ravel(figure.subplots(rows, columns, sharey=sharey, squeeze=False)).tolist()
    for spare in axes[count:]:
        spare.remove()
    return figure, axes[:count]


def series(number: int) -> tuple[str, str]:
    """The colour and marker of a series."""
    return COLOURS[number % len(COLOURS)], _MARKERS[number % len(_MARKERS)]


def shared_legend(figure: Figure, columns: int = 3) -> None:
    """One legend below all panels, from the first one's labels."""
    handles, labels = figure.axes[0].get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside lower center", ncols=columns)


def rendered(figure: Figure, kind: str) -> bytes:
    """The figure as "png", "pdf" or "svg", with no date, so that a rerun gives the same bytes."""
    buffer = BytesIO()
    undated = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}
    figure.savefig(buffer, format=kind, metadata=undated.get(kind, {}))
    return buffer.getvalue()


def logarithmic(axes: Axes, which: str) -> None:
    """Make the axes in `which`, of "x" and "y", logarithmic with plain numbers. Draw first."""
    for name in which:
        axes.set(**{f"{name}scale": "log"})
        axis = axes.xaxis if name == "x" else axes.yaxis
        low, high = np.log10(axis.get_view_interval())
        length = axes.bbox.width if name == "x" else 2 * axes.bbox.height  # numbers are flat
        inches = length / axes.figure.dpi / (high - low)  # for a factor of ten
        if name == "x" and high > 4:  # numbers of five digits need more room
            inches /= 1.6
        steps = (1, 1.5, 2, 3, 5, 7) if inches > 3 else (1, 3) if inches > 0.8 else (1,)
        axis.set(major_locator=LogLocator(subs=steps, numticks=9), minor_formatter=NullFormatter())
        if low > -4.5 and high < 5.5:
            axis.set_major_formatter(StrMethodFormatter("{x:g}"))
